#!/bin/sh
# Writes a register limit into the kernels of the PTX module that a step has just compiled:
#     compile_registers.sh LIMIT
# The driver compiles a module when the program loads it, and never sees nvcc's -maxrregcount.
# A kernel with its own bounds keeps them. OptiX's programs, whose names start with __, need none.
awk -v limit="$1" '
    /\.entry / { isUnbounded = ($0 !~ /\.entry __/) }
    /^\.(maxnreg|maxntid|reqntid)|;$/ { isUnbounded = 0 }
    /^[{]/ && isUnbounded { print ".maxnreg " limit; isUnbounded = 0 }
    { print }' <"$CUDA_PRI_DRAFT" >"$CUDA_PRI_DRAFT.limited" && mv -f "$CUDA_PRI_DRAFT.limited" "$CUDA_PRI_DRAFT"
