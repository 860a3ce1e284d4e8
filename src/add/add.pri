SOURCES += $$PWD/add_cpu.c
