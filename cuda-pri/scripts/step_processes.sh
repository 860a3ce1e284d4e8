#!/bin/sh
# Helps step.sh to stop a compiler when make has ended:
#     step_processes.sh makes      prints the process ID of every make that this script is running under
#     step_processes.sh end PID    ends a process and all of its descendants
export LC_ALL=C

# Prints "PID PARENT NAME" for each process. A Linux container often has no ps, and a Mac has no /proc.
processes() {
    if [ -d /proc/self ]; then
        cat /proc/[0-9]*/stat | sed -E 's/^([0-9]+) [(](.*)[)] . ([0-9]+) .*/\1 \3 \2/'
    else
        ps -A -o pid= -o ppid= -o comm=
    fi
}

makesAbove() {
    processes | awk -v process=$$ '{ parent[$1] = $2; name[$1] = $NF }
        END { while ((process = parent[process]) > 1) if (name[process] ~ /(^|\/)g?make$/) print process }'
}

# Suspends the process first, so that it cannot start a child after we have listed its children. Sends TERM rather than
# KILL, so that a compiler can remove its temporary files.
end() {
    kill -STOP "$1" || return
    for child in $(processes | awk -v parent="$1" '$2 == parent { print $1 }'); do end "$child"; done
    kill -TERM "$1"
    kill -CONT "$1"
}

case $1 in
# Leave out a make that belongs to another user. step.sh polls with kill -0, which would always fail for that make.
makes) for make in $(makesAbove); do kill -0 "$make" && echo "$make"; done ;;
end) end "$2" ;;
esac 2>/dev/null
