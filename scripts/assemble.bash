# Makes the one-file edition and the wizard from the repository's own files, so that neither is a
# second copy to keep in step.

version() {
    sed -n 's/^CUDA_PRI_VERSION = \([0-9.]*\).*/\1/p' "$ROOT/cuda.pri"
}

# Prints each script and table as a qmake variable. In quotes, a backslash protects what qmake would read.
inlinedScripts() {
    local script name
    for script in "$ROOT"/cuda-pri/*.{sh,cmd,txt}; do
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

# assembleWizard FOLDER. Only the .pro file is a template: Qt Creator would take the backslashes out
# of the rest, so wizard.json calls them binary.
assembleWizard() {
    local example
    cp -R "$ROOT"/{cuda.pri,cuda-pri} "$1"
    for example in minimal cufft; do
        mkdir "$1/$example"
        cp "$ROOT/examples/$example"/*.{c,h,cu} "$1/$example"
        # The new project has all of its files beside it, and may name its GPUs.
        awk '{ sub(/\r$/, ""); sub(/\.\.\/\.\.\//, "") }
            !/\.\.\// { print }
            /^CUDA_SOURCES/ { print "@if \"%{Arch}\" !== \"\"\nCUDA_ARCH = %{Arch}\n@endif" }' \
            "$ROOT/examples/$example/$example.pro" >"$1/$example/$example.pro"
    done
    # A wizard cannot copy a folder, so the entry with a * is repeated for each part.
    (cd "$ROOT/cuda-pri" && awk -v parts="$(echo *)" '
        /cuda-pri\/\*/ {
            count = split(parts, names, " ")
            for (i = 1; i <= count; i++) { entry = $0; sub(/\*/, names[i], entry); print entry }
            next
        }
        { print }' "$ROOT/qtcreator/cuda-console/wizard.json") >"$1/wizard.json"
}
