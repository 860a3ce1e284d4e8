#!/bin/sh
# Lets nvcc work on a source's architectures side by side:  compile_threads.sh COMMAND...
#
# make already shares the cores between sources, and each thread is a whole compiler in memory. So one
# compile at a time gets threads: the one that can lock the folder of nvcc's temporary files.
# The option goes by the environment, where it changes no command and so no cache's key. An nvcc
# that is too old for threads does not look there.

# One for each core, if each can have 1.5 GiB of what is free and of what a container allows.
affordableThreads() {
    cat /proc/meminfo /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes 2>/dev/null |
        awk -v most="$(OMP_NUM_THREADS='' nproc)" '
            { room = (/^MemAvailable:/ ? $2 * 1024 : $1) / (1.5 * 2 ^ 30) }
            /^(MemAvailable:|[0-9])/ && room < most { most = int(room) }
            END { print most }'
}

lock=${TMPDIR:-/tmp}
case " $* $NVCC_PREPEND_FLAGS $NVCC_APPEND_FLAGS" in
# The user's own choice stands. A device link has little to share.
*" -t"[\ =0-9]* | *" --threads"* | *" -dlink"*) ;;
*)
    [ -r "$lock" ] && exec 9<"$lock" && flock -n 9 2>/dev/null && threads=$(affordableThreads) && [ "$threads" -gt 1 ] &&
        export NVCC_PREPEND_FLAGS="--threads $threads $NVCC_PREPEND_FLAGS"
    ;;
esac
# A launcher's server would keep the lock for as long as it lives.
env "$@" 9<&-
