# Names the mistakes in a project's files that would otherwise show as an undefined reference or an
# error at <<<. Changes nothing.

defineTest(cudaPriCheckSources) {
    kind = $$1
    for(group, CUDA_PRI_GROUPS.$$kind): cudaPriCheckFilesExist($$cudaPriListOf($$kind, $$group), $$eval(CUDA_PRI_SOURCES.$${kind}.$$group))
    sources = $$eval(CUDA_PRI_SOURCES.$$kind)
    built = $$find(sources, "\\.($$join(CUDA_PRI_KINDS, |))$")
    !isEmpty(built): cudaPriFail("$$cudaPriLookUp(CUDA_PRI_LISTS, $$kind) has $$basename(built), which is a module and not CUDA source." \
                                 "List it in DISTFILES or RESOURCES instead.")
    stems = $$lower($$join($$list($$cudaPriReplaced($$basename(sources), "\\.[^.]*$| ", )), /))
    stems = $$split(stems, /)
    distinct = $$unique(stems)
    !equals(kind, object):!count(distinct, $$size(stems)): \
        cudaPriFail("two files in $$cudaPriLookUp(CUDA_PRI_LISTS, $$kind) have one name, and so one .$$kind file: $$sources" "Rename one.")
}

defineTest(cudaPriCheckFilesExist) {
    list = $$1
    sources = $$2
    wildcards = $$find($$list, "[*?]")
    for(wildcard, wildcards) {
        found = $$cudaPriFindFiles($$wildcard)
        isEmpty(found): cudaPriWarn("$$list has $$wildcard, which matches no file in $${_PRO_FILE_PWD_}.")
    }

    generated =
    for(name, QMAKE_EXTRA_TARGETS) {
        target = $$eval($${name}.target) $$name
        generated += $$absolute_path($$first(target), $$OUT_PWD)
    }
    for(rule, QMAKE_EXTRA_COMPILERS): contains($${rule}.output, ".*\\.cu"): return(true)
    for(source, sources): !exists($$source):!contains(generated, $$re_escape($$source)): \
        cudaPriFail("$$list has $$relative_path($$source, $$OUT_PWD), which is not in $$_PRO_FILE_PWD_ or along VPATH." \
                    "Correct the name. In a .pri file, start it with \$\$PWD/.")
}

defineTest(cudaPriCheckIncludedAndUnlisted) {
    hosts = $$cudaPriFindFiles($$CUDA_PRI_HOST_SOURCES)
    headers = $$cudaPriFindFiles($$HEADERS)
    files = $$hosts $$headers
    explained =
    for(rule, QMAKE_EXTRA_COMPILERS): explained += $$basename(CUDA_PRI_FILES_OF.$$rule)
    for(file, files) {
        includes = $$cudaPriIncludedCuFiles($$file)
        isEmpty(includes): next()
        # A header matters only if host code includes it.
        host = $$file
        contains(headers, $$re_escape($$file)): host = $$cudaPriIncluder($$basename(file), $$hosts)
        !isEmpty(host): for(include, includes) {
            name = $$section(include, " ", 1, -1)
            explained += $$basename(name)
            cudaPriWarn("$$file:$$section(include, " ", 0, 0): $$name is included in host code, whose compiler does not know CUDA." \
                        "Remove the include, declare its functions in a header, and write:  CUDA_SOURCES += $$name" \
                        "Or compile the whole file as CUDA:  move $$basename(host) from SOURCES to CUDA_SOURCES.")
        }
    }

    # Qt Creator's "Add Existing Files" puts a .cu in DISTFILES, where nothing compiles it.
    lists = OTHER_FILES DISTFILES
    for(list, lists) {
        files = $$cudaPriFindFiles($$find($$list, "\\.[cC][uU]$"))
        files -= $$CUDA_PRI_SOURCES
        for(file, files) {
            name = $$basename(file)
            contains(explained, $$re_escape($$name)): next()
            explained += $$name
            includer = $$cudaPriIncluder($$name, $$CUDA_PRI_SOURCES $$files $$headers $$cudaPriFindFiles($$find($$list, "\\.(cuh|h|hpp)$")))
            fixes = "Write:  CUDA_SOURCES += $$relative_path($$file, $$_PRO_FILE_PWD_)"
            equals(list, DISTFILES): fixes += "Or, to compile each .cu that Qt Creator adds:  CONFIG += cuda_distfiles"
            isEmpty(includer): cudaPriWarn("$$name is in $$list, where nothing compiles it." $$fixes)
        }
    }
}

# Gives "line name" for each .cu that a file includes, outside comments and conditions on nvcc.
defineReplace(cudaPriIncludedCuFiles) {
    file = $$cudaPriIncluder(.cu, $$1)
    isEmpty(file): return()
    directive = "\\s*$$LITERAL_HASH\\s*"
    # qmake drops empty values, so each line is given a space.
    lines = $$cudaPriReplaced($$cat($$file, blob), "\\r?\\n", " $$CUDA_PRI_NEWLINE")
    lines = $$split(lines, $$CUDA_PRI_NEWLINE)
    found =
    counted =
    conditions =
    comment =
    for(line, lines) {
        counted += x
        line = $$cudaPriReplaced($$comment$$line, "/\\*([^*]|\\*+[^*/])*\\*+/|//.*", )
        comment =
        contains(line, ".*/\\*.*"): comment = "/* "

        # conditions has a letter for each open #if: n where the host compiler may not enter.
        contains(line, "$${directive}if.*(__CUDACC__|__NVCC__|__CUDA_ARCH__).*|$${directive}if\\s+0\\s*"): conditions = n$$conditions
        else:contains(line, "$${directive}if.*"): conditions = y$$conditions
        else:contains(line, "$${directive}endif.*"): conditions = $$replace(conditions, "^.", )
        else:contains(line, "$${directive}include\\s*[\"<].*\\.cu[\">].*"):!contains(conditions, ".*n.*"): \
            found += "$$size(counted) $$replace(line, "^[^\"<]*[\"<]([^\">]*).*", \\1)"
    }
    return($$found)
}

# The first of some files to hold the end of an included name. It is a plain search, fast enough
# for every file of a large project.
defineReplace(cudaPriIncluder) {
    name = $$1
    files = $$2
    for(file, files) {
        text = "[$$cat($$file, blob)]"
        pieces = $$split(text, "$$name\"") $$split(text, "$$name>")
        !count(pieces, 2): return($$file)
    }
    return()
}
