# Works out what an installed target needs, for INSTALLS += cuda_libraries.
# Gives CUDA_PRI_SHIP_TO, _SHIP_HOME (the target's folder), _SHIP_FLAGS and _SHIP_FROM, and the
# scripts link_needs.sh, link_direct.sh, link_shipping.sh and link_shipping.cmd.

defineTest(cudaPriChooseShipping) {
    libraries = $$1
    !contains(INSTALLS, cuda_libraries): return(true)
    mac|staticlib|equals(TEMPLATE, aux) {
        cudaPriWarn("INSTALLS += cuda_libraries copies nothing here. It serves programs and shared libraries, on Linux and Windows.")
        return(true)
    }
    cudaPriSet(SHIP_TO, $$cudaPriInstallFolder($$cuda_libraries.path))
    # A target that is not installed is shipped from where it is built.
    contains(INSTALLS, target):!isEmpty(target.path): cudaPriSet(SHIP_HOME, $$cudaPriInstallFolder($$target.path))
    else: cudaPriSet(SHIP_HOME, $$absolute_path($$join(DESTDIR, " "), $$OUT_PWD))

    msvc {
        folders = $$CUDA_PRI_RUN_PATH
        for(dir, CUDA_PRI_SEARCH_DIRS): folders *= $$cudaPriGlob($$clean_path($$dir/../bin)) $$cudaPriGlob($$clean_path($$dir/../../bin))
        cudaPriSet(SHIP_FROM, $$folders)
        return(true)
    }
    folders = $$CUDA_PRI_SEARCH_DIRS $$cudaPriReplaced($$find(libraries, /), "/[^/]*$", ) $$CUDA_PRI_RUN_PATH
    cudaPriSet(SHIP_FROM, $$unique(folders))

    way = $$relative_path($$CUDA_PRI_SHIP_TO, $$CUDA_PRI_SHIP_HOME)
    way = $$cudaPriReplaced($$way/, "^\\.?/", )
    cudaPriRefusePaths($$way, "[:,$\\\\$$LITERAL_HASH]", "cuda_libraries.path would not work as a run path")
    # The last slash keeps the linker from sharing this text with a symbol's name.
    cudaPriSet(SHIP_FLAGS, "-Wl,-rpath,\\\$\$ORIGIN/$$way")
}

# As qmake reads a .path.
defineReplace(cudaPriInstallFolder) {
    return($$absolute_path($$join(1, " "), $$_PRO_FILE_PWD_))
}
