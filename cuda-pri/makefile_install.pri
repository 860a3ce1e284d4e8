# Completes the two sets that a project can put in INSTALLS: cuda_modules and cuda_libraries.

defineTest(cudaPriAddInstalls) {
    cudaPriAppend(cuda_modules.CONFIG, no_check_exist)
    # qmake adds each module as it writes its rule. Qt Creator, which deploys them, writes none.
    qtc_run: cudaPriNoteModule($$cudaPriListedModules())
    !cudaPriOn(): INSTALLS -= cuda_modules
    cudaPriOn():!isEmpty(CUDA_PRI_SHIP_TO): cudaPriAddShippingCommands()
    else: INSTALLS -= cuda_libraries
    export(INSTALLS)
}

defineTest(cudaPriNoteModule) {
    names = $$1
    for(name, names): cudaPriAppend(cuda_modules.files, $$absolute_path($$CUDA_PRI_MODULES_DIR$$name, $$CUDA_PRI_BUILD_DIR))
    return(true)
}

defineTest(cudaPriAddShippingCommands) {
    action = copy
    target = $$cudaPriNativePath($$CUDA_PRI_SHIP_HOME)
    contains(INSTALLS, target):!isEmpty(target.path) {
        !msvc: action = relocate
        target = $$cudaPriUnderInstallRoot($$CUDA_PRI_SHIP_HOME)
        cudaPriAppend(cuda_libraries.depends, install_target)
    }
    destination = $$cudaPriUnderInstallRoot($$CUDA_PRI_SHIP_TO)
    name = $(TARGET)
    !contains(TEMPLATE, .*lib): name = $(QMAKE_TARGET)
    # The name under which the target claims its libraries, which tells it from another in another folder.
    way = $$relative_path($$CUDA_PRI_SHIP_HOME/$$basename(TARGET), $$CUDA_PRI_SHIP_TO)
    owner = $$replace(way, "[^A-Za-z0-9+-]", _).$$TEMPLATE
    msvc {
        script = call $$cudaPriNativePath($$cudaPriCopyOf(link_shipping.cmd))
        arguments = $(DESTDIR_TARGET) "\"$$shell_path($$join(CUDA_PRI_SHIP_FROM, ;))\""
    } else {
        script = $$cudaPriScript(link_shipping)
        arguments = $$target/$$name $$cudaPriShippingFolders()
    }
    cudaPriAppend(cuda_libraries.extra, $$script $$action $$owner $$destination $$arguments)
    cudaPriAppend(cuda_libraries.uninstall, $$script remove $$owner $$destination)
}

# The two lists in which link_needs.sh looks for libraries: CUDA's folders, and the project's own.
defineReplace(cudaPriShippingFolders) {
    script = $$cudaPriCopyOf(link_needs.sh)
    others = $$cudaPriReplaced($$find(LIBS, ^-L) $$find(LIBS_PRIVATE, ^-L), ^-L, ) $$QMAKE_LIBDIR \
             $$cudaPriReplaced($$find(LIBS, "/.*\\.so[.\\d]*$"), "/[^/]*$", )
    others = $$cudaPriUnescapedLibs($$others)
    return($$shell_quote($$join(CUDA_PRI_SHIP_FROM, :)) $$shell_quote($$join(others, :, , :)))
}

# As qmake writes it, which on Windows is after the drive.
defineReplace(cudaPriUnderInstallRoot) {
    path = $$cudaPriNativePath($$1)
    return($$replace(path, "^(\"?\\w:)?(?=.)", \\1$(INSTALL_ROOT)))
}
