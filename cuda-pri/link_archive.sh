#!/bin/sh
# Gives a static library's device link a device runtime of its own, while that is a step's draft:
#     link_archive.sh COMPILER LIBCUDADEVRT
# The runtime can join only one device link. Shared with the program's, or another library's, it
# is left out of that one, whose kernels then cannot launch kernels.
compiler=$1 runtime=$2 object=$CUDA_PRI_DRAFT
grep -q cuda_device_runtime "$object" || exit 0

# nvcc finds device code, and the list of what has been linked, by the names of their sections.
"$compiler" -r -nostdlib "$object" "$runtime" -o "$object.tmp" &&
    "$("$compiler" -print-prog-name=objcopy)" -w -G '__cudaRegisterLinkedBinary*' -L '*cuda_device_runtime*' \
        --rename-section __nv_relfatbin=.rodata.cudadevrt --rename-section __nv_module_id=.rodata.cuda_linked \
        "$object.tmp" "$object"
