# Reads groups: files with flags, defines or architectures of their own. Files in no group form the
# group cudaPriProject, which adds nothing. Gives CUDA_PRI_GROUPS, _GROUP_ARCHS and _GROUP_FLAGS.

CUDA_PRI_GROUP_MEMBERS = files flags defines arch unity

# A group's option, and the project's that it displaces. nvcc would warn of these, or let the first win.
CUDA_PRI_RIVALS = \
    "-[DU]\\s?['\"]?(\\w+).*                                           -[DU]\\s?['\"]?\\1\\b.*" \
    "--?(maxrregcount|ftz|prec-div|prec-sqrt|fmad|default-stream)\\b.*  --?\\1\\b.*" \
    "--?use_fast_math                                                  --?(ftz|prec-div|prec-sqrt|fmad)\\b.*" \
    "-G|-lineinfo                                                      -G|-lineinfo"

CUDA_PRI_ARCH_OPTIONS = "^(-arch|-gencode|-code|--gpu-code)[ =].*"

defineTest(cudaPriReadGroups) {
    groups = $$cudaPriGroupsIn($$CUDA_FALLBACK_SOURCES)
    for(kind, CUDA_PRI_KINDS): groups += $$cudaPriGroupsIn($$cudaPriEntries($$kind))
    cudaPriSet(GROUPS, $$unique(groups))
    archs =
    for(group, CUDA_PRI_GROUPS): archs += $$cudaPriArchOfGroup($$group)
    cudaPriSet(GROUP_ARCHS, $$archs)
}

# One whose files are generated, or misspelt, is known by its other members.
defineReplace(cudaPriGroupsIn) {
    entries = $$1
    groups =
    for(entry, entries) {
        members =
        contains(entry, "\\w+"): members = $$cudaPriMembersOf($$entry)
        !isEmpty(members)|defined($${entry}.files, var): groups += $$entry
    }
    return($$groups)
}

defineReplace(cudaPriMembersOf) {
    prefix = "^$$re_escape($$1)\\."
    return($$cudaPriReplaced($$cudaPriMatching($$enumerate_vars(), $$prefix), $$prefix, ))
}

# Some entries of a source list, with each group's files in its place.
defineReplace(cudaPriUngrouped) {
    entries = $$1
    entries -= $$CUDA_PRI_GROUPS
    for(group, CUDA_PRI_GROUPS): contains(1, $$re_escape($$group)): entries += $$eval($${group}.files)
    return($$entries)
}

# As with NVCCFLAGS and CUDA_ARCH, one among the flags comes first.
defineReplace(cudaPriArchOfGroup) {
    group = $$1
    arch = $$cudaPriMatching($$cudaPriNvccOptions($$eval($${group}.flags)), $$CUDA_PRI_ARCH_OPTIONS)
    isEmpty(arch): arch = $$eval($${group}.arch)
    return($$cudaPriExpanded($$arch))
}

# As -D options, each macro once.
defineReplace(cudaPriDefinesOfGroup) {
    defines = $$cudaPriShellWords($$eval($${1}.defines))
    return($$cudaPriLastOfEach($$replace(defines, "^(-D)?(?=.)", -D), "-D['\"]?(\\w+).*"))
}

# Puts a group's settings on top of the project's, which have just been read.
defineTest(cudaPriApplyGroup) {
    group = $$1
    flags = $$cudaPriNvccOptions($$eval($${group}.flags))
    defines = $$cudaPriDefinesOfGroup($$group)
    cudaPriSet(GROUP, $$group)
    cudaPriSet(GROUP_FLAGS, $$flags)

    arch = $$cudaPriArchOfGroup($$group)
    setting = $${group}.arch
    contains(flags, $$CUDA_PRI_ARCH_OPTIONS): setting = $${group}.flags
    flags = $$cudaPriWithoutRivals($$CUDA_PRI_NVCCFLAGS, $$flags $$defines) $$flags
    !isEmpty(arch) {
        flags -= $$find(flags, $$CUDA_PRI_ARCH_OPTIONS)
        cudaPriWant(arch, $$setting, $$arch)
    }
    cudaPriSet(NVCCFLAGS, $$flags)
    cudaPriSet(CXXFLAGS, $$cudaPriWithoutRivals($$CUDA_PRI_CXXFLAGS, $$CUDA_PRI_GROUP_FLAGS $$defines) $$defines)
}

defineReplace(cudaPriWithoutRivals) {
    options = $$1
    winners = $$2
    for(row, CUDA_PRI_RIVALS) {
        pattern = "^(?:$$section(row, " ", 0, 0))$"
        rivals = $$cudaPriReplaced($$find(winners, $$pattern), $$pattern, $$section(row, " ", -1))
        for(rival, rivals): options -= $$find(options, "^(?:$$rival)$")
    }
    return($$options)
}

# The setting that an option came from, for messages.
defineReplace(cudaPriHolderOf) {
    option = $$1
    contains(CUDA_PRI_GROUP_FLAGS, "$$re_escape($$option)( .*)?"): return($${CUDA_PRI_GROUP}.flags)
    return(NVCCFLAGS)
}
