#!/bin/sh
# Writes compile_commands.json for editors:  editor_database.sh OUTPUT LIST ::KEY COMMAND... ::KEY COMMAND...
# Each line of the file LIST is "KEY FILE". The entry for FILE gets the COMMAND that follows ::KEY.
output=$1
shift
trap 'rm -f "$output.$$"' EXIT

directory=$(pwd -P) LC_ALL=C awk '
    function quoted(text,    json, i, character) {
        for (i = 1; i <= length(text); i++) {
            character = substr(text, i, 1)
            json = json (character in escapes ? escapes[character] : character)
        }
        return "\"" json "\""
    }
    BEGIN {
        for (i = 1; i < 32; i++) escapes[sprintf("%c", i)] = sprintf("\\u%04x", i)
        escapes["\""] = "\\\""
        escapes["\\"] = "\\\\"
        for (i = 2; i < ARGC; i++) {
            if (ARGV[i] ~ /^::/) key = substr(ARGV[i], 3)
            else commands[key] = commands[key] quoted(ARGV[i]) ", "
        }
        printf "["
        while ((getline <ARGV[1]) > 0) {
            file = quoted(substr($0, length($1) + 2))
            printf "%s\n{\"directory\": %s, \"file\": %s, \"arguments\": [%s%s]}", count++ ? "," : "",
                quoted(ENVIRON["directory"]), file, commands[$1], file
        }
        print "\n]"
    }' "$@" >"$output.$$" && mv -f "$output.$$" "$output" && echo "cuda.pri: wrote $output"
