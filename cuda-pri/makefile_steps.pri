# Has make run every compile and the link through step.sh, which makes each a transaction, and gives
# host objects the same true lists of headers as CUDA objects. nmake cannot do either.

# A target is a step if a receipt is among its prerequisites. The script stands in for the shell, so
# that it gets make's signals, and so that commands look as usual to the tools that read make's output.
defineTest(cudaPriAddSteps) {
    scripts = step_headers.sh step_processes.sh compile_host.sh advice_errors.sh advice_errors.txt
    for(script, scripts): copy = $$cudaPriCopyOf($$script)
    copy = $$cudaPriProjectFile(folders, $$cudaPriHeaderFolderRules())
    step = "sh $$cudaPriReplaced($$cudaPriCopyOf(step.sh), "([ $$LITERAL_HASH])", "\\\\1")"
    cudaPriWrapLinker("$$cudaPriScript(advice_errors) link")
    !cudaPriCompilesHere(): return(true)

    cudaPriAddMakeLines("CUDA_PRI_SHELL := $(SHELL)" "CUDA_PRI_STEP := $$step" \
        "override SHELL = $(if $(filter %.cuda.d,$^),$(CUDA_PRI_STEP) compile )$(if $(filter %.cuda-linked,$^),$(CUDA_PRI_STEP) link )$(CUDA_PRI_SHELL)" \
        "override CUDA_PRI_OUTPUT = $@" "CUDA_PRI_FIND_MAKES := $$cudaPriForVariable($$cudaPriScript(step_processes)) makes" \
        "override CUDA_PRI_MAKES := $(if $(filter-out 0,$(MAKELEVEL)),$(shell $(CUDA_PRI_FIND_MAKES) 2>/dev/null))" \
        "export CUDA_PRI_OUTPUT CUDA_PRI_MAKES" "clean: cudaPriRemoveDrafts" ".PHONY: cudaPriRemoveDrafts")
    cudaPriAddMakeLines($$cudaPriRemoveDraftsIn($$CUDA_PRI_OBJECTS_DIR $$CUDA_PRI_MODULES_DIR ./))
    !equals(TEMPLATE, aux): cudaPriAddLinkReceipt()

    # qmake knows the generated sources, and their objects, only when it writes a rule's command.
    cudaPriSet(INPUT.last, $$_PRO_FILE_)
    cudaPriAppend(cudaPriLast.input, CUDA_PRI_INPUT.last)
    cudaPriAppend(cudaPriLast.output, cudaPriLastLines)
    cudaPriAppend(cudaPriLast.commands, ${QMAKE_FUNC_cudaPriLastLines})
    cudaPriAppend(cudaPriLast.CONFIG, no_link no_clean no_dependencies)
    !qtc_run: cudaPriAppend(QMAKE_EXTRA_COMPILERS, cudaPriLast)
}

# qmake writes this receipt too, in case the project's linker is one that step.sh does not recognise.
defineTest(cudaPriAddLinkReceipt) {
    receipt = $$CUDA_PRI_OBJECTS_DIR$$cudaPriHiddenName(linked)
    write_file($$absolute_path($$receipt, $$OUT_PWD))
    cudaPriAppend(PRE_TARGETDEPS, $$receipt)
    cudaPriAddMakeLines("$$cudaPriMakePath($$receipt): ;" "CUDA_PRI_FILES += $$cudaPriMakePath($$receipt)")
}

# The lines that make an output a step, given it and its receipt as make spells them.
defineReplace(cudaPriStepLines) {
    output = $$1
    receipt = $$2
    return("$$output: $$receipt" "$$receipt: ;" "-include $$receipt")
}

defineReplace(cudaPriLastLines) {
    return(@:$$cudaPriAsMakeLines($$cudaPriHostStepLines() $$cudaPriPrecompiledStepLines() $$cudaPriModuleCopyLines()))
}

# The objects that qmake's own rules compile. Others in OBJECTS are prebuilt, or the project's to make.
defineReplace(cudaPriHostStepLines) {
    stems = $$cudaPriStems($$cudaPriMatching($$SOURCES $$GENERATED_SOURCES $$NO_PCH_SOURCES, "\\.(c|cc|cpp|cxx|c\\+\\+|C|m|mm)$"))
    for(stem, stems): cudaPriIsHost.$$stem = true
    objects =
    for(object, OBJECTS): !isEmpty(cudaPriIsHost.$$cudaPriStems($$object)): objects += $$object
    objects = $$cudaPriMatching($$objects, "^((?!$$CUDA_PRI_BAD_IN_OUTPUT).)*$")
    folders = $$replace(objects, "[^/]*$", )
    objects = $$cudaPriMakePath($$objects)
    receipts = $$replace(objects, "(.)$", \\1.cuda.d)
    isEmpty(objects): return()
    return($$replace(objects, "(.+)", "\\1: \\1.cuda.d") "CUDA_PRI_HOST_RECEIPTS := $$receipts" "$(CUDA_PRI_HOST_RECEIPTS): ;" \
           "-include $(CUDA_PRI_HOST_RECEIPTS)" "CUDA_PRI_OUTPUTS += $(CUDA_PRI_HOST_RECEIPTS)" $$cudaPriRemoveDraftsIn($$unique(folders)))
}

# qmake names one for each language, and with clang adds .pch. step.sh keeps their receipts outside the folder.
defineReplace(cudaPriPrecompiledStepLines) {
    !precompile_header|isEmpty(PRECOMPILED_HEADER): return()
    folder = $$PRECOMPILED_DIR$$QMAKE_ORIG_TARGET$$QMAKE_PCH_OUTPUT_EXT
    names = c c++ objective-c objective-c++
    clang_pch_style: names = $$replace(names, "(.)$", \\1$$QMAKE_PCH_OUTPUT_EXT)
    lines = $$cudaPriRemoveDraftsIn($$folder/ $$PRECOMPILED_DIR)
    for(name, names): lines += $$cudaPriStepLines($$cudaPriMakePath($$folder/$$name), $$cudaPriMakePath($$folder-$${name}.cuda.d)) \
        "CUDA_PRI_OUTPUTS += $$cudaPriMakePath($$folder-$${name}.cuda.d)"
    return($$lines)
}

# Only a step that is killed outright leaves its drafts behind. Each folder ends in a slash.
defineReplace(cudaPriRemoveDraftsIn) {
    folders = $$unique(1)
    folders -= $$CUDA_PRI_DRAFT_FOLDERS
    cudaPriAppend(CUDA_PRI_DRAFT_FOLDERS, $$folders)
    commands = $$cudaPriReplaced($$cudaPriShellPaths($$replace(folders, ^-, ./-)), "(.+)", "@rm -f \\1*-cuda-draft[0-9]*")
    return($$replace(commands, "(.+)", "cudaPriRemoveDrafts::$$CUDA_PRI_NEXT_COMMAND\\1"))
}

# For step_headers.sh. A folder of the project's include path is followed even inside a system folder.
defineReplace(cudaPriHeaderFolderRules) {
    qt = $$[QT_INSTALL_HEADERS]
    options = $$cudaPriMatching($$CUDA_PRI_CXXFLAGS $$CUDA_PRI_NVCCFLAGS, "^-(I|isystem|idirafter)")
    kept = $$cudaPriProjectIncludeDirs() $$cudaPriUnquoted($$replace(options, "^-(I|[a-z]+)[ =]?", ))
    kept = $$find(kept, "^(?!$$re_escape($$qt)(/|$))/")
    # gcc follows the links in a system header's path.
    skipped = $$CUDA_PRI_INCLUDE_DIRS $$member(CUDA_PRI_REAL_FOLDERS, 1, -1) $$qt /usr/include $$find(QMAKE_DEFAULT_INCDIRS, "/usr/include$")
    return($$replace(kept, "(.+)", "keep \\1") $$replace(skipped, "(.+)", "skip \\1"))
}
