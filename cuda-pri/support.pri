# What every stage uses: results, messages, tables and lists.
# Functions start each local list empty, because a project's variable of that name is visible.
# qmake works out the value in "condition: return(value)" even when the condition is false, so a
# costly one goes elsewhere, and a test that a defineReplace calls ends with a return of its own.

CUDA_PRI_NEWLINE = $$escape_expand(\\n)
CUDA_PRI_NEXT_COMMAND = $$escape_expand(\\n\\t)

# Publishes a stage's result as CUDA_PRI_name.
defineTest(cudaPriSet) {
    name = CUDA_PRI_$$1
    $$name = $$2
    export($$name)
    return(true)
}

defineTest(cudaPriAppend) {
    variable = $$1
    $$variable += $$2
    export($$variable)
    return(true)
}

# Each stage asks afresh, because in Qt Creator a failure switches CUDA off instead of stopping.
defineTest(cudaPriOn) {
    isEmpty(CUDA_PRI_NVCC): return(false)
    return(true)
}

# Stops qmake. Qt Creator closes a project that fails to parse, so there it shows the first failure
# as a warning and goes on without CUDA.
defineTest(cudaPriFail) {
    lines = $$ARGS
    unset = $$cudaPriMatching($$first(lines), "\\$[({]\\w+[)}]")
    lines += $$replace(unset, ".*\\$[({](\\w+)[)}].*", "qmake cannot see make's \$(\\1). Set it in the environment, and write \$\$(\\1).")
    cudaPriStopIfFailed()
    qtc_run:isEmpty(CUDA_PRI_FAILED): warning($$cudaPriAsMessage($$lines))
    cudaPriSet(FAILED, true)
    cudaPriSet(NVCC, )
    !qtc_run: error($$cudaPriAsMessage($$lines))
    return(true)
}

# Warns once, although debug_and_release reads the project three times, and each group has its turn.
defineTest(cudaPriWarn) {
    lines = $$ARGS
    !build_pass:!contains(CUDA_PRI_WARNED, $$re_escape($$first(lines))): warning($$cudaPriAsMessage($$lines))
    cudaPriAppend(CUDA_PRI_WARNED, $$first(lines))
}

# A table's rows are "PATTERN value ...". Gives the values of the first row to match a key.
defineReplace(cudaPriLookUp) {
    table = $$1
    key = $$2
    for(row, $$table): contains(key, "(?:$$section(row, " ", 0, 0))"): return($$replace(row, "^\\S+ *", ))
    return()
}

# $$find() and $$replace() take the name of a variable. These take values, and so can be nested.
defineReplace(cudaPriMatching) {
    values = $$1
    return($$find(values, $$2))
}

defineReplace(cudaPriReplaced) {
    values = $$1
    return($$replace(values, $$2, $$3))
}

# Splits a list as people type it: by spaces, commas or semicolons.
defineReplace(cudaPriWords) {
    text = $$replace(1, "[\\s,;]+", " ")
    return($$split(text, " "))
}

# Sorts by the number that each value starts with, smallest first. $$sorted() needs Qt 5.8.
defineReplace(cudaPriSorted) {
    values = $$1
    sorted =
    for(value, values) {
        before =
        for(other, sorted) {
            number = $$replace(other, "\\D.*", )
            !greaterThan(number, $$replace(value, "\\D.*", )): before += $$other
        }
        sorted -= $$before
        sorted = $$before $$value $$sorted
    }
    return($$sorted)
}

# Turns entries of "version path" into paths, newest first. Equals keep their order.
defineReplace(cudaPriNewestFirst) {
    entries = $$cudaPriSorted($$reverse(1))
    return($$cudaPriReplaced($$reverse(entries), "^\\d+ ", ))
}

# 10.2 gives 1002, for comparing.
defineReplace(cudaPriVersionNumber) {
    parts = $$split(1, .) 0 0
    return($$first(parts)$$format_number($$member(parts, 1), width=2 zeropad))
}

defineTest(cudaPriIsOlder) {
    number = $$cudaPriVersionNumber($$1)
    lessThan(number, $$cudaPriVersionNumber($$2)): return(true)
    return(false)
}

# The path that a setting holds. Unquoted spaces split a value, and ~ means nothing to qmake.
defineReplace(cudaPriPath) {
    path = $$join(1, " ")
    return($$absolute_path($$replace(path, "^~(?=/|$)", $$(HOME)), $$_PRO_FILE_PWD_))
}

# The lines of a file in cuda-pri, which the one-file edition holds in a variable.
defineReplace(cudaPriLinesOf) {
    name = $$1
    lines = $$eval(CUDA_PRI_INLINED.$$name)
    isEmpty(lines): lines = $$cat($$CUDA_PRI_DIR/$$name, lines)
    return($$replace(lines, "\\r", ))
}
