# Makes device code behave as the project's C++ does, and makes its kernels launch in a debug build.
# Gives CUDA_PRI_DEVICE_OPTIONS, in nvcc's words, and CUDA_PRI_REGISTER_LIMIT.

# nvcc compiles device code with a front end of its own, which never sees the host compiler's flags.
# These are the flags that change types or results, each with the option that tells that front end.
CUDA_PRI_DEVICE_EQUIVALENTS = \
    "-funsigned-char|-J            -Xcudafe=--unsigned_chars" \
    "-fsigned-char                 -Xcudafe=--signed_chars" \
    "-fshort-enums                 -Xcudafe=--short_enums" \
    "-fchar8_t|-Zc:char8_t         -Xcudafe=--char8_t" \
    "-fno-char8_t|-Zc:char8_t-     -Xcudafe=--no_char8_t" \
    "-ffp-contract=off|-fp:strict  --fmad=false"

# The flags that have no such option, each with the compilers that ignore it and what to do instead.
CUDA_PRI_DEVICE_REFUSALS = \
    "-fpack-struct.*|-Zp[124]?                        nvcc        packing" \
    "-f(wrapv|trapv|no-strict-overflow)               nvcc        overflow" \
    "-fshort-wchar|-Zc:wchar_t-|-mms-bitfields        nvcc        types" \
    "-m(long-double-(64|128)|96bit-long-double|x?32)  nvcc        types" \
    "-malign-double|-fno-elide-constructors           nvcc        types" \
    "-funsigned-bitfields|-fsso-struct=.*             nvcc|clang  types" \
    "-fsingle-precision-constant|-fabi-version=[1-9].*  nvcc|clang  types" \
    "-f(wide-)?exec-charset=(?![uU][tT][fF]-?8$).*    nvcc|clang  types"

CUDA_PRI_DEVICE_FIXES = \
    "packing   Remove it, and put the structs that must be packed between $${LITERAL_HASH}pragma pack(push, 1) and $${LITERAL_HASH}pragma pack(pop)." \
    "overflow  Remove it. Or, if no CUDA source relies on signed overflow, write:  NVCCFLAGS += -Xcompiler OPPOSITE" \
    "types     Remove it. If some C++ files need it, build those as a library of their own."

# CUDA's own headers come before any that an option includes, and have read these macros by then.
CUDA_PRI_EARLY_MACROS = "_GLIBCXX_USE_CXX11_ABI|_GLIBCXX_DEBUG|CUDA_API_PER_THREAD_DEFAULT_STREAM"
msvc: CUDA_PRI_EARLY_MACROS = "_ITERATOR_DEBUG_LEVEL|CUDA_API_PER_THREAD_DEFAULT_STREAM"

# The most registers that each of 1024 threads can have. A block has 32K on the TK1, TX1, Nano and TX2,
# which also run the PTX of any older architecture, and 64K on every GPU after sm_62.
CUDA_PRI_REGISTER_LIMITS = "[2-5].|6[0-2] 32" ".* 64"

defineTest(cudaPriComposeDeviceOptions) {
    compiler = $$1
    flags = $$cudaPriFlagsInForce()
    options =
    for(flag, flags) {
        equals(compiler, nvcc): options += $$cudaPriLookUp(CUDA_PRI_DEVICE_EQUIVALENTS, $$flag)
        refusal = $$cudaPriWords($$cudaPriLookUp(CUDA_PRI_DEVICE_REFUSALS, $$flag))
        !isEmpty(refusal):!isEmpty(CUDA_PRI_SOURCES):contains(compiler, "($$first(refusal))"): cudaPriRefuseFlag($$flag, $$compiler, $$last(refusal))
    }
    !isEmpty(CUDA_PRI_SOURCES): cudaPriRefuseLateMacros()
    cudaPriChooseRegisterLimit()
    options += $$replace(CUDA_PRI_REGISTER_LIMIT, "^(.)", -maxrregcount=\\1)
    cudaPriSet(DEVICE_OPTIONS, $$cudaPriWithoutRivals($$options, $$CUDA_PRI_NVCCFLAGS $$CUDA_PRI_PRESET))
}

# The host compiler's flags for a CUDA source, less each that a later one takes back.
defineReplace(cudaPriFlagsInForce) {
    handedOn = $$cudaPriMatching($$CUDA_PRI_NVCCFLAGS $$CUDA_PRI_PRESET, "^(-Xcompiler|--compiler-options)[ =]")
    flags = $$find(CUDA_PRI_CXXFLAGS, "^(?!-D)") $$replace(handedOn, "^[^ =]*.", )
    flags = $$cudaPriWords($$cudaPriUnquoted($$cudaPriExpanded($$flags)))
    flags = $$find(flags, "^-[fmJZ]")
    flags = $$cudaPriReplaced($$replace(flags, ^-fno-signed-(char|bitfields), -funsigned-\\1), ^-fno-unsigned-, -fsigned-)
    return($$cudaPriLastOfEach($$flags, "-[fm](?:no-|un|(?!no-|un))([^=:]+)(?:[=:].*)?"))
}

defineTest(cudaPriRefuseFlag) {
    flag = $$1
    compiler = $$2
    fix = $$cudaPriLookUp(CUDA_PRI_DEVICE_FIXES, $$3)
    holder = QMAKE_CXXFLAGS
    contains(CUDA_PRI_NVCCFLAGS, ".*$$re_escape($$flag).*"): holder = NVCCFLAGS
    opposite = $$cudaPriReplaced($$replace(flag, ^-f, -fno-), ^-fno-no-, -f)
    cudaPriFail("$$holder have $$flag, which $$compiler ignores in device code. A kernel would see other types or results than the C++ files." \
                $$replace(fix, OPPOSITE, $$opposite))
}

# The precompiled header is among these options too.
defineTest(cudaPriRefuseLateMacros) {
    headers = $$cudaPriUnquoted($$cudaPriReplaced($$find(CUDA_PRI_CXXFLAGS, "^-include "), "^-include ", ))
    headers = $$cudaPriFindFiles($$headers)
    definition = "^\\s*$$LITERAL_HASH\\s*define\\s+($$CUDA_PRI_EARLY_MACROS)\\b.*"
    for(header, headers) {
        macros = $$cudaPriReplaced($$cudaPriMatching($$cat($$header, lines), $$definition), $$definition, \\1)
        for(macro, macros): !contains(CUDA_PRI_CXXFLAGS, "-D ?$${macro}(=.*)?"): \
            cudaPriFail("$$basename(header) defines $$macro, which a CUDA source would get too late, after CUDA's own headers." \
                        "Move the macro to DEFINES.")
    }
    return(true)
}

# With -G a kernel takes several times as many registers, and a block that launches in a release build
# can fail for lack of them. Launch bounds outrank this limit. Relocatable code gets it in every
# group, because a kernel with a limit cannot call a function without one.
defineTest(cudaPriChooseRegisterLimit) {
    cudaPriSet(REGISTER_LIMIT, )
    options = $$cudaPriDebugOptions() $$CUDA_PRI_NVCCFLAGS $$CUDA_PRI_PRESET
    contains(options, ".*-max(rregcount|ntid).*"): return(true)
    !contains(options, -G):if(isEmpty(CUDA_PRI_RDC)|!CONFIG(debug, debug|release)): return(true)
    named = $$cudaPriWordsOfArch($$CUDA_PRI_CODES $$find(options, $$CUDA_PRI_ARCH_OPTIONS))
    sms = $$cudaPriSorted($$cudaPriReplaced($$find(named, "\\d\\d"), "\\D", )) $$CUDA_PRI_SMS
    cudaPriSet(REGISTER_LIMIT, $$cudaPriLookUp(CUDA_PRI_REGISTER_LIMITS, $$first(sms)))
}
