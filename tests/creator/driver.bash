# Works Qt Creator from the keyboard, on a private display and with a scratch home. It has no nvcc
# on PATH, as when it is started from a desktop. The few clicks suit versions 9 and 16 at 1280 x 800.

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
# It is told of a toolkit only if that is not in the usual place.
startCreator() {
    env -i HOME="$HOME" DISPLAY="$DISPLAY" PATH=/usr/bin:/bin LC_ALL=C.UTF-8 CUDACXX="${TEST_NVCC##/usr/local/cuda*}" \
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
    click 35 70
    press Escape "$1" ctrl+a ctrl+c
    output=$(xsel -ob)
}

paneHas() {
    readPane "$1"
    [[ $output == *"$2"* ]]
}

ISSUES=alt+1 APPLICATION_OUTPUT=alt+3 COMPILE_OUTPUT=alt+4 GENERAL_MESSAGES=alt+5 BUILD_FILE=ctrl+alt+b

# buildInCreator [KEY]
buildInCreator() {
    press "${1:-ctrl+b}"
    waitFor paneHas $COMPILE_OUTPUT 'Elapsed time'
}

# runInCreator PROGRAM builds and runs, and leaves what the program printed in the output.
runInCreator() {
    press ctrl+r
    waitFor paneHas $APPLICATION_OUTPUT "$1 exited with code"
}

# chooseBuild KEY... moves through the list of Debug, Profile and Release.
chooseBuild() {
    press ctrl+t "$@" Return
    sleep 3
}

# chooseWizard KEY TITLE opens New Project or New File, and one of CUDA's wizards.
chooseWizard() {
    local -A heights=([Console]=165 [Widgets]=215 [Library]=265 [Source]=165)
    press "$1"
    focus '^New (Project|File)'
    click 260 199
    click 640 "${heights[$2]}"
    press alt+c Return
    focus "CUDA $2"
}

# newProject WIZARD NAME KEY... goes through a wizard, and presses some keys on its CUDA page.
newProject() {
    "$ROOT/scripts/install"
    startCreator
    chooseWizard ctrl+shift+n "$1"
    xdotool type "$2"
    press Return
    press "${@:3}" alt+n
    press alt+n
    press alt+f
    waitFor isParsed
    focus 'Qt Creator$'
    cd "$HOME/$2" || return
}

newKernel() {
    chooseWizard ctrl+n Source
    xdotool type "$1"
    press Return
    press alt+f
    focus 'Qt Creator$'
    waitForEntry "${1%.cu}.cu"
}

waitForEntry() {
    waitFor grep -qF "/$1\"" "$(database)"
    sleep 2
}

# inTree FILE KEY presses a key on a file in the project tree.
inTree() {
    locate "$1"
    press alt+x "$2"
}

# typeAt LINE TEXT starts a new line after that one.
typeAt() {
    press ctrl+l
    xdotool type "$1"
    press Return End Return
    xdotool type "$2"
}

creatorIs() {
    test "$(QT_QPA_PLATFORM=offscreen qtcreator -version 2>&1 | sed -n 's/^Qt Creator \([0-9]*\).*/\1/p')" "$1" "$2"
}

# clangdAccepts FILE checks it with the command that Qt Creator gives its code model.
clangdAccepts() {
    grep -qF "\"file\":\"$1\"" "$(database)" || fail "$1 is not part of the project" || return
    askClangd "$1" --compile-commands-dir="$(dirname "$(database)")" && lacks problem
}
