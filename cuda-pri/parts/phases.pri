# Has scripts/phases.sh run nvcc's phases side by side, and skip those whose input is unchanged.
#
# Results, for make cuda-info:
#     CUDA_PRI_PHASES.why     whether the compiles use the script
#     CUDA_PRI_PHASES.notes   a wildcard for the files in which the script says why it left a compile to nvcc

CUDA_PRI_HOOK.rules += cudaPriAddPhases
CUDA_PRI_BACKEND.nvcc.phases = cudaPriUsePhases

# The options that ask nvcc itself to schedule, keep, list or time its phases.
CUDA_PRI_PHASES.nvccOnly = "^--?(t[ =]?\\d|threads|keep|save-temps|clean|objtemp|objdir|time|dryrun|v$|verbose)"

defineTest(cudaPriAddPhases) {
    folder = $$cudaPriShellPaths($$cudaPriProjectPath(phases))
    # The folder may be from a time when the project had other settings.
    linux: cudaPriAddMakeLines("clean: cudaPriRemovePhases" ".PHONY: cudaPriRemovePhases" \
                               "cudaPriRemovePhases:$$CUDA_PRI_NEXT_COMMAND@rm -rf $$folder")
    cudaPriOn(): cudaPriCallBackend(phases, $$folder)
}

defineTest(cudaPriUsePhases) {
    whys =
    script =
    for(group, CUDA_PRI_GROUPS) {
        reason = $$cudaPriReasonForPlainNvcc($$group)
        whys += $$cudaPriEach($$reason, "plain nvcc runs them, because \\1")
        !isEmpty(reason): next()
        whys += "cuda.pri runs them side by side, and skips those whose input is unchanged"
        cudaPriSet(CUDA_PRI_PHASES.notes, $$1/*/plain)
        isEmpty(script): \
            script = $$cudaPriScript(phases.sh phases_plan.awk phases_jobs.sh phases_host.sh phases_lanes.sh)
        # The other kinds of module have one architecture and no host code, so their phases must run in turn.
        cudaPriSet($${group}.driver.object, $$script)
        cudaPriSet($${group}.driver.fatbin, $$script)
    }
    cudaPriSet(CUDA_PRI_PHASES.why, $$unique(whys))
}

defineReplace(cudaPriReasonForPlainNvcc) {
    options = $$eval($${1}.nvccflags) $$eval($${1}.implicitFlags)
    options = $$find(options, $$CUDA_PRI_PHASES.nvccOnly)
    cuda_no_phases: return("CONFIG has cuda_no_phases")
    !linux|!equals(QMAKE_HOST.os, Linux): return("this is not Linux")
    cudaPriIsOlder($$CUDA_PRI_TOOLKIT.version, 11.2): return("the toolkit is older than CUDA 11.2")
    !isEmpty(CUDA_PRI_WANTED.launcher): return("$$first(CUDA_PRI_WANTED.launcher) starts nvcc")
    !isEmpty(options): return("nvcc has the option $$first(options)")
    return()
}
