# Chooses the GPUs to build for.
# Gives CUDA_PRI_TARGETS (empty if NVCCFLAGS choose) and _TARGETS_WHY. A target is written 62 (machine
# code, and PTX if it is the highest), 62-real (machine code alone) or 62-virtual (PTX alone).

# A name, and its architectures. It stands for those that the toolkit builds. Thor's was renumbered
# in CUDA 13.
CUDA_PRI_ARCH_NAMES = \
    "tegra124|tk1 32" "tegra210|tx1|nano 53" "tegra186|tx2i? 62" "tegra194|xavier 72" "tegra234|orin 87" "tegra264|thor 110 101" \
    "kepler 30 32 35 37" "maxwell 50 52 53" "pascal 60 61 62" "volta 70 72" "turing 75" "ampere 80 86 87" "ada|lovelace 89" \
    "hopper 90" "blackwell 100 101 103 110 120 121"

defineTest(cudaPriChooseArchitectures) {
    words = $$cudaPriArchWords()
    asked = "$$CUDA_PRI_ORIGIN.arch = $$CUDA_PRI_WANTED.arch"
    why = $$asked
    isEmpty(words): why = "NVCCFLAGS name them"
    targets =
    for(word, words) {
        meaning = $$cudaPriTargetsOf($$word)
        missing = $$cudaPriUnsupported($$meaning)
        isEmpty(meaning) {
            cudaPriFail("$$asked has \"$$word\", which is not an architecture." \
                        "Write a number (86, 8.6, sm_86, compute_86, 86-real, 86-virtual, 90a), native, all, all-major," \
                        "a family: kepler, maxwell, pascal, volta, turing, ampere, ada, hopper or blackwell," \
                        "or a board: tk1, tx1, nano, tx2, xavier, orin or thor.")
        } else:equals(word, native) {
            why = $$CUDA_PRI_NATIVE_WHY
            contains(why, "nvidia-smi.*"): cudaPriWarn("nvidia-smi cannot say which GPUs this machine has:" $$cudaPriComplaint() \
                                                       "Repair the driver, or name your GPU, as in:  CUDA_ARCH = 86")
            meaning -= $$missing
            isEmpty(meaning): cudaPriFailUnsupported($$why, $$first(missing), "build for other machines with CUDA_ARCH = all-major")
            else:!isEmpty(missing): cudaPriWarn("$$CUDA_PRI_TOOLKIT cannot build for this machine's older GPU, sm_$$first(missing).")
        } else:!isEmpty(missing) {
            cudaPriFailUnsupported($$asked, $$first(missing), "remove $$CUDA_PRI_ORIGIN.arch")
        }
        targets += $$meaning
    }
    cudaPriSet(TARGETS, $$cudaPriSorted($$unique(targets)))
    cudaPriSet(TARGETS_WHY, $$why)
}

defineTest(cudaPriBuildsArchitectures) {
    words = $$cudaPriArchWords() $$cudaPriWordsOfArch($$CUDA_PRI_GROUP_ARCHS)
    missing =
    for(word, words): missing += $$cudaPriUnsupported($$cudaPriTargetsOf($$word))
    isEmpty(missing): return(true)
    return(false)
}

defineReplace(cudaPriArchWords) {
    contains(CUDA_PRI_NVCCFLAGS, "(-arch|-gencode)[ =].*"): return()
    words = $$cudaPriWordsOfArch($$CUDA_PRI_WANTED.arch)
    isEmpty(words): words = native
    return($$words)
}

# A setting in lower case and without nvcc's option names. "Jetson Orin Nano" is an orin.
defineReplace(cudaPriWordsOfArch) {
    text = $$lower($$join(1, " "))
    contains(text, ".*code=.*"): text = $$replace(text, "sm_(\\w+)", \\1-real)
    text = $$replace(text, "arch=compute_\\w+,|-*(gencode|generate-code|(gpu-)?(arch(itecture)?|code))\\b=?|[\\[\\]\\\\'\"]", " ")
    text = $$replace(text, "(jetson|agx)[ _-]?|[ _-]?nx\\b", )
    text = $$replace(text, "ada[ _-]?lovelace", ada)
    return($$cudaPriWords($$replace(text, "orin[ _-]?nano", orin)))
}

# The targets that one word stands for; nothing if it is not an architecture.
defineReplace(cudaPriTargetsOf) {
    word = $$1
    # Without the variants, such as 90a, that run on one chip alone.
    plain = $$find(CUDA_PRI_SMS, "^\\d+$")
    equals(word, native): targets = $$cudaPriNativeTargets($$plain)
    equals(word, native): return($$targets)
    equals(word, all): return($$plain)
    equals(word, all-major): return($$first(plain) $$find(plain, "0$"))
    named = $$cudaPriWords($$cudaPriLookUp(CUDA_PRI_ARCH_NAMES, $$replace(word, "-(real|virtual)$", )))
    !isEmpty(named) {
        built = $$find(plain, "^($$join(named, |))$")
        isEmpty(built): built = $$first(named)
        return($$replace(built, "(.)$", \\1$$replace(word, "^[^-]*", )))
    }

    target = $$replace(word, "^compute_?(\\d.*)", \\1-virtual)
    target = $$replace(target, "^sm_?|\\+ptx$", )
    target = $$replace(target, "^(\\d+)\\.(\\d)(?!\\d)", \\1\\2)
    return($$find(target, "^[1-9]\\d\\d?[a-z]?(-real|-virtual)?$"))
}

# The Jetson this is, else this machine's GPUs, else the oldest, whose PTX runs on all the rest.
defineReplace(cudaPriNativeTargets) {
    known = $$1
    cudaPriSet(NATIVE_WHY, "this is a cross build, so the toolkit's oldest")
    cudaPriIsForeign($$cudaPriProcessorOf($$cudaPriFirstCompiler())): return($$first(known))
    cudaPriSet(NATIVE_WHY, "this Jetson")
    found = $$cudaPriTargetsOf($$cudaPriJetsonChip())
    isEmpty(found) {
        found = $$cudaPriGpuSms($$CUDA_PRI_NVCC)
        !isEmpty(found): cudaPriSet(NATIVE_WHY, "this machine's GPU")
        else:isEmpty(CUDA_PRI_OUTPUT): cudaPriSet(NATIVE_WHY, "no GPU was found, so the toolkit's oldest")
        else: cudaPriSet(NATIVE_WHY, "nvidia-smi failed, so the toolkit's oldest")
    }
    isEmpty(found): return($$first(known))
    targets =
    for(sm, found) {
        target = $$sm
        !contains(known, $$sm): for(older, known): lessThan(older, $$sm): target = $$older-virtual
        targets += $$target
    }
    return($$targets)
}

defineReplace(cudaPriUnsupported) {
    sms = $$replace(1, "-.*", )
    sms -= $$CUDA_PRI_SMS
    return($$sms)
}

defineTest(cudaPriFailUnsupported) {
    who = $$1
    sm = $$2
    otherWay = $$3
    plain = $$find(CUDA_PRI_SMS, "^\\d+$")
    number = $$replace(sm, "\\D", )
    lessThan(number, $$first(plain)): fix = "Install an older CUDA and set CUDA_DIR to it"
    else:greaterThan(number, $$last(plain)): fix = "Install a newer CUDA and set CUDA_DIR to it"
    else: fix = "Choose from $$CUDA_PRI_SMS"
    cudaPriFail("$$who needs sm_$$sm, but $$CUDA_PRI_TOOLKIT builds sm_$$first(plain) to sm_$$last(plain)." "$$fix, or $${otherWay}.")
}
