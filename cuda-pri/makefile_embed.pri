# Adds the rule for cuda_embed, which turns each module into a header: NAME.ptx into NAME_ptx.h.
# Gives CUDA_PRI_EMBED_DIR.

# The headers have a hidden folder of their own. Beside a source, as in a build in the source folder,
# an #include would find them in every other build too.
defineTest(cudaPriChooseEmbedFolder) {
    cudaPriSet(EMBED_DIR, $$CUDA_PRI_OBJECTS_DIR$$cudaPriHiddenName(headers))
    cudaPriAppend(INCLUDEPATH, $$absolute_path($$CUDA_PRI_EMBED_DIR, $$OUT_PWD))
    !msvc: cudaPriSet(EMBED_INCLUDE, -I$$shell_quote($$CUDA_PRI_EMBED_DIR))
}

defineTest(cudaPriAddEmbedRule) {
    cudaPriSet(BIN2C, $$cudaPriToolOf($$CUDA_PRI_NVCC, bin2c))
    isEmpty(CUDA_PRI_BIN2C): cudaPriFail("cuda_embed needs bin2c, which is not in $${CUDA_PRI_TOOLKIT}." "Install it beside nvcc.")
    cudaPriAppend(cudaPriEmbed.name, bin2c ${QMAKE_FILE_IN})
    cudaPriAppend(cudaPriEmbed.input, CUDA_PRI_MODULES)
    cudaPriAppend(cudaPriEmbed.output, ${QMAKE_FUNC_cudaPriHeaderOf})
    cudaPriAppend(cudaPriEmbed.commands, ${QMAKE_FUNC_cudaPriEmbedCommand})
    cudaPriAppend(cudaPriEmbed.depends, ${QMAKE_FUNC_FILE_OUT_cudaPriRecordOf})
    cudaPriAppend(cudaPriEmbed.CONFIG, no_link no_dependencies target_predeps)
    cudaPriAppend(QMAKE_EXTRA_COMPILERS, cudaPriEmbed)
    !cudaPriCompilesHere()|qtc_run: return(true)

    folder = $$cudaPriNativePath($$CUDA_PRI_EMBED_DIR)
    cudaPriAddMakeLines("distclean: cudaPriRemoveHeaders" "cudaPriRemoveHeaders: clean$$CUDA_PRI_NEXT_COMMAND-$(DEL_DIR) $$folder")
    !msvc: cudaPriAddMakeLines($$cudaPriRemoveDraftsIn($$CUDA_PRI_EMBED_DIR/))
    names = $$cudaPriHeaderName($$cudaPriListedModules())
    cudaPriRefuseNamesakes($$names)
    cudaPriRemoveOtherHeaders($$names)
}

# An #include looks beside its own file first, whatever the include path says.
defineTest(cudaPriRefuseNamesakes) {
    names = $$1
    files = $$cudaPriFindFiles($$SOURCES $$HEADERS) $$CUDA_PRI_SOURCES
    folders = $$dirname(files)
    folders = $$unique(folders)
    for(name, names): for(folder, folders): exists($$folder/$$name): \
        cudaPriFail("$$folder/$$name would be included in place of the header that cuda_embed makes." "Delete or rename that file.")
    return(true)
}

# The header of a module that the project no longer has would give the program an old kernel.
defineTest(cudaPriRemoveOtherHeaders) {
    names = $$1
    folder = $$absolute_path($$CUDA_PRI_EMBED_DIR, $$OUT_PWD)
    mkpath($$folder)
    others = $$cudaPriReplaced($$files($$folder/*), ".*[/\\\\]", )
    others -= $$names $$replace(names, "(.)$", \\1.cuda.d)
    for(other, others): system($$QMAKE_DEL_FILE $$system_quote($$system_path($$folder/$$other)))
    return(true)
}

defineReplace(cudaPriHeaderName) {
    return($$replace(1, "\\.(\\w+)$", _\\1.h))
}

defineReplace(cudaPriHeaderOf) {
    return($$CUDA_PRI_EMBED_DIR/$$cudaPriHeaderName($$cudaPriModuleName($$1)))
}

# The header is its record, followed by bin2c's array. The driver wants machine code aligned, which
# older toolkits' bin2c cannot write, so the array is named through a macro.
defineReplace(cudaPriEmbedCommand) {
    module = $$cudaPriShellPaths($$1)
    header = $$2
    name = $$cudaPriReplaced($$replace(header, ".*[/\\\\]|\\.h$", ), "[^A-Za-z0-9]|^(?=\\d)", _)
    aligned = "__attribute__((aligned(16), unused))"
    msvc: aligned = "__declspec(align(16))"
    record = $$cudaPriRecordOf($$header)
    lines = $$cudaPriWriteFile($$record, \
        "/* Made by cuda.pri. $$name ends in a zero, which $${name}_size does not count. */" \
        "$${LITERAL_HASH}pragma once" \
        "$${LITERAL_HASH}define $${name}_size (sizeof $$name - 1)" \
        "$${LITERAL_HASH}define CUDA_PRI_ALIGNED_$$name $$aligned $$name")
    array = $$cudaPriNativePath($$CUDA_PRI_BIN2C) --static --const --padd 0 --name CUDA_PRI_ALIGNED_$$name $$module
    msvc {
        draft = $$cudaPriNativePath($${header}.tmp)
        command = $(COPY_FILE) $$cudaPriNativePath($$record) $$draft && $$array >>$$draft && $(MOVE) $$draft $$cudaPriNativePath($$header)
    } else {
        # cat reports a full disk, and bin2c does not.
        command = "array=\$\$($$array) && printf '%s\\n' \"\$\$array\" | cat $$shell_quote($$record) - >\"\$\$CUDA_PRI_DRAFT\""
        # No object has a list of its headers before its first compile.
        target = $$cudaPriMakePath($$header)
        lines += $$cudaPriStepLines($$target, $${target}.cuda.d) "CUDA_PRI_OUTPUTS += $${target}.cuda.d" "$(OBJECTS): | $$target"
    }
    silent: command = @echo embedding $$module && $$command
    return($$command $$cudaPriAsMakeLines($$lines))
}
