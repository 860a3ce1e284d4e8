#!/bin/sh
# Gives a static library's device link a device runtime of its own:
#     link_archive.sh COMPILER LIBCUDADEVRT OBJECT
# The runtime can join only one device link. Shared with the program's, or another library's, it
# is left out of that one, whose kernels then cannot launch kernels.
compiler=$1 runtime=$2 object=$3
grep -q cuda_device_runtime "$object" || exit 0

# nvcc finds device code by its section, and takes "def ID" to say that ID has been linked.
"$compiler" -r -nostdlib "$object" "$runtime" -o "$object.tmp" &&
    "$("$compiler" -print-prog-name=objcopy)" -w -G '__cudaRegisterLinkedBinary*' -L '*cuda_device_runtime*' \
        --rename-section __nv_relfatbin=.rodata.cudadevrt "$object.tmp" &&
    LC_ALL=C sed 's/def \([0-9a-f_]*cuda_device_runtime\)/own \1/' "$object.tmp" >"$object"
status=$?
rm -f "$object.tmp"
[ $status = 0 ] || rm -f "$object"
exit $status
