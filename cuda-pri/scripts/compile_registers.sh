#!/bin/sh
# Writes a register limit into each kernel of the PTX module in the step's draft:  compile_registers.sh LIMIT
# The driver compiles the PTX when the program loads the module, so it never sees nvcc's -maxrregcount. Skips kernels
# that already have a limit or launch bounds, and OptiX programs (their names start with __), which need no limit.
awk -v limit="$1" '
    /\.entry / { isUnbounded = ($0 !~ /\.entry __/) }
    /^\.(maxnreg|maxntid|reqntid)|;$/ { isUnbounded = 0 }
    /^[{]/ && isUnbounded { print ".maxnreg " limit; isUnbounded = 0 }
    { print }' <"$CUDA_PRI_DRAFT" >"$CUDA_PRI_DRAFT.limited" && mv -f "$CUDA_PRI_DRAFT.limited" "$CUDA_PRI_DRAFT"
