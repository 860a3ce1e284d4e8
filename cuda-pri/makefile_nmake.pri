# Spells a compile for nmake and jom, which have neither sh nor GNU make's functions.

defineReplace(cudaPriNmakeRecipe) {
    command = $$1
    filedOptions = $$2
    output = $$3
    source = $$4
    command = $$cudaPriNmakeEnvironment() $$command $$cudaPriNmakeOptionsFile($$filedOptions, $$output)
    # Before CUDA 10.2, qmake's own scan is all there is.
    !isEmpty(CUDA_PRI_HEADER_PASSES): return($$command)
    return($$join(command, " ")$$cudaPriNmakeTrackHeaders($$output, $$source))
}

# nmake would take a plain "set" for its own, and keep the value for the C++ compiler too.
defineReplace(cudaPriNmakeEnvironment) {
    commands =
    for(row, CUDA_PRI_ENVIRONMENT_FOLDERS) {
        name = $$section(row, " ", 0, 0)
        commands += "call set \"$$name=$$shell_path($$section(row, " ", 1, -1));$($$name)\" &&"
    }
    return($$commands)
}

# Options that cl is to read from a file, which nmake writes for the length of the command.
defineReplace(cudaPriNmakeOptionsFile) {
    options = $$1
    output = $$2
    # nmake removes these escapes from a macro, and not from such a file.
    options = $$cudaPriReplaced($$replace(options, "%%", "%"), "\\^$$LITERAL_HASH", $$LITERAL_HASH)
    isEmpty(options): return()
    return("-Xcompiler @<<$$replace(output, "[^\\w.]", _).rsp$$CUDA_PRI_NEWLINE$$options$$CUDA_PRI_NEWLINE<<")
}

# The rest of a recipe, which turns nvcc's list of headers into DEPFILE, and the lines that read that.
# cmd cannot set a file's date. So the source and its headers are compared with a file that is written
# as the compile starts, and a header that is saved during the compile is newer than that file.
defineReplace(cudaPriNmakeTrackHeaders) {
    output = $$cudaPriMakePath($$1)
    depfile = $$cudaPriMakePath($$cudaPriDepfileOf($$1))
    started = $$cudaPriMakePath($$cudaPriStartOf($$1))
    lines = "$$output: $$started" "$$started: $$cudaPriMakePath($$2)$$CUDA_PRI_NEXT_COMMAND@echo.>$$started" \
        "!IF EXIST($$depfile)" "!INCLUDE $$depfile" !ELSE "$$output: $$depfile" "$$depfile:" !ENDIF
    return($${CUDA_PRI_NEXT_COMMAND}@call $$CUDA_PRI_RUNNER $$depfile $$started $$cudaPriAsMakeLines($$lines))
}

# The start of a recipe. Without its DEPFILE, an output that was left half written is made again.
defineReplace(cudaPriNmakeStart) {
    !isEmpty(CUDA_PRI_HEADER_PASSES): return()
    depfile = $$cudaPriNativePath($$cudaPriDepfileOf($$1))
    return("@if exist $$depfile del $$depfile$$CUDA_PRI_NEXT_COMMAND@echo.>$$cudaPriNativePath($$cudaPriStartOf($$1))$$CUDA_PRI_NEXT_COMMAND")
}

defineReplace(cudaPriStartOf) {
    return($${1}.cuda.start)
}

# When nmake runs qmake, it goes on with the Makefile that it has read, and would leave outputs that
# look new and have the old flags. The halves of debug_and_release are read after that.
# Given the file by name, Wine's find cannot share it with the other recipes that jom is running.
defineReplace(cudaPriNmakeCheckMakefile) {
    build_pass: return()
    return("@$(SYSTEMROOT)\\system32\\find \"written $$replace(_DATE_, \\W, )\" <$(MAKEFILE) >NUL || \
        (echo cuda.pri: qmake has rewritten the Makefile that make is reading. Run it again.& exit 1)$$CUDA_PRI_NEXT_COMMAND")
}

defineTest(cudaPriAddNmakeCleaning) {
    # nvcc's objects export a symbol, so the linker gives even a program an import library.
    cudaPriOn():!isEmpty(CUDA_PRI_SOURCES.object):equals(TEMPLATE, app): \
        cudaPriAppend(QMAKE_DISTCLEAN, $$CUDA_PRI_MODULES_DIR$${TARGET}.lib $$CUDA_PRI_MODULES_DIR$${TARGET}.exp)
}

# The lines that have distclean remove one file. A list of all would be too long for cmd.
defineReplace(cudaPriNmakeForget) {
    cudaPriAppend(CUDA_PRI_FORGOTTEN, x)
    target = cudaPriForget$$size(CUDA_PRI_FORGOTTEN)
    return("distclean: $$target" "$$target:$$CUDA_PRI_NEXT_COMMAND-@$(DEL_FILE) $$cudaPriNativePath($$1)")
}

# nmake cannot run qmake and start again, so a build in another environment than qmake's stops instead.
# A condition has no way to escape a quotation mark, so both sides leave those out.
defineTest(cudaPriCheckNmakeEnvironment) {
    names = $$unique(1)
    !cudaPriCompilesHere()|equals(TEMPLATE, aux): return(true)
    for(name, names) {
        seen = $$cudaPriReplaced($$cudaPriReplaced($$getenv($$name), "\"", ), "([$$LITERAL_HASH^$])", ^\\1)
        cudaPriAddMakeLines("!IF \"$($$name:\"=)\" != \"$$seen\"" "$(OBJECTS): cudaPriChanged$$name" \
            "cudaPriChanged$$name:$$CUDA_PRI_NEXT_COMMAND@echo cuda.pri: $$name has changed since qmake ran. Run qmake again.& exit 1" !ENDIF)
    }
}
