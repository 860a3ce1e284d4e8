#!/bin/sh
# Runs qmake's own command for a C or C++ file, as part of a step:  compile_host.sh LINE SHELL -c
# The compiler writes to the step's draft, and lists the headers that it reads. If it fails, its
# messages are searched for a cause that cuda.pri knows.
line=$1
shift

# The messages are collected, so the compiler cannot see for itself that they go to a terminal.
colour=''
[ ! -t 2 ] || [ "${TERM:-dumb}" = dumb ] || colour=-fdiagnostics-color=always
case $line in *diagnostics-color* | *color-diagnostics*) colour='' ;; esac

# The object's name becomes the value of -MT, so there is no need to parse qmake's quoting of it.
# shellcheck disable=SC2016  # for the inner shell to expand
ours=$colour' -MD -MF "$CUDA_PRI_LIST" -o "$CUDA_PRI_DRAFT" -MT'
{ messages=$(LANGUAGE=en "$@" "${line% -o *} $ours ${line##* -o }" 2>&1 >&9 9>&-); } 9>&1
status=$?
[ -n "$messages" ] || exit $status

printf '%s\n' "$messages" >&2
if [ $status != 0 ]; then
    source=$(printf '%s\n' "$line" | sed -E -e 's/ -o ("[^"]*"|(\\.|[^ ])*) *$//' -e 's/.* -o ("[^"]*"|(\\.|[^ ])*) //' -e 's,.*/,,' -e "s/[\\\\\"']//g")
    printf '%s\n' "$messages" | sh "${0%compile_host.sh}advice_errors.sh" host "$source"
fi
exit $status
