# clang's flags, as compile.pri lists them. clang reads the project's own as they are.

# nvcc's options, and clang's for them. One that is not listed is passed on, and qmake tries it.
CUDA_PRI_CLANG_OPTIONS = \
    "-G                                             -g -Xarch_device -O0 --cuda-noopt-device-debug" \
    "-lineinfo                                      -Xarch_device -gline-tables-only" \
    "--?use_fast_math                               -fgpu-approx-transcendentals" \
    "--?ftz.true                                    -fgpu-flush-denormals-to-zero" \
    "--?prec-div.false                              -mllvm -nvptx-prec-divf32=0" \
    "--?prec-sqrt.false                             -mllvm -nvptx-prec-sqrtf32=0" \
    "--?fmad.false                                  -Xarch_device -ffp-contract=off" \
    "--?maxrregcount.(\\d+)                         -Xcuda-ptxas --maxrregcount=\\1" \
    "(?:-Xptxas|--ptxas-options).(-O\\d)            -Xarch_device \\1" \
    "(?:-Xptxas|--ptxas-options).(.*)               -Xcuda-ptxas \\1" \
    "(?:-Xcompiler|--compiler-options).(.*)         \\1" \
    "--?ftz.false|--?(fmad|prec-div|prec-sqrt).true|-(cudart|default-stream)\\s.*" \
    "--?(expt-relaxed-constexpr|(expt-)?extended-lambda|Wno-deprecated-gpu-targets|allow-unsupported-compiler)"

# The kit's linker could not read clang's link-time optimisation.
CUDA_PRI_CLANG_OMITS = "^(-flto.*|-f(no-)?fat-lto-objects|-fuse-linker-plugin)$"

# No fault of the project's: options for gcc or for the host alone, a toolkit that has been tried, and
# loops in Thrust that clang does not unroll.
CUDA_PRI_CLANG_QUIET = -Qunused-arguments -Wno-unknown-warning-option -Wno-ignored-optimization-argument -Wno-option-ignored \
    -Wno-unknown-cuda-version -Wno-pass-failed

defineTest(cudaPriComposeClangFlags) {
    cudaPriRefuseWhatClangLacks()
    # It makes PTX only on the way to machine code.
    codes = $$replace(CUDA_PRI_CODES, ^compute_, sm_) $$CUDA_PRI_CODES
    cudaPriSet(CODES, $$unique(codes))
    cudaPriSet(COMPILER, $$CUDA_PRI_CLANG)
    cudaPriSet(LANGUAGE, -x cuda)

    options = $$cudaPriProjectOptions()
    cudaPriSet(LEFT_OUT, $$find(options, $$CUDA_PRI_CLANG_OMITS))
    options -= $$CUDA_PRI_LEFT_OUT $$find(options, "^-(std=|O|M)")
    contains(TEMPLATE, .*lib): options += -fPIC
    # nvcc launches on the stream that this macro chooses, and clang needs to be told.
    contains(options, "-D ?CUDA_API_PER_THREAD_DEFAULT_STREAM.*"): options += -Xclang -fgpu-default-stream=per-thread
    # A long double has 8 bytes in clang's device code, so a struct that holds one would have two layouts.
    options += -Xarch_device -Wp,-mlong-double-128
    flags = $$cudaPriForCommand($$options) $$cudaPriHostOptimisation() -Xarch_device -O3 $$cudaPriClangStandard() $$cudaPriSystemIncludeFlags()
    cudaPriSet(FLAGS, $$CUDA_PRI_CLANG_SETUP $$flags $$CUDA_PRI_CLANG_QUIET)
    cudaPriComposeDeviceOptions(clang)
    cudaPriSet(LAST_FLAGS, $$cudaPriInClangsWords($$cudaPriDebugOptions() $$CUDA_PRI_DEVICE_OPTIONS $$cudaPriPartsOfFastMath() $$CUDA_PRI_OTHER_NVCCFLAGS))
    cudaPriComposeClangOutputs()
}

# nvcc's --use_fast_math concerns floats alone, and implies these options unless the project sets them.
# clang's own -ffast-math would also reorder sums, and assume that there is no NaN.
defineReplace(cudaPriPartsOfFastMath) {
    !contains(CUDA_PRI_NVCCFLAGS, --?use_fast_math): return()
    return($$cudaPriWithoutRivals(--ftz=true --prec-div=false --prec-sqrt=false, $$find(CUDA_PRI_NVCCFLAGS, -(ftz|prec-))))
}

defineTest(cudaPriComposeClangOutputs) {
    real = $$cudaPriReplaced($$find(CUDA_PRI_CODES, ^sm_), ^sm_, --cuda-gpu-arch=sm_)
    ptx = $$cudaPriReplaced($$find(CUDA_PRI_CODES, ^compute_), ^compute_, --cuda-include-ptx=sm_)
    rdc = $$replace(CUDA_PRI_RDC, .+, -fgpu-rdc)
    cudaPriSet(FLAGS.object, $$real --no-cuda-include-ptx=all $$ptx $$rdc -c)
    # A list that is made while compiling lacks the headers that only device code includes.
    cudaPriSet(HEADER_PASSES, "$$real $$rdc -w -M")
    module = --cuda-device-only
    cudaPriModulesAreRelocatable(): module += -fgpu-rdc
    cudaPriSet(FLAGS.ptx, --cuda-gpu-arch=sm_$$cudaPriModuleTarget() $$module -S)
    cudaPriSet(FLAGS.cubin, $$real $$module -c)

    # The kit's compiler sees only a few lines of nvcc's here, so its version does not matter.
    host = -fPIC -w $$find(CUDA_PRI_CXXFLAGS, ^--sysroot)
    cudaPriSet(FLAGS.dlink, -ccbin $$shell_quote($$CUDA_PRI_CCBIN) $$cudaPriForHostCompiler($$host) \
        $$find(CUDA_PRI_FEATURES, "^--(allow-unsupported-compiler|Wno-deprecated-gpu-targets)$"))
}

defineTest(cudaPriRefuseWhatClangLacks) {
    lacks =
    !isEmpty(CUDA_PRI_LTO): lacks = cuda_lto "Write cuda_rdc instead"
    !isEmpty(CUDA_PRI_SOURCES.fatbin): lacks = CUDA_FATBIN_SOURCES "Move the files to CUDA_PTX_SOURCES"
    !isEmpty(CUDA_PRI_SOURCES.optixir): lacks = CUDA_OPTIXIR_SOURCES "Move the files to CUDA_PTX_SOURCES"
    !isEmpty(lacks): cudaPriFail("$$first(lacks) needs nvcc, and $$CUDA_PRI_ORIGIN.clang names clang." "$$last(lacks), $$cudaPriWayToNvcc()")
}

defineReplace(cudaPriClangStandard) {
    project = $$find(CUDA_PRI_CXXFLAGS, ^-std=)
    project = $$last(project)
    cudaPriSet(STD_WHY, "the project's $$project")
    isEmpty(project): cudaPriSet(STD_WHY, "clang's default: the project names none")
    isEmpty(CUDA_PRI_WANTED.standard): return($$project)
    year = $$cudaPriYearOf($$CUDA_PRI_WANTED.standard)
    cudaPriSet(STD_WHY, "C++$$year: $$CUDA_PRI_ORIGIN.standard names it")
    contains(project, "-std=c.*"): return(-std=c++$$year)
    return(-std=gnu++$$year)
}

# What nvcc hands to another tool is a list, split at commas and spaces.
defineReplace(cudaPriInClangsWords) {
    given = $$1
    options =
    for(option, given) {
        tool = $$replace(option, "^(-Xptxas|-Xcompiler|--(?:ptxas|compiler)-options)[ =].*|.*", \\1)
        values = $$cudaPriWords($$cudaPriUnquoted($$replace(option, "^[^ =]*.", )))
        isEmpty(tool)|contains(option, ".*[`$].*"): options += $$option
        else: options += $$replace(values, "^(.)", "$$tool \\1")
    }
    for(row, CUDA_PRI_CLANG_OPTIONS): options = $$replace(options, "^(?:$$section(row, " ", 0, 0))$", $$replace(row, "^\\S+ *", ))
    return($$options)
}
