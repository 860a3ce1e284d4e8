# Chooses the build's folders, and writes paths so that make and its shell read them correctly.
#
# qmake quotes little besides spaces, even in the rm commands of make clean. So cuda.pri does three things. It writes
# relative paths, which keeps the folders above the project out of the Makefile. It gives plain names to the files that
# it creates. It refuses any remaining path that make, a shell or nvcc would misread.
#
# Results, in CUDA_PRI_FOLDER:
#     build                  the build folder, with symbolic links resolved
#     objects, hostObjects   where CUDA objects go (empty, or ending in a slash), and where other objects go
#     target                 where the program or library goes, ending in a slash
#     generated              a folder of generated headers, if a part sets it; it comes first in the include path

# Characters that can mean something to make or a shell, and those that no escape protects in an input or an output.
CUDA_PRI_CHARACTERS.special = "[!-*:-?\\[-^`{-~\\t\\n]"
CUDA_PRI_CHARACTERS.badInInput = "[$;|\\\\\\n]"
CUDA_PRI_CHARACTERS.badInOutput = "[$;|\\\\\\n&<>()'\"`*?\\[%]"

defineTest(cudaPriChooseFolders) {
    # A relative path must start from the real folder, because ".." does not go back through a symbolic link.
    folders = $$cudaPriRealFolders($$OUT_PWD) $$OUT_PWD
    cudaPriSet(CUDA_PRI_FOLDER.build, $$first(folders))
    cudaPriRefusePaths($$cudaPriRelative($$CUDA_PRI_DIR $$_PRO_FILE_), $$CUDA_PRI_CHARACTERS.badInInput, \
                       "make would run qmake for ever")

    dir = $$cudaPriFolderForOutput($$CUDA_PRI_WANTED.objects)
    # The debug and release builds of debug_and_release must not share objects.
    build_pass:!contains(dir, ".*$$lower($$BUILD_PASS).*"): dir = $$dir/$$lower($$BUILD_PASS)
    cudaPriRefuseOutputPaths($$dir)
    cudaPriSet(CUDA_PRI_FOLDER.objects, $$cudaPriReplaced($$dir/, "^\\./(?!-)", ))
    cudaPriSet(CUDA_PRI_FOLDER.hostObjects, $$cudaPriFolderForOutput($$OBJECTS_DIR))
    cudaPriSet(CUDA_PRI_FOLDER.target, $$cudaPriFolderForOutput($$CUDA_PRI_WANTED.target)/)
}

defineReplace(cudaPriFolderForOutput) {
    return($$cudaPriRelative($$absolute_path($$join(1, " "), $$OUT_PWD)))
}

defineTest(cudaPriRefuseSourcePaths) {
    sources = $$1
    folders = $$dirname(sources)
    parts = $$cudaPriRelative($$unique(folders)) $$basename(sources)
    cudaPriRefusePaths($$sources, "`|\\$[({]", "nvcc would hand it to a shell")
    cudaPriRefusePaths($$basename(sources), ",", "nvcc would misread it")
    cudaPriRefusePaths($$parts, "\"", "nvcc would misread it")
    cudaPriRefusePaths($$parts, $$CUDA_PRI_CHARACTERS.badInInput, "make would misread it")
}

defineTest(cudaPriRefuseOutputPaths) {
    cudaPriRefusePaths($$1, $$CUDA_PRI_CHARACTERS.badInOutput, "make clean would remove the wrong files")
}

# Given some paths, a pattern and a reason, stops qmake if the pattern matches part of a path.
defineTest(cudaPriRefusePaths) {
    paths = $$find(1, $$2)
    isEmpty(paths): return(true)
    marked = $$cudaPriReplaced($$first(paths), "($$2).*", $$CUDA_PRI_NEWLINE\\1)
    cudaPriFail("$$first(paths) has the character $$section(marked, $$CUDA_PRI_NEWLINE, -1) in it, and $${3}." \
                "Rename the file or folder.")
}

# Gives the full path that a setting holds. qmake splits an unquoted path at its spaces, and does not expand ~.
defineReplace(cudaPriPath) {
    path = $$join(1, " ")
    return($$absolute_path($$replace(path, "^~(?=/|$)", $$(HOME)), $$_PRO_FILE_PWD_))
}

# Makes paths relative to the build folder wherever qmake does, so that make sees one name for each file. qmake does
# so when the way up is at most four folders long and stops short of the root.
defineReplace(cudaPriRelative) {
    paths = $$1
    results =
    for(path, paths) {
        contains(path, "(\\w:)?/.*") {
            path = $$replace(path, "^$$re_escape($$OUT_PWD)(?=/|$)", $$CUDA_PRI_FOLDER.build)
            relative = $$relative_path($$path, $$CUDA_PRI_FOLDER.build)
            isEmpty(relative): relative = .
            top = $$re_escape($$section(CUDA_PRI_FOLDER.build, /, 0, 1))
            contains(path, "$${top}(/.*)?"):!contains(relative, "(\\.\\./){5}.*"): \
                path = $$replace(relative, "^([-~@])", ./\\1)
        }
        results += $$path
    }
    return($$results)
}

# Gives the first of some folders that is on the same Windows drive as a path.
defineReplace(cudaPriOnSameDrive) {
    path = $$1
    folders = $$2
    for(folder, folders) {
        drive = "[$$lower($$replace(folder, "/.*", ))]"
        equals(drive, "[$$lower($$replace(path, "/.*", ))]"): return($$folder)
    }
    return()
}

# Gives files' names without their folders and extensions.
defineReplace(cudaPriStems) {
    return($$replace(1, "^.*/|\\.[^./]*$", ))
}

defineReplace(cudaPriPlainName) {
    return($$replace(1, "$$CUDA_PRI_CHARACTERS.special|^[-@]", _))
}

# Turns a name such as "host" into .app.pro.cuda-host, which no other project in the build folder uses.
defineReplace(cudaPriHiddenName) {
    return(.$$cudaPriPlainName($$basename(_PRO_FILE_)).cuda-$$1)
}

# Quotes paths for a command in the Makefile. A $(NAME) is left for make to expand.
defineReplace(cudaPriShellPaths) {
    paths = $$cudaPriRelative($$1)
    words =
    for(path, paths): words += $$shell_quote($$path)
    return($$replace(words, "\\$(?![({])", \$\$))
}

# Quotes one path for a command, with the backslashes that the built-in commands of Windows need.
defineReplace(cudaPriNativePath) {
    return($$shell_quote($$shell_path($$1)))
}

# Tests whether the linker and the loader search a folder by default.
defineTest(cudaPriIsSystemFolder) {
    contains(1, "($$re_escape($$CUDA_PRI_KIT.sysroot))?(/usr)?/lib(64)?(/[^/]*-linux-[^/]*)?"): return(true)
    return(false)
}
