# Completes the two sets that a project can put in INSTALLS: cuda_modules and cuda_libraries.

defineTest(cudaPriAddInstalls) {
    cudaPriAppend(cuda_modules.CONFIG, no_check_exist)
    # qmake adds each module as it writes its rule. Qt Creator, which deploys them, writes none.
    qtc_run: for(kind, CUDA_PRI_KINDS): !equals(kind, object): for(source, CUDA_PRI_SOURCES.$$kind): \
        cudaPriNoteModule($$CUDA_PRI_MODULES_DIR$$cudaPriStems($$source).$$kind)
    !cudaPriOn(): INSTALLS -= cuda_modules
    cudaPriOn():!isEmpty(CUDA_PRI_SHIP_TO): cudaPriAddShippingCommands()
    else: INSTALLS -= cuda_libraries
    export(INSTALLS)
}

defineTest(cudaPriNoteModule) {
    cudaPriAppend(cuda_modules.files, $$absolute_path($$1, $$CUDA_PRI_BUILD_DIR))
    return(true)
}

defineTest(cudaPriAddShippingCommands) {
    action = copy
    target = $$cudaPriNativePath($$CUDA_PRI_SHIP_HOME)
    contains(INSTALLS, target):!isEmpty(target.path) {
        !msvc: action = relocate
        target = $$cudaPriUnderInstallRoot($$CUDA_PRI_SHIP_HOME)
        cudaPriAppend(cuda_libraries.depends, install_target)
        # The installed target says which libraries came with it.
        build_pass|isEmpty(BUILDS): cudaPriAddMakeLines("uninstall_target: uninstall_cuda_libraries")
    }
    destination = $$cudaPriUnderInstallRoot($$CUDA_PRI_SHIP_TO)
    msvc {
        script = call $$cudaPriNativePath($$cudaPriCopyOf(link_shipping.cmd))
        arguments = $(DESTDIR_TARGET) $$destination "\"$$shell_path($$join(CUDA_PRI_SHIP_FROM, ;))\""
    } else {
        script = $$cudaPriScript(link_shipping)
        others = $$cudaPriReplaced($$find(LIBS, ^-L) $$find(LIBS_PRIVATE, ^-L), ^-L, ) $$QMAKE_LIBDIR \
                 $$cudaPriReplaced($$find(LIBS, "/.*\\.so[.\\d]*$"), "/[^/]*$", )
        others = $$cudaPriUnescapedLibs($$others)
        name = $(TARGET)
        !contains(TEMPLATE, .*lib): name = $(QMAKE_TARGET)
        arguments = $$target/$$name $$destination $$shell_quote($$join(CUDA_PRI_SHIP_FROM, :)) $$shell_quote($$join(others, :, , :))
    }
    cudaPriAppend(cuda_libraries.extra, $$script $$action $$arguments)
    cudaPriAppend(cuda_libraries.uninstall, $$script remove $$arguments)
}

# As qmake writes it, which on Windows is after the drive.
defineReplace(cudaPriUnderInstallRoot) {
    path = $$cudaPriNativePath($$1)
    return($$replace(path, "^(\"?\\w:)?(?=.)", \\1$(INSTALL_ROOT)))
}
