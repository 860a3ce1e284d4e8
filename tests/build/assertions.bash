# Checks on a command's exit status and output.

fail() {
    printf '%s\n' "$@" >&2
    return 1
}

# exits STATUS COMMAND... and fails COMMAND... leave what it printed in $output.
exits() {
    run launch "${@:2}"
    [ "${status:?}" -eq "$1" ] || fail "status $status, not $1, from: ${*:2}"
}

fails() {
    run "$@"
    [ "$status" -ne 0 ] || fail "no failure from: $*"
}

# has TEXT... and lacks TEXT... look in the last command's output.
has() {
    local text
    for text; do [[ ${output?} == *"$text"* ]] || fail "missing from the output: $text" || return; done
}

lacks() {
    local text
    for text; do [[ $output != *"$text"* ]] || fail "unwanted in the output: $text" || return; done
}

# occurs N TEXT
occurs() {
    local found
    found=$(grep -oF -- "$2" <<<"$output" | wc -l)
    [ "$found" -eq "$1" ] || fail "found $found times, not $1: $2"
}
