# The order of the stages. Each reads what those before it gave, and never calls a later one. Only
# the last changes the project's variables or writes files.
#
#     settings -> choose (which asks probe) -> compile -> link -> advice, info -> makefile

defineTest(cudaPriConfigure) {
    cudaPriSet(CONFIGURED, true)
    !contains(TEMPLATE, "(vc)?(app|lib)|aux"): return(true)
    cudaPriReadSettings()
    cudaPriReadSources()
    cudaPriChooseFinalToolkit()
    cudaPriOn(): cudaPriRefuseNvccAsKit()
    cudaPriOn(): cudaPriChooseHostCompiler()
    cudaPriOn(): cudaPriChooseArchitectures()
    cudaPriOn(): cudaPriComposeNvccFlags()
    cudaPriOn(): cudaPriComposeLink()
    cudaPriOn(): cudaPriAdvise()
    cudaPriReport()
    cudaPriWriteMakefile()
}

# Public. Tests whether the project builds with CUDA, and so fixes the choice of toolkit.
defineTest(cudaAvailable) {
    isEmpty(CUDA_PRI_TOOLKIT_WHY) {
        cudaPriReadSettings()
        cudaPriChooseToolkit()
    }
    cudaPriOn(): return(true)
    return(false)
}
