# Makes the one-file edition and the wizards from the repository's own files, so that none is a
# second copy to keep in step.

version() {
    sed -n 's/^CUDA_PRI_VERSION = \([0-9.]*\).*/\1/p' "$ROOT/cuda.pri"
}

# Prints each script, table and header as a qmake variable. In quotes, a backslash protects what qmake would read.
inlinedScripts() {
    local script name
    for script in "$ROOT"/cuda-pri/*.{sh,cmd,txt,h}; do
        name=${script##*/}
        printf '\n# ---- cuda-pri/%s\n\n' "$name"
        # shellcheck disable=SC2016  # for qmake to expand
        tr -d '\r' <"$script" | sed -e '/./!d' -e "s/[\\\\\"'\$]/\\\\&/g" -e 's/#/$${LITERAL_HASH}/g' \
            -e "s/.*/CUDA_PRI_INLINED.$name += \"&\"/"
    done
}

# Prints cuda.pri with each part in place of its include, and without the check for their folder.
oneFile() {
    (cd "$ROOT" && SCRIPTS=$(inlinedScripts) awk '
        /^# The rule/ { print ENVIRON["SCRIPTS"] "\n" }
        { sub(/\r$/, ""); sub(/Copy it together with the cuda-pri folder/, "This is the one-file edition") }
        /^!exists\(\$\$CUDA_PRI_DIR/ { getline; getline; next }
        /^include\(cuda-pri\// {
            part = substr($0, 9, length($0) - 9)
            print "\n# ---- " part "\n"
            while ((getline line <part) > 0) { sub(/\r$/, "", line); print line }
            next
        }
        { print }' cuda.pri)
}

# assembleWizard NAME FOLDER adds the files that a wizard takes from elsewhere in the repository,
# and the fields that the wizards share. Qt Creator would take the backslashes out of a template,
# so wizard.json calls the other files binary.
assembleWizard() {
    local wizard=$ROOT/qtcreator/$1 part
    cp -R "$wizard/." "$2"
    FIELDS=$(cat "$ROOT/qtcreator/gpu-fields.json") awk '{ sub(/"..\/gpu-fields.json"/, ENVIRON["FIELDS"]); print }' \
        "$wizard/wizard.json" >"$2/wizard.json"
    sed -nE 's/.*"source": "(examples\/[a-z]+|cuda[.-]pri|[.]clangd).*/\1/p' "$wizard/wizard.json" | sort -u | while read -r part; do
        mkdir -p "$2/$(dirname "$part")"
        case $part in
        examples/*) mkdir "$2/$part" && cp "$ROOT/$part"/*.{c*,h} "$2/$part" ;;
        *) cp -R "$ROOT/$part" "$2" ;;
        esac
    done
}
