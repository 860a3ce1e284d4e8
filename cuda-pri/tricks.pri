# What cuda.pri needs of qmake that qmake's manual does not promise.

# Only a CONFIG feature runs after the project. Features load from last to first, so this one sees
# what Qt's have added. QMAKE_PLATFORM is the only part of their search path that a .pri can extend:
# qmake looks in mkspecs/features/PLATFORM for each entry. The one-file edition has no folder to
# offer, and on Windows that may be out of reach, so then the feature is written elsewhere.
defineTest(cudaPriConfigureAfterProject) {
    CONFIG = cuda_pri_configure $$CONFIG
    export(CONFIG)
    !isEmpty(CUDA_PRI_HOOK_IS_INSTALLED): return(true)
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
    # The exact way gets into the Makefile as a relative path. The longer allows for links in Qt's.
    way = .$$cudaPriReplaced($$replace(features, "^\\w:", ), "[^/]+", ..)$$replace(folder, "^\\w:", )
    cudaPriAppend(QMAKE_PLATFORM, $$way ../../../../../../../../$$way)
}

# The first of some folders that a relative path can reach from a path, on Windows.
defineReplace(cudaPriOnSameDrive) {
    path = $$1
    folders = $$2
    for(folder, folders) {
        drive = "[$$lower($$replace(folder, "/.*", ))]"
        equals(drive, "[$$lower($$replace(path, "/.*", ))]"): return($$folder)
    }
    return()
}

# A rule's ${QMAKE_FUNC_name} calls name(input, output) as the Makefile is written. Only then has
# qmake added the files that other rules generate, and the libraries that .prl files ask for.
# qmake has no way to add lines to a Makefile, so they ride behind a command: a rule's, by the first
# of these functions, or the empty one of a target that nothing uses, by the second.
defineReplace(cudaPriAsMakeLines) {
    lines = $$1
    !qtc_run:!isEmpty(CUDA_PRI_FAILED): lines += "$(error cuda.pri: qmake reported an error)"
    return($$join(lines, $$CUDA_PRI_NEWLINE, $$CUDA_PRI_NEWLINE))
}

defineTest(cudaPriAddMakeLines) {
    lines = $$ARGS
    !contains(QMAKE_EXTRA_TARGETS, cudaPriText): cudaPriAppend(QMAKE_EXTRA_TARGETS, cudaPriText)
    cudaPriAppend(cudaPriText.commands, $$cudaPriAsMakeLines($$lines))
}

# Before Qt 5.6, error() inside a defineReplace ends that function alone. Once the Makefile is being
# written nothing can stop such a qmake, so cudaPriAsMakeLines() stops make.
defineTest(cudaPriStopIfFailed) {
    !qtc_run:!isEmpty(CUDA_PRI_FAILED): error("cuda.pri: stopped by the error above.")
    return(true)
}

# warning() and error() expand $(NAME) from the environment, once. An empty $() shields it. Before
# Qt 5.6 they expand until none is left, so there it is spelt in another way that means the same.
defineReplace(cudaPriAsMessage) {
    text = $$join(1, $$CUDA_PRI_NEWLINE, "cuda.pri: ")
    version = $$[QT_VERSION]
    contains(version, "5\\.[0-5]\\..*"): text = $$cudaPriReplaced($$replace(text, "\\$\\$\\(", "\$\$getenv("), "\\$\\((\\w+)\\)", "\${\\1}")
    return($$replace(text, "\\$\\(", "\$\$()("))
}
