# Deals the sources that share their settings into batches, for cuda_unity. A batch goes by its first
# source. Gives CUDA_PRI_BATCHES.group and CUDA_PRI_BATCH.source.

CUDA_PRI_DEFAULT_BATCH_SIZE = 16

defineTest(cudaPriReadBatches) {
    for(group, CUDA_PRI_GROUPS.object): cudaPriWantsBatches($$group): cudaPriDealBatches($$group)
    return(true)
}

# A group's own answer outranks the project's.
defineTest(cudaPriWantsBatches) {
    setting = $${1}.unity
    answer = $$lower($$join($$setting, " "))
    contains(answer, true|yes|on|1): return(true)
    contains(answer, false|no|off|0): return(false)
    !isEmpty(answer): cudaPriFail("$$setting = $$eval($$setting) is neither true nor false." "To compile its files one by one, write:  $$setting = false")
    cuda_unity: return(true)
    return(false)
}

defineTest(cudaPriDealBatches) {
    group = $$1
    size = $$cudaPriExpanded($$join(CUDA_UNITY_SIZE, " "))
    isEmpty(size): size = $$CUDA_PRI_DEFAULT_BATCH_SIZE
    !contains(size, "\\d+"): cudaPriFail("CUDA_UNITY_SIZE = $$size is not a number of files." "Write one such as 8, or 0 for no limit.")
    batch =
    for(source, CUDA_PRI_SOURCES.object.$$group) {
        count(batch, $$size): batch =
        batch += $$source
        # A source with no company is compiled as it is.
        count(batch, 2): cudaPriAppend(CUDA_PRI_BATCHES.$$group, $$first(batch))
        cudaPriSet(BATCH.$$first(batch), $$batch)
    }
    return(true)
}
