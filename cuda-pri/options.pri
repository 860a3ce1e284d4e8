# Reads command-line text: the project's compiler flags, and NVCCFLAGS and its kin.

# nvcc's long names for the options that cuda.pri also sets.
CUDA_PRI_SHORT_NAMES = \
    "--gpu-architecture         -arch" \
    "--generate-code            -gencode" \
    "--compiler-bindir          -ccbin" \
    "--std                      -std" \
    "--optimize                 -O" \
    "--debug                    -g" \
    "--device-debug             -G" \
    "--generate-line-info       -lineinfo" \
    "--relocatable-device-code  -rdc" \
    "--dlink-time-opt           -dlto" \
    "--device-c                 -dc" \
    "--compile                  -c" \
    "--x                        -x"

# Splits text where a shell would. Quotes, escapes and substitutions stay as they are written.
defineReplace(cudaPriShellWords) {
    piece = "'[^']*'" "\"(?:\\\\.|[^\"\\\\])*\"" "`[^`]*`" "\\$\\([^)]*\\)" "\\\\." "[^\\s'\"`\\\\]"
    text = $$join(1, " ")
    text = $$replace(text, "\\s*((?:$$join(piece, |))+)\\s*", \\1$$CUDA_PRI_NEWLINE)
    words = $$split(text, $$CUDA_PRI_NEWLINE)
    return($$find(words, "\\S"))
}

# Splits text into options, each with its value, so that "-Xptxas -O3" is never taken for -O3.
defineReplace(cudaPriOptions) {
    words = $$cudaPriShellWords($$1)
    options =
    option =
    for(word, words) {
        contains(option, "-X\\w+|--[a-z]+-options")|if(contains(option, "-[^ =]+"):contains(word, "[^-`$@].*")) {
            option = "$$option $$word"
        } else {
            options += $$option
            option = $$word
        }
    }
    return($$options $$option)
}

# The project's own nvcc options, each once. Those in the table above come as "-short value".
defineReplace(cudaPriUserOptions) {
    flags = $$NVCCFLAGS $$NVCC_OPTIONS
    CONFIG(debug, debug|release): flags += $$NVCCFLAGS_DEBUG
    else: flags += $$NVCCFLAGS_RELEASE
    options = $$cudaPriShortened($$cudaPriOptions($$flags))
    # The last of a repeated option is the one that counts.
    options = $$reverse(options)
    options = $$unique(options)
    return($$reverse(options))
}

defineReplace(cudaPriShortened) {
    options = $$replace(1, "^-O(\\d)$", "-O \\1")
    for(row, CUDA_PRI_SHORT_NAMES) {
        names = $$split(row, " ")
        options = $$replace(options, "^(?:$$join(names, |))[ =]", "$$last(names) ")
        options = $$replace(options, "^$$first(names)$", $$last(names))
    }
    return($$options)
}

# cudaPriValueOf(options, -name) gives the last value of an option, without quotes.
defineReplace(cudaPriValueOf) {
    value = $$cudaPriLast($$cudaPriMatching($$cudaPriShortened($$1), "^$$2 "))
    return($$cudaPriUnquoted($$replace(value, "^$$2 ", )))
}

defineReplace(cudaPriUnquoted) {
    return($$replace(1, "['\"]|\\\\(?= )", ))
}

defineReplace(cudaPriUserValue) {
    return($$cudaPriValueOf($$cudaPriUserOptions(), $$1))
}
