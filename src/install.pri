# make install and make uninstall. PREFIX may be given to qmake or to make.

# A project that installs in qmake's own way needs none of this.
contains(INSTALLS, target): return()

isEmpty(PREFIX): PREFIX = /usr/local

qtc_run {
    # Qt Creator deploys to a board what INSTALLS lists.
    target.path = $$PREFIX/bin
    INSTALLS += target
} else:!debug_and_release|build_pass {
    folder = \"$(INSTALL_ROOT)$(patsubst ~/%,$(HOME)/%,$(or $(PREFIX),$$PREFIX))/bin\"
    install.depends = first
    install.commands = mkdir -p $$folder && $(INSTALL_PROGRAM) $(TARGET) $$folder
    uninstall.commands = rm -f $$folder/$(QMAKE_TARGET)
    QMAKE_EXTRA_TARGETS += install uninstall
}
