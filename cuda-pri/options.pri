# Reads command-line text: a compiler's flags, or nvcc's.

# nvcc's long and short names for the options that cuda.pri reads: those with a value, and the rest.
CUDA_PRI_VALUE_OPTIONS = "--gpu-architecture -arch" "--generate-code -gencode" "--compiler-bindir -ccbin" "--std -std" \
    "--optimize -O" "--relocatable-device-code -rdc" "--x -x" "--cudart -cudart" "--default-stream -default-stream"
CUDA_PRI_SWITCHES = "--debug -g" "--device-debug -G" "--generate-line-info -lineinfo" "--dlink-time-opt -dlto" \
    "--device-c -dc" "--device-link -dlink" "--compile -c"

# Splits text where a shell would. Quotes, escapes and substitutions stay as they are written.
defineReplace(cudaPriShellWords) {
    text = $$join(1, " ")
    piece = "'[^']*'" "\"(?:\\\\.|[^\"\\\\])*\"" "`[^`]*`" "\\$\\([^)]*\\)" "\\\\." "[^\\s'\"`\\\\]"
    text = $$replace(text, "\\s*((?:$$join(piece, |))+)\\s*", \\1$$CUDA_PRI_NEWLINE)
    return($$cudaPriMatching($$split(text, $$CUDA_PRI_NEWLINE), "\\S"))
}

# Splits text into options, each with its value, so that "-Xptxas -O3" is never taken for -O3.
defineReplace(cudaPriOptions) {
    words = $$cudaPriShellWords($$1)
    options =
    option =
    for(word, words) {
        contains(option, "-X\\w+|--[a-z]+-options"): option = "$$option $$word"
        else:contains(option, "-[^ =]+"):contains(word, "[^-`$@].*"): option = "$$option $$word"
        else {
            options += $$option
            option = $$word
        }
    }
    return($$options $$option)
}

# The same for nvcc's. Those in the tables above come as "-short value".
defineReplace(cudaPriNvccOptions) {
    text = $$join(1, " ", " ", " ")
    isEmpty(text): return()
    for(row, CUDA_PRI_VALUE_OPTIONS): text = $$replace(text, " ($$replace(row, " ", |)) +(?=[$`])", " \\1=")
    options = $$cudaPriReplaced($$cudaPriOptions($$text), "^-O(\\d)$", "-O \\1")
    rows = $$CUDA_PRI_VALUE_OPTIONS $$CUDA_PRI_SWITCHES
    for(row, rows) {
        options = $$replace(options, "^(?:$$replace(row, " ", |))[ =](?!`)", "$$section(row, " ", 1) ")
        options = $$replace(options, "^$$section(row, " ", 0, 0)$", $$section(row, " ", 1))
    }
    return($$options)
}

# The last value of one of those options, without quotes.
defineReplace(cudaPriValueOf) {
    options = $$1
    name = $$2
    options = $$find(options, "^$$name ")
    return($$cudaPriUnquoted($$cudaPriReplaced($$last(options), "^$$name ", )))
}

defineReplace(cudaPriUnquoted) {
    words = $$1
    return($$replace(words, "['\"]|\\\\(?= )", ))
}

# Of the options that match a pattern with the same first capture, only the last counts.
defineReplace(cudaPriLastOfEach) {
    options = $$reverse(1)
    pattern = $$2
    kept =
    for(option, options) {
        key = cudaPriSeen.$$replace(option, "^$$pattern$", \\1)
        !contains(option, $$pattern)|isEmpty($$key): kept += $$option
        $$key = true
    }
    return($$reverse(kept))
}

# make removes the backslash before a hash from a variable such as DEFINES, but not from a command.
defineReplace(cudaPriForCommand) {
    words = $$1
    return($$replace(words, "\\\\$$LITERAL_HASH", $$LITERAL_HASH))
}
