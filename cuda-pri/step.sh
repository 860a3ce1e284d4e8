#!/bin/sh
# Runs one line of a recipe as a transaction. make starts this script in place of its shell:
#     step.sh compile SHELL -c LINE     for an object, a module or a header, named by CUDA_PRI_OUTPUT
#     step.sh link SHELL -c LINE        for the target
#
# make treats an output as stale while its receipt is missing. So the receipt is removed first and
# written last, and the next make repeats a step that was interrupted anywhere in between.
#
# A compile writes to CUDA_PRI_DRAFT, and lists the headers that it read in CUDA_PRI_LIST. The draft
# then replaces the output, and the list becomes the receipt, OUTPUT.cuda.d. The output is dated from
# the start of the step, so that make notices a header that was saved during the compile.
scripts=${0%step.sh} kind=$1 output=$CUDA_PRI_OUTPUT
shift
for line; do :; done
shell=$*
shell=${shell%" $line"}
case $output in -*) output=./$output ;; esac
receipt=$output.cuda.d
# gcc takes every file in NAME.gch for a precompiled header, so that folder cannot hold a receipt.
case $output in *.[gp]ch/*) receipt=${output%/*}-${output##*/}.cuda.d ;; esac

# The recipe's other lines, and any $(shell ...) in a flag, run as they would without cuda.pri.
# shellcheck disable=SC2086  # make has already split SHELL into words
case ${output:+$kind}:$line in
compile:*cuda-compile.sh* | compile:*CUDA_PRI_DRAFT*) ;;
compile:*" -c "*" -o "*"${output##*[ /]}"*) set -- sh "${scripts}compile_host.sh" "$line" $shell ;;
link:*cuda-advice_errors.sh* | link:*"ar cq"*) receipt=${scripts}linked ;;
*) exec "$@" ;;
esac

# The suffix adds no dot, so gcc gives NAME.gcno and NAME.dwo their usual names. It has this process's
# number, so a compiler that has outlived an earlier make cannot write to it.
export CUDA_PRI_DRAFT="$output-cuda-draft$$"
draftReceipt=$receipt-cuda-draft$$
export CUDA_PRI_LIST="$draftReceipt.list"
started=$draftReceipt.started

# The echo fails if a full disk has cut the list short, which nvcc does not report.
publish() {
    if [ -e "$CUDA_PRI_DRAFT" ]; then
        echo >>"$CUDA_PRI_LIST" && sh "${scripts}step_headers.sh" "$CUDA_PRI_LIST" "$output" >"$draftReceipt" &&
            touch -r "$started" "$CUDA_PRI_DRAFT" "$draftReceipt" && mv -f "$CUDA_PRI_DRAFT" "$output" && mv -f "$draftReceipt" "$receipt"
    else
        # A link writes in place. Its receipt must not be newer than the target, and this script is not.
        touch -r "$0" "$receipt"
    fi
}

removeDrafts() {
    rm -f "$CUDA_PRI_DRAFT" "$CUDA_PRI_DRAFT".* "$draftReceipt" "$draftReceipt".*
}

makeIsRunning() {
    for process in $$ $PPID $CUDA_PRI_MAKES; do kill -0 "$process" 2>/dev/null || return; done
}

abandon() {
    sh "${scripts}step_processes.sh" end "$worker"
    removeDrafts
    exit 1
}

makeIsRunning || { echo "cuda.pri: stopped, because the make that started this build has ended." >&2 && exit 1; }
case $output in */*) [ -d "${output%/*}" ] || mkdir -p "${output%/*}" ;; esac
rm -f "$receipt" "$output"-cuda-draft[0-9]* "$receipt"-cuda-draft[0-9]* && true >"$started" || exit

# The work runs in the background, because a shell acts on a signal only between its commands.
trap abandon HUP INT QUIT TERM
{ "$@" && publish; } &
worker=$!
# A make that is killed outright sends no signal, and nor does the top make of a subdirs project.
while sleep 0.2 && kill -0 "$worker"; do makeIsRunning || abandon; done >/dev/null 2>&1 &
wait "$worker"
status=$?
removeDrafts
exit $status
