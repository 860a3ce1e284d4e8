# Names the mistakes that would otherwise show as an undefined reference or an error at <<<.

defineTest(cudaPriCheckProject) {
    for(list, CUDA_PRI_SOURCE_LISTS): cudaPriCheckSourcesExist($$list)
    sources = $$cudaPriAllSources()
    cudaPriCheckCompilers()
    cudaPriRetireOldRules($$sources)
    build_pass: return(true)
    cudaPriCheckHostIncludes()
    cudaPriCheckUncompiled($$sources)
}

defineTest(cudaPriCheckSourcesExist) {
    # nvcc hands a file's name to a shell without protecting these.
    unsafe = $$basename($$1)
    unsafe = $$find(unsafe, "[`$\"]")
    !isEmpty(unsafe): cudaPriFail("nvcc cannot compile $$first(unsafe): its name has one of ` $ \"." "Rename the file.")

    for(source, $$1) {
        exists($$source): next()
        generated =
        for(name, QMAKE_EXTRA_TARGETS) {
            target = $$eval($${name}.target) $$name
            equals(source, $$absolute_path($$first(target), $$OUT_PWD)): generated = true
        }
        for(rule, QMAKE_EXTRA_COMPILERS): contains($${rule}.output, ".*\\.cu"): generated = true
        isEmpty(generated): \
            cudaPriFail("$$1 has $$relative_path($$source, $$OUT_PWD), which is not in $$_PRO_FILE_PWD_ or along VPATH." \
                        "Correct the name. In a .pri file, start it with \$\$PWD/.")
    }
}

defineTest(cudaPriCheckCompilers) {
    tools = QMAKE_CC QMAKE_CXX QMAKE_LINK QMAKE_LINK_SHLIB QMAKE_LINK_C
    for(tool, tools) {
        contains($$tool, "(.*[/\\\\ ])?nvcc(\\.exe)?( .*)?"): \
            cudaPriFail("$$tool = $$eval($$tool), but nvcc is to compile CUDA_SOURCES alone, and the C++ compiler links." \
                        "Remove the line that sets $${tool}.")
    }
}

# A hand-written rule that also compiles our sources is switched off, or two rules would make one
# object. One that compiles other files is only named.
defineTest(cudaPriRetireOldRules) {
    rules = $$QMAKE_EXTRA_COMPILERS
    rules -= cudaPri
    for(rule, rules) {
        inputs =
        for(variable, $${rule}.input): inputs += $$eval($$variable)
        makesObjects = $$find($${rule}.output, "(\\.(o|obj)|QMAKE_EXT_OBJ\\W*)$")
        runsNvcc = $$find($${rule}.commands, "nvcc|NVCC|-dlink")
        isEmpty(runsNvcc):if(isEmpty(makesObjects)|!contains($${rule}.input, CUDA_SOURCES)): next()

        inputs = $$cudaPriResolved($$inputs)
        others = $$inputs
        others -= $$1
        cudaPriAppend(CUDA_PRI_ACCOUNTED_FOR, $$others)
        isEmpty(makesObjects): next()

        fix = "Delete the lines that start with \"$${rule}.\", and take $$rule out of QMAKE_EXTRA_COMPILERS."
        isEmpty(others) {
            cudaPriWarn("the hand-written rule \"$$rule\" does what cuda.pri does, and is ignored." $$fix)
            QMAKE_EXTRA_COMPILERS -= $$rule
            export(QMAKE_EXTRA_COMPILERS)
        } else {
            cudaPriWarn("the hand-written rule \"$$rule\" still compiles $$basename(others). List them in CUDA_SOURCES." $$fix)
        }
    }
}

defineTest(cudaPriCheckHostIncludes) {
    hosts = $$cudaPriResolved($$SOURCES)
    hosts -= $$CUDA_SOURCES
    headers = $$cudaPriResolved($$HEADERS)
    files = $$hosts $$headers
    for(file, files) {
        includes = $$cudaPriIncludedCuFiles($$file)
        isEmpty(includes): next()
        # A header matters only if host code includes it.
        host = $$file
        contains(headers, $$re_escape($$file)): host = $$cudaPriIncluder($$basename(file), $$hosts)
        isEmpty(host): next()
        for(include, includes) {
            name = $$section(include, " ", 1, -1)
            cudaPriAppend(CUDA_PRI_ACCOUNTED_FOR, $$name)
            cudaPriWarn("$$file:$$section(include, " ", 0, 0): $$name is included in host code, whose compiler does not know CUDA." \
                        "Remove the include, declare its functions in a header, and write:  CUDA_SOURCES += $$name" \
                        "Or compile the whole file as CUDA:  move $$basename(host) from SOURCES to CUDA_SOURCES.")
        }
    }
}

# Gives "line name" for each .cu that a file includes, outside comments and conditions on nvcc.
defineReplace(cudaPriIncludedCuFiles) {
    !cudaPriMentions($$1, ".cu\""):!cudaPriMentions($$1, ".cu>"): return()
    directive = "\\s*$$LITERAL_HASH\\s*"
    # qmake drops empty values, so each line is given a space.
    lines = $$cudaPriReplaced($$cat($$1, blob), "\\r?\\n", " $$CUDA_PRI_NEWLINE")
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

# cudaPriMentions(file, text) is a plain search, fast enough for every file of a large project.
defineTest(cudaPriMentions) {
    text = "[$$cat($$1, blob)]"
    pieces = $$split(text, $$2)
    count(pieces, 1): return(false)
    return(true)
}

# cudaPriIncluder(name, files) gives the first of the files that includes it.
defineReplace(cudaPriIncluder) {
    for(file, 2): cudaPriMentions($$file, "$$1\"")|cudaPriMentions($$file, "$$1>"): return($$file)
    return()
}

# Qt Creator's "Add Existing Files" puts a .cu in DISTFILES, where nothing compiles it.
defineTest(cudaPriCheckUncompiled) {
    lists = OTHER_FILES DISTFILES
    for(list, lists) {
        files = $$cudaPriResolved($$find($$list, "\\.[cC][uU]$"))
        files -= $$1
        isEmpty(files): next()
        includers = $$1 $$files $$cudaPriResolved($$HEADERS $$find($$list, "\\.(cuh|h|hpp)$"))
        for(file, files) {
            name = $$basename(file)
            contains(CUDA_PRI_ACCOUNTED_FOR, "(.*/)?$$re_escape($$name)"): next()
            includer = $$cudaPriIncluder($$name, $$includers)
            !isEmpty(includer): next()
            cudaPriAppend(CUDA_PRI_ACCOUNTED_FOR, $$name)
            cudaPriWarn("$$name is in $$list, where nothing compiles it." \
                        "Write:  CUDA_SOURCES += $$relative_path($$file, $$_PRO_FILE_PWD_)")
        }
    }
}
