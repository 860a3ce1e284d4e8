# Tells make of the inputs that qmake does not know: headers, generated files and archives.

# An output's lines for GNU make. Before its first compile there is no list of its headers, so
# generated ones come first, unless they are made from this very output.
defineReplace(cudaPriDependOnInputs) {
    output = $$cudaPriMakePath($$1)
    records = $$cudaPriMakePath($$2 $$CUDA_PRI_UNSEEN_RECORD)
    generators = $$CUDA_PRI_GENERATORS
    generators -= $$eval(CUDA_PRI_MADE_FROM.$$basename(1)) $$eval(CUDA_PRI_MADE_FROM.$$cudaPriModuleName($$1))
    return("$$output: $$records $$CUDA_PRI_FOLLOWED | $$generators" $$cudaPriStepLines($$output, $${output}.cuda.d) \
           "CUDA_PRI_OUTPUTS += $$output $${output}.cuda.d")
}

# Gives CUDA_PRI_GENERATORS, the targets that make headers: uic's, moc's and the project's own.
defineTest(cudaPriFindGenerators) {
    header = ".*\\.(h|hh|hpp|hxx|cuh|inc|inl|moc)"
    rules = $$QMAKE_EXTRA_COMPILERS $$QMAKE_EXTRA_TARGETS
    files =
    for(rule, rules): files += $$eval($${rule}.target)
    for(rule, rules) {
        file = $$eval($${rule}.target)
        target = $$cudaPriMakePath($$file)
        # To make, a file's full path and its relative one are two targets.
        contains(file, "$$header|.*\\.cu"):!contains(files, $$re_escape($$cudaPriRelative($$file))): \
            cudaPriAddMakeLines("$$cudaPriMakePath($$cudaPriRelative($$file)): $$target ;")
        contains($${rule}.output, $$header): target = compiler_$${rule}_make_all
        else:!contains(file, $$header): next()
        isEmpty($${rule}.commands): next()
        cudaPriAppend(CUDA_PRI_GENERATORS, $$target)
        needs = $$eval($${rule}.depends)
        for(input, $${rule}.input): needs += $$eval($$input)
        needs = $$cudaPriMatching($$basename(needs), "\\.(o|$$join(CUDA_PRI_KINDS, |))$")
        for(need, needs): cudaPriAppend(CUDA_PRI_MADE_FROM.$$need, $$target)
    }
}

# An archive that was not built when qmake ran may be in any of the folders.
defineReplace(cudaPriDependOnArchives) {
    output = $$1
    libraries = $$2
    archives = $$cudaPriMatching($$cudaPriRelative($$libraries) $$PRE_TARGETDEPS, "^[^-].*\\.(a|lib)$")
    target = $$cudaPriMakePath($$output)
    lines = "$$target: $$cudaPriMakePath($$archives)"
    folders = $$cudaPriRelative($$cudaPriReplaced($$find(libraries, ^-L), ^-L, ))
    names = $$cudaPriReplaced($$find(libraries, "^-l[\\w.+-]+$"), ^-l, )
    for(folder, folders): for(name, names) {
        file = $$folder/$$cudaPriArchiveName($$name)
        msvc: lines += "!IF EXIST($$cudaPriMakePath($$file))" "$$target: $$cudaPriMakePath($$file)" !ENDIF
        else: lines += "$$target: $(if $(wildcard $$cudaPriPattern($$file)),$$cudaPriPattern($$file))"
    }
    return($$lines)
}
