# Runs the stages in order, once qmake has read the whole project.

# Only a CONFIG feature runs after the project. Features load from last to first, so this one sees
# what Qt's have added.
defineTest(cudaPriConfigureAfterProject) {
    isEmpty(CUDA_PRI_HOOK_IS_INSTALLED): cudaPriPutHookOnPath()
    CONFIG = cuda_pri_configure $$CONFIG
    export(CONFIG)
}

# QMAKE_PLATFORM is the only part of the feature search path that a .pri can extend: qmake looks in
# mkspecs/features/PLATFORM for each entry. The one-file edition has no folder to offer, and on
# Windows that may be out of reach, so then the feature is written elsewhere.
defineTest(cudaPriPutHookOnPath) {
    features = $$[QT_HOST_DATA/get]/mkspecs/features
    folders = $$OUT_PWD $$clean_path($$getenv(TEMP))
    exists($$CUDA_PRI_DIR/cuda_pri_configure.prf): folders = $$CUDA_PRI_DIR $$folders
    folder = $$cudaPriOnSameDrive($$features, $$folders)
    isEmpty(folder): error("cuda.pri: neither the project, the build folder nor TEMP is on the drive that Qt is on. Move one there.")
    !equals(folder, $$CUDA_PRI_DIR) {
        text = "cudaPriConfigure()"
        write_file($$folder/cuda_pri_configure.prf, text)
        equals(folder, $$OUT_PWD): cudaPriAppend(QMAKE_DISTCLEAN, cuda_pri_configure.prf)
    }
    # The extra steps up allow for links in Qt's path; at the root they go nowhere.
    cudaPriAppend(QMAKE_PLATFORM, \
        ../../../../../../../..$$cudaPriReplaced($$replace(features, "^\\w:", ), "[^/]+", ..)$$replace(folder, "^\\w:", ))
}

# cudaPriOnSameDrive(path, folders) gives the first that a relative path can reach on Windows.
defineReplace(cudaPriOnSameDrive) {
    drive = $$lower($$replace(1, "/.*", ))
    for(folder, 2) {
        other = "[$$lower($$replace(folder, "/.*", ))]"
        equals(other, "[$$drive]"): return($$folder)
    }
    return()
}

defineTest(cudaPriConfigure) {
    cudaPriSet(CONFIGURED, true)
    !contains(TEMPLATE, "(vc)?(app|lib)|aux"): return(true)

    cudaPriCollectSources()
    cudaPriSettleToolkit()
    cudaPriOn(): cudaPriCheckProject()
    cudaPriOn(): cudaPriChooseHostCompiler()
    cudaPriOn(): cudaPriSettleFolders()
    cudaPriOn(): cudaPriChooseArchitectures()
    cudaPriOn(): cudaPriComposeFlags()
    sources = $$cudaPriAllSources()
    cudaPriWriteRules()
    cudaPriOn(): cudaPriAddModuleRules()
    cudaPriOn(): cudaPriLink()
    cudaPriOn(): cudaPriAddDeviceLink()
    qtc_run:if(cudaPriOn()|!isEmpty(CUDA_PRI_FAILED)): cudaPriShowToCreator($$sources)
    cudaPriReport()
}

# Each stage asks afresh, because in Qt Creator a failure switches CUDA off instead of stopping.
defineTest(cudaPriOn) {
    isEmpty(CUDA_PRI_NVCC): return(false)
    return(true)
}
