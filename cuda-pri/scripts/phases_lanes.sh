# shellcheck shell=sh
# Shares the machine among all compiles, for phases.sh. A lane runs one compiler at a time. make has already decided to
# run this compile, so each compile has a lane. It gets more only while the machine has fewer lanes than it has room
# for. Lane N is the file cuda-pri-laneN in the temporary folder, which holds the process ID of its compile.
lanePrefix=${TMPDIR:-/tmp}/cuda-pri-lane lanes='' lane=0

# Writes our process ID to a file, or fails if the file exists. If several processes try, only one succeeds.
createNew() {
    set -C
    [ ! -e "$1" ] && echo $$ >"$1"
    set +C -- $?
    return "$1"
} 2>/dev/null

# Adds the next free lane to "lanes", or fails if all lanes up to a limit are in use. A killed compile's lane is free.
takeLane() {
    while [ $((lane += 1)) -le "$1" ]; do
        [ -f "$lanePrefix$lane" ] && read -r user <"$lanePrefix$lane" && [ ! -d "/proc/$user" ] &&
            rm -f "$lanePrefix$lane"
        createNew "$lanePrefix$lane" && lanes="$lanes $lane" && return
    done
    return 1
} 2>/dev/null

# Tries to take a lane for each argument but the first. The machine has room for a lane on each core, but no more lanes
# than can each have 1.5 GiB of the free memory, and of a container's memory limit.
takeSpareLanes() {
    limits='/sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes'
    # shellcheck disable=SC2086  # two paths
    room=$({ OMP_NUM_THREADS='' nproc && cat /proc/meminfo $limits; } 2>/dev/null | awk '
        NR == 1 { most = $1; next }
        { room = (/^MemAvailable:/ ? $2 * 1024 : $1) / (1536 * 1024 * 1024) }
        /^(MemAvailable:|[0-9])/ && room < most { most = int(room) }
        END { print most + 0 }')
    while [ $# -gt 1 ] && takeLane "$room"; do shift; done
}

# Frees our lanes, and removes any other files that are given.
freeLanes() {
    for lane in $lanes; do set -- "$@" "$lanePrefix$lane"; done
    rm -f "$@"
}
