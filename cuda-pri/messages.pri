# Rewrites nvcc's "file(12): warning 177-D: text" as "file:12:1: warning: text 177-D", the one form
# that every Qt Creator, and every other editor, can follow. Gives CUDA_PRI_TRANSLATOR.

# A script that runs its arguments, and keeps their exit status. An error that names no line gets
# the prefix by which Qt Creator knows one.
CUDA_PRI_TRANSLATOR_SCRIPT = \
    "messages=\$(env \"\$@\" 2>&1)" \
    "status=\$?" \
    "[ -z \"\$messages\" ] || printf '%s\\n' \"\$messages\" | LC_ALL=C sed -E \\" \
    "    -e 's/^(.*)[(]([0-9]+)[)]: ([a-z]+ )?(error|warning)([^:]*): (.*)/\\1:\\2:1: \\4: \\6\\5/' \\" \
    "    -e 's/^(nvcc|ptxas|nvlink) .*(fatal|error) +:/ERROR: &/' >&2" \
    "exit \$status"

# An MSVC kit reads nvcc's own form, as long as it has no number.
defineTest(cudaPriTranslateMessages) {
    !msvc {
        script = $$cudaPriStamp(run, $$CUDA_PRI_TRANSLATOR_SCRIPT)
        cudaPriSet(TRANSLATOR, sh $$shell_quote($$relative_path($$script, $$OUT_PWD)))
    } else:contains(CUDA_PRI_OPTIONS, --no-display-error-number) {
        cudaPriAppend(CUDA_PRI_FLAGS, -no-err-no)
    }
}
