# What can befall a build half way: an edit, a kill and a full disk.

# watched FILE PROGRAM [OPTION...] writes a script that runs a compiler or linker. When that has written
# its output, the script acts once on $SCRATCH/mishap: a pattern for the command, then a line of shell.
watched() {
    script "$1" "$(printf "'%s' " "${@:2}")"'"$@" || exit' "{ read -r pattern && read -r action; } 2>/dev/null <'$SCRATCH/mishap' || exit 0" \
        'case " $* " in *" -E "* | *" --dryrun "*) exit 0 ;; $pattern) ;; *) exit 0 ;; esac' \
        'for word; do [ "$previous" != -o ] || output=$word; previous=$word; done' \
        "mv '$SCRATCH/mishap' '$SCRATCH/happened' 2>/dev/null || exit 0" 'eval "$action"'
}

# watchedToolkit FOLDER [OPTION...] is the toolkit under test, with such an nvcc.
watchedToolkit() {
    watched "$1/bin/nvcc" "$TEST_NVCC" "${@:2}"
    ln -s "${TEST_NVCC%/*}/bin2c" "$1/bin"
}

# savesDuring PATTERN FILE TEXT runs make, and saves a file after that command has read it.
savesDuring() {
    write "$SCRATCH/mishap" "$1" "sleep 0.05; echo '$3' >'$SOURCE/$2'; sleep 0.05; touch \"\$output\""
    makes "${@:4}"
    [ ! -e "$SCRATCH/mishap" ] || fail "no command matched $1"
}

isRunning() {
    grep -qs '^State:.[^Z]' "/proc/$1/status"
}

# killsDuring PATTERN SIGNAL WHOM [ARGUMENT...] runs make, and sends a signal while that command has half
# written its output. WHOM is "make" or "group". The command must not live on.
killsDuring() {
    local make command tries
    rm -f "$SCRATCH/pid"
    write "$SCRATCH/mishap" "$1" "echo half >\"\$output\"; echo \$\$ >'$SCRATCH/pid'; exec sleep 100"
    # With job control, make gets a group of its own. A test run in the background inherits an ignored INT,
    # which no shell can restore, so perl restores the signal.
    set -m
    (cd "$BUILD" && exec perl -e '$SIG{INT} = "DEFAULT"; exec @ARGV' make "${@:4}" >"$SCRATCH/log" 2>&1 3>&- </dev/null) &
    make=$!
    set +m
    until [ -s "$SCRATCH/pid" ]; do
        isRunning $make || fail "no command matched $1" "$(cat "$SCRATCH/log")" || return
        sleep 0.05
    done
    command=$(cat "$SCRATCH/pid")
    if [ "$3" = group ]; then kill -s "$2" -- -$make; else kill -s "$2" $make; fi
    wait $make 2>/dev/null || true
    for ((tries = 0; tries < 300; tries++)); do
        groupIsRunning $make || return 0
        sleep 0.05
    done
    kill -s KILL -- -$make
    fail "after $2 to $3, the build or its command $command lives on"
}

groupIsRunning() {
    cat /proc/[0-9]*/stat 2>/dev/null | grep -E "[)] [^Z] [0-9]+ $1 " >/dev/null
}

# onFullDisk KILOBYTES COMMAND... stands in for a full disk: no file can grow past that size.
onFullDisk() {
    (
        trap '' XFSZ
        ulimit -S -f "$1"
        inBuild "${@:2}"
    )
}
