# CONFIG += cuda_unity: compiles a group's sources in batches, so that nvcc reads their shared headers only once.
#
# Results:
#     GROUP.batches           the first source of each batch that has two or more sources
#     CUDA_PRI_BATCH.source   all the sources of the batch that starts with that source

CUDA_PRI_HOOK.settings += cudaPriReadBatches
CUDA_PRI_HOOK.rules += cudaPriAddBatches
CUDA_PRI_HOOK.output += cudaPriDependOnBatch

defineTest(cudaPriReadBatches) {
    for(group, CUDA_PRI_KIND.object.groups): cudaPriWantsBatches($$group): cudaPriSplitIntoBatches($$group)
}

# A group's .unity overrides the project's cuda_unity.
defineTest(cudaPriWantsBatches) {
    setting = $$eval($${1}.name).unity
    answer = $$lower($$join($$setting, " "))
    contains(answer, true|yes|on|1): return(true)
    contains(answer, false|no|off|0): return(false)
    !isEmpty(answer): cudaPriFail("$$setting = $$eval($$setting) is neither true nor false." \
                                  "To compile its files one by one, write:  $$setting = false")
    cuda_unity: return(true)
    return(false)
}

defineTest(cudaPriSplitIntoBatches) {
    group = $$1
    size = $$cudaPriExpanded($$join(CUDA_UNITY_SIZE, " "))
    isEmpty(size): size = 16
    !contains(size, "\\d+"): \
        cudaPriFail("CUDA_UNITY_SIZE = $$size is not a number of files." "Write 8, say, or 0 for no limit.")
    batch =
    for(source, $${group}.sources.object) {
        count(batch, $$size): batch =
        batch += $$source
        count(batch, 2): cudaPriAppend($${group}.batches, $$first(batch))
        cudaPriSet(CUDA_PRI_BATCH.$$first(batch), $$batch)
    }
}

# Qt Creator shows a rule's inputs in the project tree, so there the inputs stay the real sources.
defineTest(cudaPriAddBatches) {
    !cudaPriOn()|qtc_run|!cudaPriCompilesHere(): return(true)
    for(group, CUDA_PRI_KIND.object.groups): for(first, $${group}.batches): cudaPriWriteBatch($$group, $$first)
}

# Writes a file that includes a batch's sources, and has the rule compile that file instead of them. The file is in the
# build folder itself, so the sources have their usual paths in messages and in __FILE__.
defineTest(cudaPriWriteBatch) {
    inputs = $${1}.inputs.object
    first = $$2
    sources = $$eval(CUDA_PRI_BATCH.$$first)
    # The name appears in the command. If it counted all earlier batches, adding a batch would recompile the later ones.
    stem = $$cudaPriPlainName($$cudaPriStems($$first))
    cudaPriAppend(CUDA_PRI_BATCH.uses.$$lower($$stem), x)
    name = $$cudaPriHiddenName(unity$$BUILD_PASS$$size(CUDA_PRI_BATCH.uses.$$lower($$stem))-$${stem}.cu)
    cudaPriWriteFile($$name, $$cudaPriEach($$cudaPriRelative($$sources), "$${LITERAL_HASH}include \"\\1\""))
    cudaPriSet(CUDA_PRI_WRAPPER.$${name}.sources, $$sources)
    cudaPriSet(CUDA_PRI_WRAPPER.$${name}.stem, $$cudaPriStems($$first)_unity)
    cudaPriAppend(CUDA_PRI_RECORD.link, "$$size(sources) $$first")
    $$inputs -= $$sources
    cudaPriAppend($$inputs, $$OUT_PWD/$$name)
}

# A batch must wait for any of its sources that another rule generates.
defineTest(cudaPriDependOnBatch) {
    sources = $$cudaPriWrappedSources($$1)
    !isEmpty(sources): cudaPriAddMakeLines("$$cudaPriMakePath($$2): $$cudaPriMakePath($$cudaPriRelative($$sources))")
}
