# Settles which files are compiled as CUDA: each once, by its full path.
# Gives CUDA_PRI_SOURCES.kind.group, _SOURCES.kind and _SOURCES (all of those), _GROUPS.kind,
# _HOST_SOURCES, _OLD_RULES and _FILES_OF.rule.

# What a source can be built to, and the list that asks for it.
CUDA_PRI_KINDS = object ptx cubin fatbin optixir
CUDA_PRI_LISTS = "object CUDA_SOURCES" "ptx CUDA_PTX_SOURCES" "cubin CUDA_CUBIN_SOURCES" "fatbin CUDA_FATBIN_SOURCES" \
    "optixir CUDA_OPTIXIR_SOURCES"

defineTest(cudaPriReadSources) {
    for(kind, CUDA_PRI_KINDS): cudaPriReadList($$kind)
    cudaPriReadHostSources()
    cudaPriReadRules()
}

defineReplace(cudaPriEntries) {
    return($$eval($$cudaPriLookUp(CUDA_PRI_LISTS, $$1)))
}

# A group takes its files out of the plain list, which may have them by a wildcard.
defineTest(cudaPriReadList) {
    kind = $$1
    names = $$cudaPriEntries($$kind)
    groups =
    grouped =
    for(group, CUDA_PRI_GROUPS): contains(names, $$re_escape($$group)) {
        groups += $$group
        cudaPriSet(SOURCES.$${kind}.$$group, $$cudaPriFindFiles($$eval($${group}.files)))
        grouped += $$eval(CUDA_PRI_SOURCES.$${kind}.$$group)
    }
    names -= $$groups
    equals(kind, object): names += $$find(SOURCES, "\\.[cC][uU]$")
    files = $$cudaPriFindFiles($$names)
    equals(kind, object):cuda_distfiles: files *= $$cudaPriUnlistedDistFiles()
    files -= $$grouped
    cudaPriSet(GROUPS.$$kind, cudaPriProject $$groups)
    cudaPriSet(SOURCES.$${kind}.cudaPriProject, $$files)
    cudaPriSet(SOURCES.$$kind, $$files $$grouped)
    cudaPriAppend(CUDA_PRI_SOURCES, $$files $$grouped)
}

# Qt Creator adds every .cu to DISTFILES, even one that is to be a module.
defineReplace(cudaPriUnlistedDistFiles) {
    files = $$cudaPriFindFiles($$find(DISTFILES, "\\.[cC][uU]$"))
    for(kind, CUDA_PRI_KINDS): files -= $$cudaPriFindFiles($$cudaPriUngrouped($$cudaPriEntries($$kind)))
    return($$files)
}

# The variable in which a project lists one group's sources of some kind.
defineReplace(cudaPriListOf) {
    kind = $$1
    group = $$2
    !equals(group, cudaPriProject): return($${group}.files)
    return($$cudaPriLookUp(CUDA_PRI_LISTS, $$kind))
}

# Finds files as qmake finds SOURCES: beside the project, along VPATH, and by wildcard.
# One that is nowhere is taken to be generated, in the build folder.
defineReplace(cudaPriFindFiles) {
    names = $$1
    bases = $$_PRO_FILE_PWD_
    for(dir, VPATH): bases += $$absolute_path($$dir, $$_PRO_FILE_PWD_)
    paths =
    for(name, names) {
        found =
        for(base, bases) {
            path = $$absolute_path($$name, $$base)
            contains(name, ".*[*?][^/]*"): found = $$files($$path)
            else:exists($$path): found = $$path
            !isEmpty(found): break()
        }
        isEmpty(found):!contains(name, ".*[*?].*"): found = $$absolute_path($$name, $$OUT_PWD)
        paths += $$found
    }
    return($$unique(paths))
}

# A .cpp that is in CUDA_SOURCES too is the C++ compiler's only in a build without CUDA.
defineTest(cudaPriReadHostSources) {
    names = $$find(SOURCES, "^(?!.*\\.[cC][uU]$)")
    shared = $$find(CUDA_PRI_SOURCES.object, "\\.(c|cc|cpp|cxx)$")
    !isEmpty(shared): for(name, names) {
        paths = $$cudaPriFindFiles($$name)
        others = $$paths
        others -= $$shared
        count(others, $$size(paths)): next()
        names -= $$name
        names += $$others
    }
    cudaPriSet(HOST_SOURCES, $$names)
}

# Finds the hand-written rules that make objects of CUDA files, and the files that only they have.
defineTest(cudaPriReadRules) {
    for(rule, QMAKE_EXTRA_COMPILERS) {
        makesObjects = $$find($${rule}.output, "(\\.(o|obj)|QMAKE_EXT_OBJ\\W*)$")
        runsNvcc = $$find($${rule}.commands, "nvcc|NVCC|-dlink")
        isEmpty(runsNvcc):if(isEmpty(makesObjects)|!contains($${rule}.input, CUDA_SOURCES)): next()
        files =
        for(variable, $${rule}.input): files += $$cudaPriFindFiles($$cudaPriUngrouped($$eval($$variable)))
        files -= $$CUDA_PRI_SOURCES
        cudaPriSet(FILES_OF.$$rule, $$files)
        !isEmpty(makesObjects): cudaPriAppend(CUDA_PRI_OLD_RULES, $$rule)
    }
}
