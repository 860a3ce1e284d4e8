# Works out which GPUs to build for.
# Gives CUDA_PRI_CODES (such as sm_62 compute_62; empty if NVCCFLAGS choose) and _CODES_WHY.
#
# In between, a target is written 62 (machine code, and PTX if it is the highest), 62-real
# (machine code alone) or 62-virtual (PTX alone).

# A board's chip and names, then its architecture. Thor's was renumbered in CUDA 13.
CUDA_PRI_BOARDS = \
    "tegra124|tk1       32" \
    "tegra210|tx1|nano  53" \
    "tegra186|tx2i?     62" \
    "tegra194|xavier    72" \
    "tegra234|orin      87" \
    "tegra264|thor      110 101"

# Tests replace this to stand in for a Jetson.
isEmpty(CUDA_PRI_DEVICE_TREE): CUDA_PRI_DEVICE_TREE = /proc/device-tree/compatible

defineTest(cudaPriChooseArchitectures) {
    options = $$cudaPriUserOptions()
    contains(options, "(-arch|-gencode) .*") {
        cudaPriSet(CODES_WHY, "NVCCFLAGS name them")
        return(true)
    }

    request = $$cudaPriArchRequest()
    setting = $$cudaPriArchSetting()
    cudaPriSet(CODES_WHY, "$$setting = $$request")
    words = $$cudaPriArchWords($$request)
    isEmpty(words): words = native

    targets =
    for(word, words) {
        equals(word, native): meaning = $$cudaPriNativeTargets()
        else: meaning = $$cudaPriTargets($$word)
        isEmpty(meaning): cudaPriFail( \
            "$$setting = $$request has \"$$word\", which is not an architecture." \
            "Write a number (86, 8.6, sm_86, compute_86, 86-real, 86-virtual, 90a), native, all, all-major," \
            "or a board: tk1, tx1, nano, tx2, xavier, orin or thor.")
        missing = $$cudaPriUnsupported($$meaning)
        !isEmpty(missing): cudaPriFailUnsupported("$$setting = $$request", $$first(missing), "remove $$setting")
        targets += $$meaning
    }
    cudaPriSet(CODES, $$cudaPriCodes($$targets))
}

# Tests whether the toolkit in hand builds what was asked for. The toolkit search uses it.
defineTest(cudaPriBuildsArchitectures) {
    words = $$cudaPriArchWords($$cudaPriArchRequest())
    for(word, words) {
        missing = $$cudaPriUnsupported($$cudaPriTargets($$word))
        !isEmpty(missing): return(false)
    }
    return(true)
}

defineReplace(cudaPriArchRequest) {
    isEmpty(CUDA_ARCH): return($$getenv(CUDAARCHS))
    return($$CUDA_ARCH)
}

defineReplace(cudaPriArchSetting) {
    isEmpty(CUDA_ARCH): return(CUDAARCHS)
    return(CUDA_ARCH)
}

# Lower case, and boards by their short names: "Jetson Orin Nano" is an orin, not a nano.
defineReplace(cudaPriArchWords) {
    text = $$lower($$join(1, " "))
    text = $$replace(text, "(jetson|agx)[ _-]?|[ _-]?nx\\b", )
    text = $$replace(text, "orin[ _-]?nano", orin)
    return($$cudaPriWords($$text))
}

# The targets that one word stands for; nothing if it is not an architecture.
defineReplace(cudaPriTargets) {
    plain = $$cudaPriPlainSms()
    equals(1, all): return($$plain)
    equals(1, all-major): return($$first(plain) $$find(plain, "0$"))

    board = $$cudaPriWords($$cudaPriLookUp(CUDA_PRI_BOARDS, $$1))
    for(sm, board): contains(plain, $$sm): return($$sm)
    !isEmpty(board): return($$first(board))

    target = $$replace(1, "^compute_?(\\d.*)", \\1-virtual)
    target = $$replace(target, "^sm_?|\\+ptx$", )
    target = $$replace(target, "^(\\d+)\\.(\\d)(?!\\d)", \\1\\2)
    return($$find(target, "^[1-9]\\d\\d?[a-z]?(-real|-virtual)?$"))
}

# Without the variants, such as 90a, that run on one chip alone.
defineReplace(cudaPriPlainSms) {
    return($$find(CUDA_PRI_SMS, "^\\d+$"))
}

defineReplace(cudaPriUnsupported) {
    sms = $$replace(1, "-.*", )
    sms -= $$CUDA_PRI_SMS
    return($$sms)
}

# cudaPriFailUnsupported(who, sm, the way out that keeps this toolkit)
defineTest(cudaPriFailUnsupported) {
    plain = $$cudaPriPlainSms()
    number = $$replace(2, "\\D", )
    lessThan(number, $$first(plain)): fix = "Install an older CUDA and set CUDA_DIR to it"
    else:greaterThan(number, $$last(plain)): fix = "Install a newer CUDA and set CUDA_DIR to it"
    else: fix = "Choose from $$CUDA_PRI_SMS"
    cudaPriFail("$$1 needs sm_$$2, but $$CUDA_PRI_TOOLKIT builds sm_$$first(plain) to sm_$$last(plain)." \
                "$$fix, or $${3}.")
}

# The Jetson this is, else this machine's GPUs, else the oldest, whose PTX runs on all the rest.
defineReplace(cudaPriNativeTargets) {
    plain = $$cudaPriPlainSms()
    found =
    why = "this is a cross build, so the toolkit's oldest"
    !cudaPriCrossBuild() {
        found = $$cudaPriJetsonSm()
        why = "this Jetson"
        isEmpty(found) {
            found = $$cudaPriGpuSms()
            why = "this machine's GPU"
        }
        isEmpty(found): why = "no GPU was found, so the toolkit's oldest"
    }
    cudaPriSet(CODES_WHY, $$why)
    isEmpty(found): return($$first(plain))

    targets =
    tooOld =
    for(sm, found) {
        below =
        for(known, plain): lessThan(known, $$sm): below = $$known
        contains(plain, $$sm): targets += $$sm
        else:!isEmpty(below): targets += $$below-virtual
        else: tooOld += $$sm
    }
    isEmpty(targets): cudaPriFailUnsupported($$why, $$first(tooOld), "build for other machines with CUDA_ARCH = all-major")
    else:!isEmpty(tooOld): cudaPriWarn("$$CUDA_PRI_TOOLKIT cannot build for this machine's older GPU, sm_$$first(tooOld).")
    return($$targets)
}

defineReplace(cudaPriJetsonSm) {
    !exists($$CUDA_PRI_DEVICE_TREE): return()
    !cudaPriRun("tr '\\000' ' ' <$$system_quote($$CUDA_PRI_DEVICE_TREE)"): return()
    words = $$cudaPriWords($$CUDA_PRI_OUTPUT)
    words = $$find(words, "^tegra\\d+$")
    return($$cudaPriTargets($$last(words)))
}

# Drivers before 510 cannot answer the first question, and toolkits before 11.6 the second.
defineReplace(cudaPriGpuSms) {
    questions = "nvidia-smi --query-gpu=compute_cap --format=csv,noheader" \
                $$system_quote($$system_path($$dirname(CUDA_PRI_NVCC)/__nvcc_device_query))
    for(question, questions) {
        !cudaPriRun($$question): next()
        sms = $$cudaPriWords($$find(CUDA_PRI_OUTPUT, "^[\\d., ]+$"))
        !isEmpty(sms): return($$replace(sms, "\\.", ))
    }
    return()
}

# nvcc's names for some targets: machine code from oldest to newest, then PTX.
defineReplace(cudaPriCodes) {
    targets = $$cudaPriSorted($$unique(1))
    real = $$find(targets, "^\\w+(-real)?$")
    real = $$replace(real, "^(\\w+).*", sm_\\1)

    open = $$find(targets, "^\\w+$")
    virtual = $$find(targets, -virtual) $$last(open)
    virtual = $$replace(virtual, "^(\\w+).*", compute_\\1)
    # sm_21 has no PTX of its own.
    codes = $$real $$replace(virtual, _21, _20)
    return($$unique(codes))
}
