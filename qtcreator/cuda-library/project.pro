# A library and its test. Run starts the test, and so does `make check`.

TEMPLATE = subdirs
SUBDIRS = lib test
test.depends = lib
