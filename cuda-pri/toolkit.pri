# Finds the toolkit. Gives what nvcc.pri gives, and CUDA_PRI_TOOLKIT_WHY.
# CUDA_PRI_NVCC is empty when building without CUDA.

# Environment variables that lead to nvcc, in the order tried, and the rest of the path.
CUDA_PRI_ENVIRONMENT = "CUDACXX" "CONDA_PREFIX /bin/nvcc" "CUDA_PATH /bin/nvcc" "CUDA_HOME /bin/nvcc"

# The usual places. Tests replace the list to hide the machine's own toolkits.
isEmpty(CUDA_PRI_PLACES) {
    win32: CUDA_PRI_PLACES = "$$clean_path($$getenv(ProgramFiles))/NVIDIA GPU Computing Toolkit/CUDA/v*"
    else:mac: CUDA_PRI_PLACES = /usr/local/cuda /Developer/NVIDIA/CUDA-*
    else: CUDA_PRI_PLACES = /usr/local/cuda /usr/local/cuda-* /opt/cuda /opt/cuda-* /usr
}

# Where pip puts a toolkit, in the environment's VIRTUAL_ENV.
CUDA_PRI_WHEELS = lib/python*/site-packages/nvidia/cu1*
win32: CUDA_PRI_WHEELS = Lib/site-packages/nvidia/cu1*

# Public. Tests whether the project builds with CUDA, and so fixes the choice of toolkit.
defineTest(cudaAvailable) {
    isEmpty(CUDA_PRI_SEARCHED_WITH): cudaPriFindToolkit()
    cudaPriOn(): return(true)
    return(false)
}

# Makes the final choice, and stops qmake if there is none and the project needs one.
defineTest(cudaPriSettleToolkit) {
    asked = $$CUDA_PRI_SEARCHED_WITH
    answer = "[$$CUDA_PRI_NVCC]"
    !equals(asked, $$cudaPriSearchSettings()): cudaPriFindToolkit()
    !isEmpty(asked):!equals(answer, "[$$CUDA_PRI_NVCC]"): \
        cudaPriFail("a setting after cudaAvailable() changes nvcc from $$answer to [$$CUDA_PRI_NVCC]." \
                    "Move CUDA_DIR, CUDA_NVCC, CUDA_MIN_VERSION, CUDA_ARCH and no_cuda above the first cudaAvailable().")

    cudaPriOn()|no_cuda|cuda_optional: return(true)
    win32:!msvc: \
        cudaPriFail("$${CUDA_PRI_TOOLKIT_WHY}." "Choose an MSVC kit, or build without CUDA:  CONFIG += cuda_optional")
    else: \
        cudaPriFail("$${CUDA_PRI_TOOLKIT_WHY}. Looked at:" $$CUDA_PRI_LOOKED \
                    "Install the CUDA toolkit, or say where it is:  CUDA_DIR = /path/to/cuda" \
                    "To build without CUDA where there is none:     CONFIG += cuda_optional")
}

defineReplace(cudaPriSearchSettings) {
    off =
    no_cuda: off = no_cuda
    return("[$$off|$$CUDA_NVCC|$$CUDA_DIR|$$CUDA_MIN_VERSION|$$CUDA_ARCH]")
}

defineTest(cudaPriFindToolkit) {
    cudaPriSet(SEARCHED_WITH, $$cudaPriSearchSettings())
    cudaPriSet(NVCC, )
    cudaPriSet(LOOKED, )
    !isEmpty(CUDA_MIN_VERSION):!contains(CUDA_MIN_VERSION, "\\d+(\\.\\d+)*"): \
        cudaPriFail("CUDA_MIN_VERSION = $$CUDA_MIN_VERSION is not a version." \
                    "Write one like this:  CUDA_MIN_VERSION = 10.2")

    no_cuda {
        cudaPriSet(TOOLKIT_WHY, "CONFIG has no_cuda")
    } else:win32:!msvc {
        cudaPriSet(TOOLKIT_WHY, "on Windows nvcc works only with Microsoft's compiler, and this is a MinGW kit")
    } else:!isEmpty(CUDA_NVCC) {
        nvcc = $$cudaPriProgram($$CUDA_NVCC)
        isEmpty(nvcc): nvcc = $$cudaPriPath($$CUDA_NVCC)
        cudaPriBindToolkit(CUDA_NVCC, $$nvcc)
    } else:!isEmpty(CUDA_DIR) {
        cudaPriBindToolkit(CUDA_DIR, $$cudaPriPath($$CUDA_DIR)/bin/nvcc$$CUDA_PRI_EXE)
    } else {
        cudaPriSearchToolkits()
    }
}

# cudaPriBindToolkit(SETTING, nvcc) takes the toolkit that the project names, or fails.
defineTest(cudaPriBindToolkit) {
    cudaPriSet(TOOLKIT_WHY, "$$1 names it")
    cudaPriTryToolkit($$2, $$1): return(true)
    cudaPriFail("$$1 = $$eval($$1) is not a toolkit that this project can use:" $$CUDA_PRI_LOOKED \
                "Correct $$1, or remove it to have the toolkit searched for.")
}

# Takes the first toolkit that builds CUDA_ARCH. Failing that it takes the first that is new
# enough, about which the architecture stage then has something precise to say.
defineTest(cudaPriSearchToolkits) {
    cudaPriSet(SECOND_BEST, )
    for(row, CUDA_PRI_ENVIRONMENT) {
        variable = $$section(row, " ", 0, 0)
        value = $$getenv($$variable)
        isEmpty(value): next()
        nvcc = $$value$$section(row, " ", 1, 1)
        found = $$cudaPriProgram($$nvcc) $$nvcc
        cudaPriFirstSuitable($$first(found), "the environment's $$variable"): return(true)
    }

    onPath = $$cudaPriOnPath(nvcc$$CUDA_PRI_EXE)
    isEmpty(onPath): cudaPriAppend(CUDA_PRI_LOOKED, "    PATH: no nvcc")
    cudaPriFirstSuitable($$onPath, PATH): return(true)

    installed = $$cudaPriInstalledNvccs()
    isEmpty(installed): cudaPriAppend(CUDA_PRI_LOOKED, "    $$CUDA_PRI_PLACES: no bin/nvcc")
    cudaPriFirstSuitable($$installed, "the usual places"): return(true)

    cudaPriSet(NVCC, )
    !isEmpty(CUDA_PRI_SECOND_BEST): cudaPriTryToolkit($$first(CUDA_PRI_SECOND_BEST), again)
    else:isEmpty(CUDA_MIN_VERSION): cudaPriSet(TOOLKIT_WHY, "no CUDA toolkit was found")
    else: cudaPriSet(TOOLKIT_WHY, "no CUDA toolkit $$CUDA_MIN_VERSION or newer was found")
}

# cudaPriFirstSuitable(nvccs, origin)
defineTest(cudaPriFirstSuitable) {
    for(nvcc, 1) {
        !cudaPriTryToolkit($$nvcc, $$2): next()
        cudaPriSet(TOOLKIT_WHY, "found through $$2")
        cudaPriBuildsArchitectures(): return(true)
        cudaPriAppend(CUDA_PRI_SECOND_BEST, $$nvcc)
    }
    return(false)
}

# The nvccs in the usual places, newest first.
defineReplace(cudaPriInstalledNvccs) {
    found =
    places = $$CUDA_PRI_PLACES
    python = $$getenv(VIRTUAL_ENV)
    !isEmpty(python): places += $$clean_path($$python)/$$CUDA_PRI_WHEELS
    for(place, places) {
        nvccs = $$cudaPriGlob($$place/bin/nvcc$$CUDA_PRI_EXE)
        for(nvcc, nvccs): found += "$$cudaPriVersionNumber($$cudaPriNvccVersion($$nvcc)) $$nvcc"
    }
    return($$cudaPriNewestFirst($$found))
}
