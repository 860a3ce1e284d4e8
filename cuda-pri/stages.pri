# The order of the stages. Each reads what those before it gave, and never calls a later one. Only
# the last changes the project's variables or writes files.
#
#     settings -> choose (which asks probe) -> compile -> link -> advice, info, editor -> makefile

defineTest(cudaPriConfigure) {
    cudaPriSet(CONFIGURED, true)
    cudaPriStopIfFailed()
    !contains(TEMPLATE, "(vc)?(app|lib)|aux"): return(true)
    cudaPriReadGroups()
    cudaPriReadSettings()
    cudaPriReadSources()
    cudaPriCheckGroups()
    cudaPriReadBatches()
    cudaPriChooseFinalToolkit()
    cudaPriOn(): cudaPriRefuseNvccAsKit()
    cudaPriOn(): cudaPriChooseHostCompiler()
    # The project's own turn comes last, so that the later stages see its results.
    for(group, CUDA_PRI_GROUPS): cudaPriOn(): cudaPriConfigureGroup($$group)
    cudaPriOn(): cudaPriConfigureGroup(cudaPriProject)
    cudaPriOn(): cudaPriComposeDeviceLinkFlags()
    cudaPriOn(): cudaPriComposeLink()
    cudaPriOn(): cudaPriAdvise()
    cudaPriStopIfFailed()
    cudaPriReport()
    cudaPriFindEditorHeaders()
    cudaPriWriteMakefile()
    cudaPriStopIfFailed()
}

# The results that differ between groups. Each is kept as CUDA_PRI_IN.group.name.
CUDA_PRI_GROUP_RESULTS = CODES RDC LTO FLAGS LAST_FLAGS FILED_OPTIONS HEADER_PASSES REGISTER_LIMIT PRESET EDITOR_FLAGS

defineTest(cudaPriConfigureGroup) {
    group = $$1
    !isEmpty(CUDA_PRI_GROUPS): cudaPriReadSettings($$group)
    cudaPriChooseArchitectures()
    cudaPriOn(): cudaPriComposeFlags($$group)
    cudaPriOn():!isEmpty(CUDA_PRI_SOURCES): cudaPriCheckFlags()
    cudaPriOn(): cudaPriComposeEditorFlags()
    results = $$CUDA_PRI_GROUP_RESULTS $$replace(CUDA_PRI_KINDS, "^(.)", FLAGS.\\1)
    for(result, results): cudaPriSet(IN.$${group}.$$result, $$eval(CUDA_PRI_$$result))
    return(true)
}
