# Gives nvcc the flags that the project's C++ files get, and gives those the toolkit's headers.

# What becomes of a C++ compiler flag. One that is not listed goes to the host compiler.
#   drop    handled apart, or it objects to the code that nvcc generates, or (-flto) breaks it
#   nvcc    it must be applied once, in preprocessing, which nvcc arranges for its own options
CUDA_PRI_FLAG_ROUTES = \
    "-std=.*|-O.*|-g|-M.*|-pipe|-fPI[CE]|-fpi[ce]         drop" \
    "-W?pedantic.*|-Werror=pedantic                       drop" \
    "-W(error=)?(old-style-cast|undef|effc\\+\\+)         drop" \
    "-flto.*|-f(no-)?fat-lto-objects|-fuse-linker-plugin  drop" \
    "-include\\s.*|-[DUI]\\s?[\\w.=+/:-]+|-w              nvcc"

# MSVC's -MD and -MDd go to the host compiler, so all objects use one C runtime.
msvc: CUDA_PRI_FLAG_ROUTES = \
    "[-/]std:.*|-O\\d|[-/](GL|MP\\d*)                     drop" \
    "-[DU][^,]*                                           nvcc"

# The defines, include path and compiler flags that the project's C++ files get.
defineReplace(cudaPriProjectFlags) {
    options = $$cudaPriOptions($$cudaPriKitFlags() $$QMAKE_CXXFLAGS)
    options += $$cudaPriShellWords($$join(DEFINES, " -D", -D))
    # Lets a program say what it was built for, as in sm_62+compute_62.
    options += -DCUDA_PRI_ARCHITECTURES=$$join(CUDA_PRI_CODES, +)

    # qmake adds an application's -fPIC after all features have run, and Qt's headers insist on it.
    host =
    !msvc: host = -fPIC
    for(dir, QMAKE_FRAMEWORKPATH): host += -F$$shell_quote($$dir)
    direct =
    for(option, options) {
        route = $$cudaPriWords($$cudaPriLookUp(CUDA_PRI_FLAG_ROUTES, $$option))
        isEmpty(route): host += $$option
        else:equals(route, nvcc): direct += $$option
    }
    # nvcc reports unused functions itself. It gives the host compiler one file with the headers
    # pasted in, where clang would report their static inline functions too.
    !msvc: host += -Wno-unused-function

    # nvcc's own -I garbles some characters. The folders go one way together, to keep their order.
    includes = $$cudaPriIncludes()
    !msvc:contains(includes, ".*([,\"`$]|\\\\').*"): host += $$includes
    else: direct += $$includes
    return($$direct $$cudaPriForHostCompiler($$host))
}

# The same folders, in the same order, as qmake gives the C++ compiler. Those inside the build
# folder are relative, so that ccache can serve one build folder from another.
defineReplace(cudaPriIncludes) {
    dirs = $$_PRO_FILE_PWD_ $$OUT_PWD
    no_include_pwd: dirs =
    for(dir, INCLUDEPATH) {
        contains(dir, "\\$.*"): dirs += $$dir
        else: dirs += $$absolute_path($$dir, $$_PRO_FILE_PWD_)
    }
    dirs += $$QMAKESPEC
    dirs -= $$QMAKE_DEFAULT_INCDIRS
    dirs = $$replace(dirs, "^$$re_escape($$OUT_PWD)(?=/|$)", .)
    return($$cudaPriReplaced($$cudaPriQuoted($$unique(dirs)), "^(.)", -I\\1))
}

# nvcc pastes the text of -Xcompiler into a shell command, after splitting it at commas and
# removing one level of quoting. With that undone, its shell sees exactly what make's shell sees
# when it runs the C++ compiler, so a define with quotes, commas or $ means the same in both.
defineReplace(cudaPriForHostCompiler) {
    text = $$join(1, " ")
    # make removes this backslash in a variable such as DEFINES, but not in a command.
    text = $$replace(text, "\\\\$$LITERAL_HASH", $$LITERAL_HASH)
    text = $$replace(text, "([\\\\,\"])", "\\\\1")
    return("-Xcompiler $$shell_quote($$text)")
}

# As system headers they come after the project's own, raise no warnings, and are not scanned by
# qmake. MSVC has no such option.
defineTest(cudaPriShowHeaders) {
    msvc: cudaPriAppend(INCLUDEPATH, $$CUDA_PRI_INCLUDE_DIRS)
    msvc: return(true)
    for(dir, CUDA_PRI_INCLUDE_DIRS) {
        equals(dir, /usr/include): next()
        cudaPriAppend(QMAKE_CFLAGS, -isystem $$shell_quote($$dir))
        cudaPriAppend(QMAKE_CXXFLAGS, -isystem $$shell_quote($$dir))
    }
}
