#!/bin/sh
# Runs nvcc or clang for make:
#     compile.sh DEPFILE COMMAND... -o OUTPUT
#     compile.sh --list DEPFILE.tmp COMMAND...      for a pass that prints a source's headers
# It prints nvcc's messages as gcc would, and turns the headers in DEPFILE.tmp into DEPFILE ("-" for
# none). The Makefile exports CUDA_PRI_ENVIRONMENT, and under -Werror CUDA_PRI_SYSTEM_FOLDERS.
depfile=$1
shift
for output; do :; done
list=''
[ "$depfile" != --list ] || { list=$1 output=$1 depfile=- && shift; }
trap 'rm -f "$depfile.tmp"; exit 1' HUP INT TERM

# A file's name as make can always read it: each character that could mean something is a wildcard.
asPattern() {
    LC_ALL=C sed -e 's/[]!-*:-?[\\^`{-~]/?/g' -e 's/ /\\ /g'
}

# Each header is also a target, so one that is deleted stops nothing.
writeDepfile() {
    target=$(printf '%s\n' "$output" | asPattern)
    LC_ALL=C sed -e 's/^[^ ].*: //' -e 's/ \\$//' -e "s/\\\\ /$(printf '\001')/g" "$depfile.tmp" |
        LC_ALL=C tr ' \001' '\n ' | LC_ALL=C sort -u | asPattern |
        while read -r header; do [ -z "$header" ] || printf '%s: %s\n%s:\n' "$target" "$header" "$header"; done
    # shellcheck disable=SC2016  # for make to expand
    printf '%s\n' 'define CUDA_PRI_WAS' "$CUDA_PRI_ENVIRONMENT" endef \
        'ifneq ($(value CUDA_PRI_WAS),$(CUDA_PRI_ENVIRONMENT))' "$target"': $(CUDA_PRI_FORCE)' endif
}

# An error that names no line gets the prefix by which Qt Creator knows one. A place that an error
# refers to becomes a note. nvcc leaves out its file if that is the error's own.
asGcc() {
    LC_ALL=C sed -E \
        -e 's/^(.*)[(]([0-9]+)[)]: ([a-z]+ )?(error|warning|note)([^:]*): (.*)/\1:\2:1: \4: \6\5/' \
        -e 's/^(nvcc|ptxas|nvlink) .*(fatal|error) +:/ERROR: &/' \
        -e 's/^ +(.*) [(]declared at line ([0-9]+)( of (.*))?[)]$/\4:\2:1: note: \1 declared here/' \
        -e 's/^ +(detected during )?(.*") at line ([0-9]+)( of (.*))?$/\5:\3:1: note: \2 requested here/' \
        -e 's/^(.*)[(]([0-9]+)[)]: here$/\1:\2:1: note: see here/' |
        LC_ALL=C awk 'match($0, /:[0-9]+:1: (error|warning): /) { file = substr($0, 1, RSTART - 1) }
            { print (/^:[0-9]+:1: note: / ? file : "") $0 }'
}

isSystemHeader() {
    for folder in $CUDA_PRI_SYSTEM_FOLDERS; do
        [ -d "$folder" ] && case $(cd -P "$(dirname "$1")" && pwd)/ in "$(cd -P "$folder" && pwd)"/*) return ;; esac
    done
    return 1
}

warnedOfOwnCode() {
    printf '%s\n' "$messages" | LC_ALL=C sed -nE -e 's/^(.*)[(][0-9]+[)]: warning.*/\1/p' -e 's/^(ptxas|nvlink) .*warning.*/./p' |
        sort -u | while read -r file; do isSystemHeader "$file" || echo yes; done | grep -q yes
}

# clang escapes more than spaces.
listHeaders() {
    headers=$(env "$@") && printf '%s\n' "$headers" | LC_ALL=C sed -e 's/\\#/#/g' -e 's/[$][$]/$/g' >"$list"
}

# An active conda environment names a host compiler here, and a second -ccbin draws a warning.
[ -z "$NVCC_PREPEND_FLAGS" ] ||
    NVCC_PREPEND_FLAGS=$(printf '%s\n' "$NVCC_PREPEND_FLAGS" | sed -E 's/(-ccbin|--compiler-bindir)[= ]+[^ ]+//g')

case $output in */*) [ -d "${output%/*}" ] || mkdir -p "${output%/*}" ;; esac
messages=$(if [ -n "$list" ]; then listHeaders "$@"; else sh "${0%compile.sh}compile_threads.sh" "$@"; fi 2>&1)
status=$?
if [ -n "$messages" ]; then
    printf '%s\n' "$messages" | asGcc
    [ $status = 0 ] || printf '%s\n' "$messages" | sh "${0%compile.sh}advice_errors.sh" nvcc "$*"
    if [ $status = 0 ] && [ -n "$CUDA_PRI_SYSTEM_FOLDERS" ] && warnedOfOwnCode; then
        echo "ERROR: cuda.pri: the project has -Werror, and nvcc warned."
        rm -f "$output"
        status=1
    fi
fi >&2

if [ "$depfile" != - ]; then
    # make takes an output for stale if its depfile is missing, or newer.
    [ $status != 0 ] || { writeDepfile >"$depfile" && touch -r "$output" "$depfile"; } || status=1
    rm -f "$depfile.tmp"
fi
exit $status
