# shellcheck shell=sh disable=SC2154  # the plan sets variables
# Compiles a CUDA source's host code, for phases.sh. That code includes the fat binary as assembly text, so nvcc
# compiles it again after every edit to a kernel. We split that phase. We compile the host code to assembly with a
# marker in place of the text, and fill the text in before we assemble. So the compiler is skipped if only kernels have
# changed. The assembler's own .include would not do, because a compiler cache does not see through it.
marker=.cuda_pri_fat_binary

# Tests that the host compiler is gcc, and that we know every option. Another option might read or write another file.
hostCanSplit() {
    [ "$isGcc" = 1 ] && eval "set -- $host" && shift || return
    previous='' isDebug=''
    for word; do
        case $previous in -[DUIx] | -isystem | -idirafter | -iquote) previous='' && continue ;; esac
        previous=$word
        case $word in -fno-*) word=-f${word#-fno-} ;; esac
        case $word in
        -W[ap],* | -m*=native*) return 1 ;;
        -g | -g[1-3] | -ggdb* | -gdwarf*) isDebug=true ;;
        -[DUIOWm]* | -[cwx] | -isystem* | -idirafter* | -iquote* | -std=* | -pthread | --sysroot=* | "$hostSource") ;;
        -f[pP][iI][cCeE] | -fvisibility* | -fexceptions | -frtti | -fopenmp | -f*signed-char | -f*-math* | -fplt) ;;
        -ffunction-sections | -fdata-sections | -f*-prefix-map=* | -fstack-*prot* | -fcf-protection* | -funroll-*) ;;
        -f*omit-*frame-pointer | -fstrict-aliasing | -ffp-contract=* | -ftree-vectorize | -f*unwind-tables) ;;
        -fdiagnostics-color* | -fmessage-length=* | -fpermissive) ;;
        *) return 1 ;;
        esac
    done
}

# Takes the fat binary out of its C file. Debug information records the array's size and line, so with -g those stay.
markFatbin() {
    mv -f "$embedded" "$folder/whole.c" && LC_ALL=C awk -v isDebug="$isDebug" -v marker=$marker '
        !isDebug { sub(/ fatbinData[[][0-9]+[]];$/, " fatbinData[];") }
        !/^"\.quad / { print; next }
        !quads++ { print "\"" marker "\\n\""; next }
        isDebug { print "" }' "$folder/whole.c" >"$embedded"
}

# cat does the writing, because some versions of awk do not report a full disk.
fillInFatbin() {
    LC_ALL=C awk -v marker=$marker '
        NR == FNR { if (/^"\.quad /) quads[count++] = substr($0, 2, length($0) - 4); next }
        $0 == marker { for (i = 0; i < count; i++) print quads[i]; next }
        { print }' "$folder/whole.c" "$folder/host.s" | cat >"$folder/whole.s"
}

# cudafe++ leaves the kernels' bodies in the host code, between "#if 0" and "#endif". They are left out of the key.
compileHost() {
    LC_ALL=C awk '$0 == "#if 0", $0 == "#endif" { print ""; next } { print }' "$hostSource" "$stub" "$embedded" |
        md5sum >"$folder/host.input" &&
        phase host "${host% \"*} -S \"\$hostSource\" -o \"\$folder/host.s\"" "$folder/host.input" "$folder/host.s"
}

# cicc writes the stub long before it has optimised the kernels.
hostInputsAreReady() {
    [ -e "$folder/$hostPhase.ended" ] || return
    [ -e "$folder/$stubPhase.ended" ] ||
        { [ -e "$folder/$stubPhase.began" ] && [ "$(tail -n 1 "$stub")" = '#pragma GCC diagnostic pop' ]; }
}

# Compiles the host code while other jobs are still running, with the C file from the previous build. This is a guess,
# so it waits only for about a minute, and finishHost() compiles again if an input turns out to be different.
jobEarlyHost() {
    tries=0
    until hostInputsAreReady; do
        [ ! -e "$folder/failed" ] && [ $((tries += 1)) -lt 10000 ] && sleep 0.005 || return 0
    done
    for other in $jobs; do statusOf "$other" || { compileHost; break; }; done
    return 0
}

# A module has no host code. A command that cannot be split runs as nvcc wrote it.
finishHost() {
    [ -n "$host" ] || return 0
    $splits || { eval "$host -o \"\$CUDA_PRI_DRAFT\""; return; }
    markFatbin && compileHost && fillInFatbin &&
        eval "${host% \"*} -x assembler \"\$folder/whole.s\" -o \"\$CUDA_PRI_DRAFT\""
}
