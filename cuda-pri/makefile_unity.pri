# Writes a file for each batch, which includes its sources, and has the rule compile that instead.
# Gives CUDA_PRI_BATCHED, the size and first source of each, and by its file's name CUDA_PRI_SOURCES_IN.name.

# The file is in the build folder itself, so that the compiler spells each source's path as it would
# alone, in messages and in __FILE__.
defineTest(cudaPriWriteBatches) {
    group = $$1
    input = CUDA_PRI_INPUT.object.$$group
    for(first, CUDA_PRI_BATCHES.$$group) {
        sources = $$eval(CUDA_PRI_BATCH.$$first)
        # Its name is in its command, and so must not depend on how many batches come before it.
        stem = $$cudaPriPlainName($$cudaPriStems($$first))
        cudaPriAppend(CUDA_PRI_BATCHES_NAMED.$$lower($$stem), x)
        name = $$cudaPriHiddenName(unity$$BUILD_PASS$$size(CUDA_PRI_BATCHES_NAMED.$$lower($$stem))-$${stem}.cu)
        lines = $$cudaPriReplaced($$cudaPriRelative($$sources), "(.+)", "$${LITERAL_HASH}include \"\\1\"")
        cudaPriAddMakeLines($$cudaPriWriteFile($$name, $$lines))
        cudaPriAppend(CUDA_PRI_BATCHED, "$$size(sources) $$first")
        cudaPriSet(SOURCES_IN.$$name, $$sources)
        $$input -= $$sources
        $$input += $$OUT_PWD/$$name
    }
    export($$input)
}

# The batch that a rule's input stands for, if it does.
defineReplace(cudaPriSourcesInBatch) {
    return($$eval(CUDA_PRI_SOURCES_IN.$$replace(1, ".*[/\\\\]", )))
}

# A batch waits for those of its sources that are generated, and Build File on any of them builds it.
defineReplace(cudaPriLinesOfBatch) {
    sources = $$1
    output = $$2
    lines = "$$cudaPriMakePath($$output): $$cudaPriMakePath($$cudaPriRelative($$sources))"
    for(source, sources): lines += $$cudaPriAnswerBuildFile($$source, $$output)
    return($$lines)
}
