# Adds the rule for cuda_embed, which turns each module into a header: NAME.ptx into NAME_ptx.h.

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
}

defineReplace(cudaPriHeaderOf) {
    module = $$replace(1, ".*[/\\\\]", )
    return($$CUDA_PRI_OBJECTS_DIR$$replace(module, "\\.(\\w+)$", _\\1.h))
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
    # qmake's scan misses an #include that was added after it ran, and does not read CUDA sources.
    !msvc: lines += "$(OBJECTS): | $$cudaPriMakePath($$header)"

    draft = $$cudaPriNativePath($${header}.tmp)
    command = $(COPY_FILE) $$cudaPriNativePath($$record) $$draft && \
              $$cudaPriNativePath($$CUDA_PRI_BIN2C) --static --const --padd 0 --name CUDA_PRI_ALIGNED_$$name $$module >>$$draft && \
              $(MOVE) $$draft $$cudaPriNativePath($$header)
    silent: command = @echo embedding $$module && $$command
    return($$command $$cudaPriAsMakeLines($$lines))
}
