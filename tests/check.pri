# Gives the program's Makefile a `make check` that builds tests.pro in a folder of its own, with
# the settings that this qmake was given.

arguments =
for(argument, QMAKE_ARGS): arguments += $$shell_quote($$argument)

check.commands = mkdir -p build-check && cd build-check && \
    $(QMAKE) $$shell_quote($$clean_path($$PWD/../tests.pro)) $$arguments && $(MAKE) check
check.CONFIG = phony
QMAKE_EXTRA_TARGETS += check

cleanTests.commands = rm -rf build-check
distclean.depends += cleanTests
QMAKE_EXTRA_TARGETS += cleanTests distclean
