# shellcheck shell=sh disable=SC2154  # the plan sets the variables
# Compiles a CUDA source's host code, for phases.sh. That code includes the fat binary as assembly text, so nvcc
# compiles it again after every edit to a kernel. We compile the host code to assembly with an .include in place of that
# text, and assemble it afterwards. The compiler then needs no GPU code, and is skipped if only kernels have changed.
data=cuda-pri-fatbin.s

# Tests that the host compiler is gcc, and that no option has it read or write a file besides the source and the object.
hostCanSplit() {
    [ "$isGcc" = 1 ] && eval "set -- $host" && shift || return
    previous='' keepSize=''
    for word; do
        case $previous in -[DUIx] | -isystem | -idirafter | -iquote) previous='' && continue ;; esac
        previous=$word
        case $word in -fno-*) word=-f${word#-fno-} ;; esac
        case $word in
        -W[ap],* | -mtune=native | -march=native | -mcpu=native) return 1 ;;
        -g | -g[1-3] | -ggdb* | -gdwarf*) keepSize=true ;;
        -[DUIOWm]* | -[cwx] | -isystem* | -idirafter* | -iquote* | -std=* | -pthread | --sysroot=* | "$hostSource") ;;
        -f[pP][iI][cCeE] | -fvisibility* | -fexceptions | -frtti | -fopenmp | -f*signed-char | -f*-math* | -fplt) ;;
        -ffunction-sections | -fdata-sections | -f*-prefix-map=* | -fstack-*prot* | -fcf-protection* | -funroll-*) ;;
        -f*omit-*frame-pointer | -fstrict-aliasing | -ffp-contract=* | -ftree-vectorize | -f*unwind-tables) ;;
        -fdiagnostics-color* | -fmessage-length=* | -fpermissive) ;;
        *) return 1 ;;
        esac
    done
}

# Moves the fat binary out of its C file. Debug information records the array's size and line, so with -g those stay.
# cat does the writing, because some versions of sed do not report a full disk.
extractFatbin() {
    LC_ALL=C sed -n 's/^"\(\.quad .*\)\\n"$/\1/p' "$embedded" | cat >"$folder/$data" &&
        LC_ALL=C awk -v keepSize="$keepSize" -v data=$data '
            !keepSize { sub(/ fatbinData[[][0-9]+[]];$/, " fatbinData[];") }
            !/^"\.quad / { print; next }
            !quads++ { print "\".include \\\"" data "\\\"\\n\""; next }
            keepSize { print "" }' <"$embedded" >"$folder/embedded" && mv -f "$folder/embedded" "$embedded"
}

# cudafe++ leaves the kernels' bodies in the host code, between "#if 0" and "#endif". They are left out of the key.
compileHost() {
    LC_ALL=C sed '/^#if 0$/,/^#endif$/s/.*//' "$hostSource" "$stub" "$embedded" | md5sum >"$folder/host.input" &&
        phase host "${host% \"*} -S \"\$hostSource\" -o \"\$folder/host.s\"" "$folder/host.input" "$folder/host.s"
}

# Compiles the host code before the GPU code is ready, with the C file of the previous build. cicc writes the stub long
# before it has optimised the kernels. This is a guess, and finishHost() compiles again if an input turns out different.
jobEarlyHost() {
    until [ -e "$folder/$hostPhase.ended" ] && { [ -e "$folder/$stubPhase.ended" ] || stubIsWhole; }; do
        [ ! -e "$folder/failed" ] && sleep 0.003 || return 0
    done
    # If every job has ended, there is nothing to gain by guessing.
    for other in $jobs; do
        read -r state <"$folder/$other.taken"
        [ "$state" = 0 ] || { compileHost; break; }
    done
    return 0
} >/dev/null

stubIsWhole() {
    [ -e "$folder/$stubPhase.began" ] && [ "$(tail -n 1 "$stub")" = '#pragma GCC diagnostic pop' ]
}

# A module has no host code. A command that cannot be split runs as nvcc wrote it.
finishHost() {
    [ -n "$host" ] || return 0
    $splits || { eval "$host -o \"\$CUDA_PRI_DRAFT\""; return; }
    extractFatbin && compileHost &&
        eval "${host% \"*} -I\"\$folder\" -x assembler \"\$folder/host.s\" -o \"\$CUDA_PRI_DRAFT\""
}
