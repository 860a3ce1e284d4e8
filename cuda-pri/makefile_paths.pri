# Spells paths for make and its shell. Gives CUDA_PRI_BUILD_DIR, _OBJECTS_DIR, _HOST_OBJECTS_DIR
# and _MODULES_DIR.
#
# qmake quotes little but spaces, in `rm` commands too. So paths are relative, which leaves the
# folders above the project out of the Makefile; the files that cuda.pri names get plain names; and
# what is left that make, a shell or nvcc would misread is refused.

# The characters that can mean something to make or to a shell, and those that cannot be escaped.
CUDA_PRI_ODD = "[!-*:-?\\[-^`{-~\\t\\n]"
CUDA_PRI_BAD_IN_INPUT = "[$;|\\\\\\n]"
CUDA_PRI_BAD_IN_OUTPUT = "[$;|\\\\\\n&<>()'\"`*?\\[%]"

defineTest(cudaPriChooseFolders) {
    # ".." leads up from where a folder really is, whatever links lead to it.
    cudaPriSet(BUILD_DIR, $$OUT_PWD)
    !equals(QMAKE_HOST.os, Windows):cudaPriRun("cd -P $$system_quote($$OUT_PWD) && pwd"): cudaPriSet(BUILD_DIR, $$CUDA_PRI_OUTPUT)
    cudaPriRefusePaths($$cudaPriRelative($$CUDA_PRI_DIR $$_PRO_FILE_), $$CUDA_PRI_BAD_IN_INPUT, "make would run qmake for ever")

    dir = $$cudaPriFolderForOutput($$CUDA_PRI_WANTED.objects)
    # The two halves of a debug_and_release build must not share objects.
    build_pass:!contains(dir, ".*$$lower($$BUILD_PASS).*"): dir = $$dir/$$lower($$BUILD_PASS)
    cudaPriRefusePaths($$dir, $$CUDA_PRI_BAD_IN_OUTPUT, "make clean would remove the wrong files")
    cudaPriSet(OBJECTS_DIR, $$cudaPriReplaced($$dir/, "^\\./(?!-)", ))
    cudaPriSet(HOST_OBJECTS_DIR, $$cudaPriFolderForOutput($$OBJECTS_DIR))
    cudaPriSet(MODULES_DIR, $$cudaPriFolderForOutput($$CUDA_PRI_WANTED.modules)/)
    cudaPriOn(): for(kind, CUDA_PRI_KINDS): cudaPriRefuseSourcePaths($$kind)
}

defineTest(cudaPriRefuseSourcePaths) {
    kind = $$1
    sources = $$eval(CUDA_PRI_SOURCES.$$kind)
    folders = $$dirname(sources)
    parts = $$cudaPriRelative($$unique(folders)) $$basename(sources)
    cudaPriRefusePaths($$sources, "`|\\$[({]", "nvcc would hand it to a shell")
    cudaPriRefusePaths($$basename(sources), ",", "nvcc would misread it")
    cudaPriRefusePaths($$parts, "\"", "nvcc would misread it")
    cudaPriRefusePaths($$parts, $$CUDA_PRI_BAD_IN_INPUT, "make would misread it")
    # A module is loaded by its name, so that cannot be made plain.
    !equals(kind, object):!isEmpty(sources): \
        cudaPriRefusePaths($$CUDA_PRI_MODULES_DIR $$basename(sources), $$CUDA_PRI_BAD_IN_OUTPUT, "make clean would remove the wrong files")
}

defineTest(cudaPriRefusePaths) {
    paths = $$find(1, $$2)
    characters = $$2
    why = $$3
    isEmpty(paths): return(true)
    character = $$cudaPriReplaced($$first(paths), "($$characters).*", $$CUDA_PRI_NEWLINE\\1)
    cudaPriFail("$$first(paths) has the character $$section(character, $$CUDA_PRI_NEWLINE, -1) in it, and $${why}." "Rename the file or folder.")
}

# Paths from the build folder, for those that qmake also spells so: up to four folders up, short of
# the root.
defineReplace(cudaPriRelative) {
    paths = $$1
    spelt =
    for(path, paths) {
        contains(path, "(\\w:)?/.*") {
            path = $$replace(path, "^$$re_escape($$OUT_PWD)(?=/|$)", $$CUDA_PRI_BUILD_DIR)
            relative = $$relative_path($$path, $$CUDA_PRI_BUILD_DIR)
            isEmpty(relative): relative = .
            contains(path, "$$re_escape($$section(CUDA_PRI_BUILD_DIR, /, 0, 1))(/.*)?"):!contains(relative, "(\\.\\./){5}.*"): \
                path = $$replace(relative, "^([-~@])", ./\\1)
        }
        spelt += $$path
    }
    return($$spelt)
}

defineReplace(cudaPriFolderForOutput) {
    setting = $$join(1, " ")
    return($$cudaPriRelative($$absolute_path($$setting, $$OUT_PWD)))
}

defineReplace(cudaPriPlainName) {
    name = $$1
    return($$replace(name, "$$CUDA_PRI_ODD|^[-@]", _))
}

# As words of a command. A $(NAME) is left for make to expand.
defineReplace(cudaPriShellPaths) {
    paths = $$cudaPriRelative($$1)
    words =
    for(path, paths): words += $$shell_quote($$path)
    return($$replace(words, "\\$(?![({])", \$\$))
}

# One path as a word of a command, with the separators that cmd's own commands need.
defineReplace(cudaPriNativePath) {
    return($$shell_quote($$shell_path($$1)))
}

# Files' names, without their folders and endings.
defineReplace(cudaPriStems) {
    return($$replace(1, "^.*/|\\.[^./]*$", ))
}

# As targets and prerequisites that make takes for the same as qmake's own. An old qmake has no $(EQ).
defineReplace(cudaPriMakePath) {
    paths = $$1
    msvc: paths = $$cudaPriReplaced($$cudaPriShellPaths($$replace(paths, /, \\)), =, $(EQ))
    else: paths = $$cudaPriReplaced($$replace(paths, "([ :$$LITERAL_HASH])", "\\\\1"), =, "$(strip =)")
    return($$paths)
}

# As part of a variable's value, where a hash would start a comment.
defineReplace(cudaPriForVariable) {
    return($$replace(1, $$LITERAL_HASH, \\$$LITERAL_HASH))
}

# Given the start of a command, its output and the rest, gives a command that publishes the output whole.
defineReplace(cudaPriWriteAside) {
    draft = $$2-cuda-draft\$\$\$\$
    return($$1 $$draft $$3 && mv -f $$draft $$2)
}

# As wildcards that make and a shell both read rightly, whatever the path holds. Not for removing.
defineReplace(cudaPriPattern) {
    paths = $$1
    return($$cudaPriReplaced($$replace(paths, "$$CUDA_PRI_ODD|,", ?), " ", "\\ "))
}

# qmake escapes the spaces in LIBS, and nothing else.
defineReplace(cudaPriEscapedLibs) {
    words = $$1
    !msvc: words = $$replace(words, "([()&';<>|\"`*?\\[])", "\\\\1")
    return($$words)
}

defineReplace(cudaPriUnescapedLibs) {
    words = $$1
    return($$replace(words, "\\\\([()&';<>|\"`*?\\[])", \\1))
}
