# Runs the build tests on Windows' own tools, under Wine. WINDOWS_KIT names a folder whose program
# "win" runs a Windows command in an x64 Native Tools prompt, with qmake and nmake on its PATH.

onWindows() {
    [ -n "${WINDOWS_KIT:-}" ]
}

needWindows() {
    onWindows || skip "no WINDOWS_KIT"
}

needUnix() {
    ! onWindows || skip "this is about Unix"
}

# either UNIX WINDOWS prints one of the two.
either() {
    if onWindows; then echo "$2"; else echo "$1"; fi
}

# cl leaves a server running, which bats would wait for if it held bats's own streams.
# At a random address, the heap now and then covers a page that Wine needs, and the program never starts.
win() {
    setarch --addr-no-randomize "$WINDOWS_KIT/win" "$@" 3>&- 4>&-
}

# windows PROGRAM ARGUMENT... runs one. Its paths and endings are respelt as on Unix, so that one
# expectation works on both systems.
windows() {
    local -
    set -o pipefail
    win "$@" | sed -E -e 's/\bZ:([\\/])/\1/g' -e 's/\\([[:alnum:]_.])/\/\1/g' -e 's/\.obj\b/.o/g'
}

# Outputs go where they do on Unix, unless the test sets WINDOWS_DEFAULTS. qmake's batch rules do not
# work in a folder with a space in its name, whatever the project.
windowsQmake() {
    local settings=('CONFIG+=no_batch')
    [ -n "${WINDOWS_DEFAULTS:-}" ] || settings+=('CONFIG-=debug_and_release debug_and_release_target')
    [ "${1:-}" != -query ] || settings=()
    windows qmake.exe "${settings[@]}" "${@/#\//Z:/}"
}

windowsNvcc() {
    windows "Z:$(find "$WINDOWS_KIT/" -name nvcc.exe | head -n 1)" --use-local-env "$@"
}

# WINDOWS_MAKE may name jom.exe.
windowsMake() {
    local word words=()
    for word; do [[ $word == -j* ]] || words+=("${word/%.o/.obj}"); done
    windows "${WINDOWS_MAKE:-nmake.exe}" -nologo "${words[@]}"
}

# launch PROGRAM ARGUMENT... starts what a test built. Windows has the debug C runtime among its own
# files, and Wine does not.
launch() {
    if [ -e "$1.exe" ]; then
        [ -e "$SHARED/start.cmd" ] ||
            write "$SHARED/start.cmd" "@path Z:$(find "$WINDOWS_KIT/" -ipath '*/x64/ucrt' | head -n 1);%PATH%" '@%*'
        win cmd /c "Z:$SHARED/start.cmd" "Z:${1//\//\\}.exe" "${@:2}"
    else
        "$@"
    fi
}

OBJ=$(either o obj) EXE=$(either '' .exe)
if onWindows; then
    QMAKE=windowsQmake TEST_NVCC=windowsNvcc
    make() { windowsMake "$@"; }
fi
