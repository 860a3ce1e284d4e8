# What every stage uses: results, messages, commands, tables and paths.
# Functions start each local list empty, because a project's variable of that name is visible.
# qmake works out the value in "condition: return(value)" even when the condition is false, so a
# costly one goes elsewhere, and a test that a defineReplace calls ends with a return of its own.

CUDA_PRI_NEWLINE = $$escape_expand(\\n)
CUDA_PRI_EXE =
win32: CUDA_PRI_EXE = .exe

# cudaPriSet(NAME, values) publishes a stage's result as CUDA_PRI_NAME.
defineTest(cudaPriSet) {
    CUDA_PRI_$$1 = $$2
    export(CUDA_PRI_$$1)
    return(true)
}

# cudaPriAppend(VARIABLE, values) adds to one of the project's variables.
defineTest(cudaPriAppend) {
    $$1 += $$2
    export($$1)
    return(true)
}

# cudaPriFail(line, line, ...) stops qmake. Qt Creator closes a project that fails to parse, so
# there it shows the first failure as a warning and goes on without CUDA.
defineTest(cudaPriFail) {
    text = "cuda.pri: $$join(ARGS, $$CUDA_PRI_NEWLINE)"
    !qtc_run: error($$text)
    isEmpty(CUDA_PRI_FAILED): warning($$text)
    cudaPriSet(FAILED, true)
    cudaPriSet(NVCC, )
}

# Warns once, although debug_and_release reads the project three times.
defineTest(cudaPriWarn) {
    !build_pass: warning("cuda.pri: $$join(ARGS, $$CUDA_PRI_NEWLINE)")
}

# Tests whether a shell command succeeds, and leaves the lines it printed in CUDA_PRI_OUTPUT.
# $$system() cannot give the exit status before Qt 5.8, and Qt Creator may not run system().
defineTest(cudaPriRun) {
    endLine = echo
    equals(QMAKE_HOST.os, Windows): endLine = echo.
    output = $$system("($$1) 2>&1 && $$endLine && echo cudaPriSucceeded", lines)
    last = $$last(output)
    output -= cudaPriSucceeded
    cudaPriSet(OUTPUT, $$output)
    equals(last, cudaPriSucceeded): return(true)
    return(false)
}

# A table's rows are "PATTERN value value ...". Gives the values of the first row to match a key.
defineReplace(cudaPriLookUp) {
    for(row, $$1) {
        cells = $$split(row, " ")
        contains(2, "(?:$$first(cells))"): return($$section(row, " ", 1, -1))
    }
    return()
}

# qmake's list functions take the name of a variable, and $$list() splits values at spaces. These
# take values, and so can be nested.
defineReplace(cudaPriMatching) {
    return($$find(1, $$2))
}

defineReplace(cudaPriReplaced) {
    return($$replace(1, $$2, $$3))
}

defineReplace(cudaPriLast) {
    return($$last(1))
}

# Splits a list as people type it: by spaces, commas or semicolons.
defineReplace(cudaPriWords) {
    text = $$join(1, " ")
    text = $$replace(text, "[\\s,;]+", " ")
    return($$split(text, " "))
}

# Sorts by the number that each value starts with, smallest first. $$sorted() needs Qt 5.8.
defineReplace(cudaPriSorted) {
    sorted =
    for(value, 1) {
        number = $$replace(value, "\\D.*", )
        before =
        after =
        for(other, sorted) {
            otherNumber = $$replace(other, "\\D.*", )
            greaterThan(otherNumber, $$number): after += $$other
            else: before += $$other
        }
        sorted = $$before $$value $$after
    }
    return($$sorted)
}

# Turns entries of "version path" into paths, newest first. Equals keep their order.
defineReplace(cudaPriNewestFirst) {
    sorted = $$cudaPriSorted($$reverse(1))
    return($$cudaPriReplaced($$reverse(sorted), "^\\d+ ", ))
}

# Quotes each value for the shell that make starts.
defineReplace(cudaPriQuoted) {
    quoted =
    for(value, 1): quoted += $$shell_quote($$value)
    return($$quoted)
}

# The same for a path that Windows' own shell reads, and wants with backslashes.
defineReplace(cudaPriQuotedNative) {
    return($$shell_quote($$shell_path($$1)))
}

# The path that a setting holds. Unquoted spaces split a value, and ~ means nothing to qmake.
defineReplace(cudaPriPath) {
    path = $$join(1, " ")
    path = $$replace(path, "^~(?=/|$)", $$(HOME))
    return($$absolute_path($$path, $$_PRO_FILE_PWD_))
}

# cudaPriFiles(folder, name or wildcard). $$files() examines every file in the folder, even for a
# plain name, and in /usr/bin that takes as long as the rest of qmake.
defineReplace(cudaPriFiles) {
    found =
    contains(2, ".*\\*.*"): found = $$files($$1/$$2)
    else:exists($$1/$$2): found = $$1/$$2
    return($$found)
}

# The files on PATH that match a name or wildcard.
defineReplace(cudaPriOnPath) {
    path = $$getenv(PATH)
    dirs = $$split(path, $$QMAKE_DIRLIST_SEP)
    found =
    for(dir, dirs): found += $$cudaPriFiles($$absolute_path($$dir, $$OUT_PWD), $$1)
    return($$found)
}

# The program that a setting names, by path or on PATH; nothing if there is none.
defineReplace(cudaPriProgram) {
    isEmpty(1): return()
    name = $$join(1, " ")
    contains(name, ".*[/\\\\].*"): found = $$cudaPriPath($$name) $$cudaPriPath($$name$$CUDA_PRI_EXE)
    else: found = $$cudaPriOnPath($$name)
    win32: found += $$cudaPriOnPath($$name$$CUDA_PRI_EXE)
    for(file, found): exists($$file): return($$file)
    return()
}

# $$files() with a wildcard in any part of the path.
defineReplace(cudaPriGlob) {
    folders = $$dirname(1)
    contains(folders, ".*\\*.*"): folders = $$cudaPriGlob($$folders)
    found =
    for(folder, folders): found += $$cudaPriFiles($$folder, $$basename(1))
    return($$found)
}
