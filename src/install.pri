# make install and make uninstall. PREFIX may be given to qmake or to make.

# Do nothing if the project already has its own INSTALLS += target.
contains(INSTALLS, target): return()

isEmpty(PREFIX): PREFIX = /usr/local

qtc_run {
    # Qt Creator reads INSTALLS to decide which files to deploy to a board.
    target.path = $$PREFIX/bin
    INSTALLS += target
} else:!debug_and_release|build_pass {
    folder = \"$(INSTALL_ROOT)$(patsubst ~/%,$(HOME)/%,$(or $(PREFIX),$$PREFIX))/bin\"
    install.depends = first
    install.commands = mkdir -p $$folder && $(INSTALL_PROGRAM) $(TARGET) $$folder
    uninstall.commands = rm -f $$folder/$(QMAKE_TARGET)
    QMAKE_EXTRA_TARGETS += install uninstall
}
