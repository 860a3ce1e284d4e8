#!/bin/sh
# Runs nvcc with --threads, so that it compiles a source's architectures in parallel:  compile_threads.sh COMMAND...
#
# make already runs several compiles at once, and each nvcc thread needs the memory of a whole compiler. So only the
# compile that holds a lock on nvcc's temporary folder gets threads. We pass --threads in NVCC_PREPEND_FLAGS, so that
# the command line and a compiler cache's key stay the same. An nvcc too old for --threads ignores that variable.

# Prints the number of cores, reduced until each thread has 1.5 GiB of free memory and of a container's memory limit.
threadCount() {
    cat /proc/meminfo /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes 2>/dev/null |
        awk -v most="$(OMP_NUM_THREADS='' nproc)" '
            { room = (/^MemAvailable:/ ? $2 * 1024 : $1) / (1.5 * 2 ^ 30) }
            /^(MemAvailable:|[0-9])/ && room < most { most = int(room) }
            END { print most }'
}

lock=${TMPDIR:-/tmp}
case " $* $NVCC_PREPEND_FLAGS $NVCC_APPEND_FLAGS" in
# Add nothing if the user has set --threads, or for a device link, which gains little from threads.
*" -t"[\ =0-9]* | *" --threads"* | *" -dlink"*) ;;
*)
    [ -r "$lock" ] && exec 9<"$lock" && flock -n 9 2>/dev/null && threads=$(threadCount) &&
        [ "$threads" -gt 1 ] && export NVCC_PREPEND_FLAGS="--threads $threads $NVCC_PREPEND_FLAGS"
    ;;
esac
# Close the lock for COMMAND. A server that a launcher such as sccache starts would otherwise inherit it and keep it.
env "$@" 9<&-
