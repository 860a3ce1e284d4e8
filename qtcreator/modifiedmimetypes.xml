<?xml version="1.0" encoding="UTF-8"?>
<!-- From cuda.pri's scripts/install, whose uninstall removes this file unless it has changed. -->
<mime-info>
    <mime-type type="text/vnd.nvidia.cuda.csrc" pattern="*.cu;*.cuh"/>
    <!-- A type that is changed here loses its precedence, and this one would take *.cu from it. -->
    <mime-type type="application/cu-seeme" pattern=""/>
</mime-info>
