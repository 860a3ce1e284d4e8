# Asks this machine for facts: its programs, compilers and GPUs. Decides nothing.

CUDA_PRI_EXE =
win32: CUDA_PRI_EXE = .exe

# Compilers and kernels have their own names for a processor.
CUDA_PRI_PROCESSOR_NAMES = "arm64 aarch64" "armv.* arm" "powerpc64le ppc64le" "amd64 x86_64" "i.86 x86"

# Tests replace this to stand in for a Jetson.
isEmpty(CUDA_PRI_DEVICE_TREE): CUDA_PRI_DEVICE_TREE = /proc/device-tree/compatible

# Tests whether a shell command succeeds, and leaves the lines it printed in CUDA_PRI_OUTPUT. Each
# runs once, so asking again is free. $$system() cannot give the exit status before Qt 5.8.
defineTest(cudaPriRun) {
    command = $$join(1, " ")
    isEmpty(CUDA_PRI_ANSWER.$$command) {
        endLine = echo
        equals(QMAKE_HOST.os, Windows): endLine = echo.
        cudaPriSet(ANSWER.$$command, cudaPriRan $$system("($$command) 2>&1 && $$endLine && echo cudaPriSucceeded", lines))
    }
    cudaPriSet(OUTPUT, $$find(CUDA_PRI_ANSWER.$$command, "^(?!cudaPri(Ran|Succeeded)$)"))
    contains(CUDA_PRI_ANSWER.$$command, cudaPriSucceeded): return(true)
    return(false)
}

# The telling line of the last command's failure.
defineReplace(cudaPriComplaint) {
    lines = $$find(CUDA_PRI_OUTPUT, "error|fatal") $$CUDA_PRI_OUTPUT
    return("    $$cudaPriReplaced($$first(lines), ".*error:? +-- ", )")
}

# The files that match a pattern with wildcards in any part. $$files() examines every file in a
# folder, even for a plain name, and in /usr/bin that takes as long as the rest of qmake.
defineReplace(cudaPriGlob) {
    name = $$basename(1)
    folders = $$dirname(1)
    contains(folders, ".*\\*.*"): folders = $$cudaPriGlob($$folders)
    found =
    for(folder, folders) {
        contains(name, ".*\\*.*"): found += $$files($$folder/$$name)
        else:exists($$folder/$$name): found += $$folder/$$name
    }
    return($$found)
}

defineReplace(cudaPriOnPath) {
    name = $$1
    path = $$getenv(PATH)
    dirs = $$split(path, $$QMAKE_DIRLIST_SEP)
    found =
    for(dir, dirs): found += $$cudaPriGlob($$absolute_path($$dir, $$OUT_PWD)/$$name)
    return($$found)
}

# The program that a setting names, by path or on PATH; the name as it is if there is none.
defineReplace(cudaPriProgram) {
    name = $$join(1, " ")
    contains(name, ".*[/\\\\].*"): found = $$cudaPriPath($$name) $$cudaPriPath($$name$$CUDA_PRI_EXE)
    else: found = $$cudaPriOnPath($$name)
    win32: found += $$cudaPriOnPath($$name$$CUDA_PRI_EXE)
    for(file, found): exists($$file): return($$file)
    return($$name)
}

# The processor that a compiler builds for, such as aarch64.
defineReplace(cudaPriProcessorOf) {
    compiler = $$system_quote($$1)
    msvc|!cudaPriRun("$$compiler -dumpmachine"): return($$QMAKE_HOST.arch)
    return($$cudaPriReplaced($$first(CUDA_PRI_OUTPUT), "-.*", ))
}

# qmake's own cross_compile and QT_ARCH are unreliable, so this compares processors.
defineTest(cudaPriIsForeign) {
    processors = $$1 $$QMAKE_HOST.arch
    for(row, CUDA_PRI_PROCESSOR_NAMES): processors = $$replace(processors, "^($$section(row, " ", 0, 0))$", $$section(row, " ", 1))
    equals(processors, "$$first(processors) $$first(processors)"): return(false)
    return(true)
}

# This Jetson's chip, such as tegra186.
defineReplace(cudaPriJetsonChip) {
    !exists($$CUDA_PRI_DEVICE_TREE)|!cudaPriRun("tr '\\000' ' ' <$$system_quote($$CUDA_PRI_DEVICE_TREE)"): return()
    chips = $$cudaPriMatching($$cudaPriWords($$CUDA_PRI_OUTPUT), "^tegra\\d+$")
    return($$last(chips))
}

# The architectures of this machine's GPUs; failing that, CUDA_PRI_OUTPUT has what nvidia-smi said.
# Drivers before 510 cannot answer it, and toolkits before 11.6 lack the second program.
defineReplace(cudaPriGpuSms) {
    nvcc = $$1
    programs = $$cudaPriProgram(nvidia-smi) $$cudaPriProgram($$dirname(nvcc)/__nvcc_device_query)
    said =
    for(program, programs): exists($$program) {
        command = $$system_quote($$system_path($$program))
        contains(program, ".*/nvidia-smi[.ex]*"): command += --query-gpu=compute_cap --format=csv,noheader
        # A broken driver can keep either waiting for ever.
        equals(QMAKE_HOST.os, Linux): command = "timeout -s KILL 8 $$command || { [ \$? = 137 ] && echo 'no answer in 8 seconds'; false; }"
        cudaPriRun($$command):contains(CUDA_PRI_OUTPUT, "[\\d., ]+"): \
            return($$cudaPriWords($$cudaPriReplaced($$find(CUDA_PRI_OUTPUT, "^[\\d., ]+$"), "\\.", )))
        contains(program, ".*/nvidia-smi[.ex]*"): said = $$find(CUDA_PRI_OUTPUT, "^(?!No devices|.*Killed)")
        contains(said, "no answer.*"): break()
    }
    cudaPriSet(OUTPUT, $$said)
    return()
}
