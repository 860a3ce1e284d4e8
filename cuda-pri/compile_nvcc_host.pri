# Gives nvcc the flags that the project's C++ files get. Each takes one route, and none is lost
# without a word. Gives CUDA_PRI_LEFT_OUT, _FILED_OPTIONS and _WERROR, and adds to CUDA_PRI_FLAGS.

# A flag that is not listed goes to the host compiler, which also preprocesses the device code.
#   apart    it is passed in another form, or concerns only how the C++ compiler is run
#   nvcc     it must be applied once, in preprocessing, which nvcc arranges for its own options
#   file     it reaches MSVC in a file of options, so that neither cmd nor nvcc takes it apart
#   omit     it objects to the code that nvcc generates, or (-flto) breaks it
CUDA_PRI_ROUTES = \
    "-std=.*|-O.*|-g|-M.*|-pipe                                                           apart" \
    "-include\\s.*|-[DUI]\\s?[\\w.=+/:-]+|-w                                               nvcc" \
    "-pedantic.*|-flto.*|-f(no-)?fat-lto-objects|-fuse-linker-plugin                       omit" \
    "-W(error=)?(pedantic|undef|effc\\+\\+|(old-style|useless)-cast|zero-as-null.*)        omit" \
    "-W(error=)?(conditionally-supported|redundant-decls|namespaces|templates|everything)  omit" \
    "-W(error=)?(c\\+\\+98-compat.*|extra-semi-stmt|reserved-.*|used-but-marked-unused)    omit"

# MSVC's -MD and -MDd go to the host compiler, so all objects use one C runtime.
msvc: CUDA_PRI_ROUTES = "-std:.*|-O\\d|-MP\\d*|-Z[iI7] apart" "-include\\s.*|-[DU]\\s?[\\w.=+/:-]+ nvcc" \
    ".*[^\\w.=+/:-].* file" "-GL omit"

defineTest(cudaPriAddProjectFlags) {
    options = $$cudaPriProjectOptions()
    # As system headers the toolkit's raise no warnings, but CPATH comes before them.
    path = $$getenv(CPATH)
    others = $$cudaPriHeaderVersion($$split(path, :))
    host =
    !msvc:isEmpty(others): host = $$cudaPriSystemIncludeFlags()
    for(dir, QMAKE_FRAMEWORKPATH): host += -F$$shell_quote($$dir)
    direct =
    cudaPriSet(LEFT_OUT, )
    cudaPriSet(FILED_OPTIONS, )
    for(option, options) {
        route = $$cudaPriLookUp(CUDA_PRI_ROUTES, $$option)
        equals(route, nvcc): direct += $$option
        else:equals(route, file): cudaPriAppend(CUDA_PRI_FILED_OPTIONS, $$option)
        else:equals(route, omit): cudaPriAppend(CUDA_PRI_LEFT_OUT, $$option)
        else:!equals(route, apart): host += $$option
    }
    # A static library may end up in a shared one.
    !msvc:contains(TEMPLATE, .*lib): host += -fPIC
    cudaPriAppend(CUDA_PRI_FLAGS, $$direct $$cudaPriForHostCompiler($$host))

    # nvcc's own -Werror does not spare system headers, so the script does its work.
    werror = $$find(CUDA_PRI_CXXFLAGS, "^-W(no-)?error$")
    contains(CUDA_PRI_FEATURES, all-warnings): cudaPriSet(WERROR, $$cudaPriMatching($$last(werror), -Werror))
}

# nvcc's own -I garbles some characters. The folders go one way together, to keep their order.
defineReplace(cudaPriIncludeFlagsForNvcc) {
    flags = $$1
    msvc: flags = $$replace(flags, "^-I\"(.*,.*)\"$", "-I\"\\\"\\1\\\"\"")
    else:contains(flags, ".*([,\"`$]|\\\\').*"): flags = $$cudaPriForHostCompiler($$flags)
    return($$flags)
}

# nvcc pastes the text of -Xcompiler into a shell command, after splitting it at commas and
# removing one level of quoting. With that undone, its shell sees exactly what the C++ compiler's
# does, so a define with quotes, commas or $ means the same in both.
defineReplace(cudaPriForHostCompiler) {
    text = $$join(1, " ")
    # nvcc reports unused functions itself, and clang and cl would report those of every header too.
    # This comes first because ccache sorts the text by how it starts, and last because clang lets a
    # later -Wall undo it.
    msvc: text = "-wd4505 $$text"
    else: text = "-Wno-unused-function $$text -Wno-unused-function"
    text = $$cudaPriForCommand($$text)
    return("-Xcompiler $$shell_quote($$replace(text, "([\\\\,\"])", "\\\\1"))")
}
