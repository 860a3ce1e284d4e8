# Chooses the toolkit: the first that builds the architectures and accepts an installed compiler.
# Gives CUDA_PRI_NVCC (empty when building without CUDA), _NVCC_AS_FOUND, _ROOT, _CUDA_VERSION,
# _FEATURES, _SMS, _TOOLKIT (for messages), _TOOLKIT_WHY and _LOOKED.

# Stops qmake if there is no toolkit and the project needs one.
defineTest(cudaPriChooseFinalToolkit) {
    asked = $$CUDA_PRI_TOOLKIT_WHY
    answer = "[$$CUDA_PRI_NVCC]"
    cudaPriChooseToolkit()
    !isEmpty(asked):!equals(answer, "[$$CUDA_PRI_NVCC]"): \
        cudaPriFail("a setting after cudaAvailable(), cudaAtLeast(), cudaInfo() or cudaTool() changes nvcc from $$answer to [$$CUDA_PRI_NVCC]." \
                    "Move CUDA_DIR, CUDA_NVCC, CUDA_MIN_VERSION, CUDA_ARCH, CUDA_COMPILER, CUDA_HOST_COMPILER, no_cuda" \
                    "and groups with an .arch above the first of them.")

    cudaPriOn()|no_cuda|cuda_optional: return(true)
    win32:!msvc: cudaPriFail("$${CUDA_PRI_TOOLKIT_WHY}." "Choose an MSVC kit, or build without CUDA:  CONFIG += cuda_optional")
    cudaPriFail("$${CUDA_PRI_TOOLKIT_WHY}. Looked at:" $$CUDA_PRI_LOOKED \
                "Install the CUDA toolkit, or say where it is:  CUDA_DIR = /path/to/cuda" \
                "To build without CUDA where there is none:     CONFIG += cuda_optional")
}

defineTest(cudaPriChooseToolkit) {
    # What a query chose stands, as long as it serves.
    cudaPriOn():!no_cuda:isEmpty(CUDA_PRI_WANTED.toolkit):!cudaPriIsOlder($$CUDA_PRI_CUDA_VERSION, $$CUDA_PRI_WANTED.version): \
        cudaPriToolkitServes(): return(true)
    cudaPriSet(NVCC, )
    cudaPriSet(LOOKED, )
    no_cuda: cudaPriSet(TOOLKIT_WHY, "CONFIG has no_cuda")
    else:win32:!msvc: cudaPriSet(TOOLKIT_WHY, "on Windows nvcc works only with Microsoft's compiler, and this is a MinGW kit")
    else:isEmpty(CUDA_PRI_WANTED.toolkit): cudaPriSearchToolkits()
    else: cudaPriUseNamedToolkit($$CUDA_PRI_ORIGIN.toolkit, $$CUDA_PRI_WANTED.toolkit)
}

defineTest(cudaPriUseNamedToolkit) {
    setting = $$1
    value = $$2
    equals(setting, CUDA_DIR): nvcc = $$cudaPriPath($$value)/bin/nvcc$$CUDA_PRI_EXE
    else: nvcc = $$cudaPriProgram($$value)
    cudaPriSet(TOOLKIT_WHY, "$$setting names it")
    cudaPriTryToolkit($$nvcc, $$setting): return(true)

    installed =
    for(row, CUDA_PRI_SEARCH) {
        nvccs = $$cudaPriNvccsIn($$row)
        for(nvcc, nvccs): exists($$nvcc): installed *= "    $$clean_path($$nvcc/../..): CUDA $$cudaPriNvccVersion($$nvcc)"
    }
    isEmpty(installed): installed = "    none were found"
    cudaPriFail("$$setting = $$value is not a toolkit that this project can use:" $$CUDA_PRI_LOOKED \
                "Correct $$setting, or remove it to have the toolkit searched for. Installed toolkits:" $$installed)
}

# If none serves it takes the nearest, about which the later choices have something precise to say.
defineTest(cudaPriSearchToolkits) {
    building =
    others =
    for(row, CUDA_PRI_SEARCH) {
        origin = $$section(row, " ", 0, 0)
        nvccs = $$cudaPriNvccsIn($$row)
        equals(row, places) {
            origin = "the usual places"
            isEmpty(nvccs): cudaPriAppend(CUDA_PRI_LOOKED, "    $$CUDA_PRI_PLACES: no bin/nvcc")
        } else:equals(row, PATH) {
            isEmpty(nvccs): cudaPriAppend(CUDA_PRI_LOOKED, "    PATH: no nvcc")
        } else: origin = "the environment's $$origin"

        for(nvcc, nvccs) {
            !cudaPriTryToolkit($$nvcc, $$origin): next()
            cudaPriSet(TOOLKIT_WHY, "found through $$origin")
            cudaPriToolkitServes(): return(true)
            cudaPriAppend(CUDA_PRI_LOOKED, "    $$origin: $$CUDA_PRI_TOOLKIT lacks an architecture, or refuses the compilers")
            cudaPriBuildsArchitectures(): building += $$nvcc $$origin
            else: others += $$nvcc $$origin
        }
    }
    nearest = $$building $$others
    !isEmpty(nearest):cudaPriTryToolkit($$first(nearest), again): cudaPriSet(TOOLKIT_WHY, "found through $$member(nearest, 1)")
    else:isEmpty(CUDA_PRI_WANTED.version): cudaPriSet(TOOLKIT_WHY, "no CUDA toolkit was found")
    else: cudaPriSet(TOOLKIT_WHY, "no CUDA toolkit $$CUDA_PRI_WANTED.version or newer was found")
}

defineTest(cudaPriToolkitServes) {
    cudaPriBuildsArchitectures():cudaPriFindCompilers(): return(true)
    return(false)
}

# Adopts a toolkit if it runs and is new enough, or notes why not.
defineTest(cudaPriTryToolkit) {
    found = $$1
    origin = $$2
    nvcc = $$cudaPriRealNvcc($$found)
    version = $$cudaPriNvccVersion($$nvcc)
    problem =
    !exists($$nvcc): problem = "does not exist"
    else:isEmpty(version): problem = "does not answer --version as nvcc does: $$first(CUDA_PRI_OUTPUT)"
    else:cudaPriIsOlder($$version, $$CUDA_PRI_WANTED.version): problem = "is CUDA $$version, older than CUDA_MIN_VERSION = $$CUDA_PRI_WANTED.version"
    else:!cudaPriAskNvcc($$nvcc, --help): problem = "fails on --help"
    !isEmpty(problem) {
        cudaPriAppend(CUDA_PRI_LOOKED, "    $$origin: $$nvcc $$problem")
        return(false)
    }
    cudaPriSet(NVCC, $$nvcc)
    cudaPriSet(NVCC_AS_FOUND, $$found)
    cudaPriSet(ROOT, $$clean_path($$nvcc/../..))
    cudaPriSet(CUDA_VERSION, $$version)
    cudaPriSet(TOOLKIT, "CUDA $$version ($$CUDA_PRI_ROOT)")
    cudaPriSet(FEATURES, $$cudaPriNvccFeatures($$nvcc))
    cudaPriSet(SMS, $$cudaPriSorted($$cudaPriReplaced($$find(CUDA_PRI_FEATURES, ^sm_), sm_, )))
    return(true)
}
