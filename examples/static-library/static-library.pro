# A static library whose device code spans two files, and a C program that knows nothing of CUDA.

TEMPLATE = subdirs
SUBDIRS = geometry app
app.depends = geometry
