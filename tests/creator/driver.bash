# Works Qt Creator from the keyboard, on a private display and with a scratch home. It has no nvcc
# on PATH, as when it is started from a desktop. The few clicks are for version 9 at 1280 x 800.

# waitFor COMMAND... tries it for up to two minutes.
waitFor() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        [ "$SECONDS" -lt "$deadline" ] || fail "waited in vain for: $*" || return
        sleep 1
    done
}

startDisplay() {
    unset XDG_CONFIG_HOME XDG_DATA_HOME
    export HOME=$SCRATCH/home
    # No tour, and programs print to the Application Output pane rather than to a terminal.
    write "$HOME/.config/QtProject/QtCreator.ini" '[General]' 'SuppressedWarnings=TakeUITour, LinkWithQtInstallation' \
        '[ProjectExplorer]' 'Settings\TerminalMode=1'
    Xvfb -displayfd 4 -screen 0 1280x800x24 -nolisten tcp -noreset 4>"$SCRATCH/display" 2>/dev/null 3>&- &
    XVFB=$!
    waitFor test -s "$SCRATCH/display"
    DISPLAY=:$(cat "$SCRATCH/display")
    export DISPLAY
}

# startCreator [PROJECT] loads only the plugins under test, none of which uses the network.
startCreator() {
    env -i HOME="$HOME" DISPLAY="$DISPLAY" PATH=/usr/bin:/bin LC_ALL=C.UTF-8 \
        qtcreator -noload all -load QmakeProjectManager -load ClangCodeModel -load CppEditor "$@" \
        >"$SCRATCH/creator.log" 2>&1 3>&- &
    CREATOR=$!
    focus 'Qt Creator$'
    sleep 3
    xdotool search --onlyvisible --name 'Qt Creator$' windowmove 0 0 windowsize 1280 800 windowfocus
    sleep 2
}

stopCreator() {
    [ -z "${CREATOR:-}" ] || { kill "$CREATOR" && wait "$CREATOR"; } || true
    CREATOR=
}

# focus TITLE waits for a window. There is no window manager to give it the keyboard.
focus() {
    timeout 60 xdotool search --sync --onlyvisible --name "$1" windowfocus
    sleep 1
}

press() {
    xdotool key --delay 200 "$@"
    sleep 1
}

click() {
    xdotool mousemove "$1" "$2" click 1
    sleep 1
}

# locate TEXT opens a file of the project, or with "t " a menu entry.
locate() {
    press ctrl+k ctrl+a
    xdotool type "$1"
    sleep 2
    press Return
}

database() {
    find "$SCRATCH" -name compile_commands.json | head -n 1
}

isParsed() {
    [ -s "$(database)" ]
}

# openProject FILE accepts the kit that Qt Creator offers.
openProject() {
    startCreator "$1"
    press alt+c
    waitFor isParsed
    sleep 2
}

# readPane KEY leaves a pane's text in the output. The key toggles, so the editor gets the focus first.
readPane() {
    printf '(empty)' | xsel -ib 3>&-
    press ctrl+2 Escape "$1" ctrl+a ctrl+c
    output=$(xsel -ob)
}

paneHas() {
    readPane "$1"
    [[ $output == *"$2"* ]]
}

ISSUES=alt+1 APPLICATION_OUTPUT=alt+3 COMPILE_OUTPUT=alt+4

buildInCreator() {
    press ctrl+b
    waitFor paneHas $COMPILE_OUTPUT 'Elapsed time'
}

# runInCreator PROGRAM builds and runs, and leaves what the program printed in the output.
runInCreator() {
    press ctrl+r
    waitFor paneHas $APPLICATION_OUTPUT "$1 exited with code"
}

chooseRelease() {
    press ctrl+t End Return
    sleep 3
}

# newProject NAME KEY... goes through the wizard, and presses some keys on its CUDA page.
newProject() {
    press ctrl+shift+n
    focus 'New Project'
    click 260 199
    press alt+c Return
    focus 'CUDA Console Application'
    xdotool type "$1"
    press Return
    press "${@:2}" alt+n
    press alt+n
    press alt+f
    waitFor isParsed
    focus 'Qt Creator$'
}

# clangdAccepts FILE checks it with the command that Qt Creator gives its code model.
clangdAccepts() {
    grep -qF "\"file\":\"$1\"" "$(database)" || fail "$1 is not part of the project" || return
    run env -i clangd --check="$1" --check-lines=1 --compile-commands-dir="$(dirname "$(database)")"
    [ "${status:?}" -eq 0 ]
}
