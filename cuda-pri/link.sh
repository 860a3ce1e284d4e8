#!/bin/sh
# Runs a link on Linux, and sees to it that the result starts:  link.sh COMMAND...
# A run path serves only the libraries that a file names itself. So this asks the loader, without
# its cache, which of CUDA's it cannot reach through other libraries, and links again with those.
env "$@" || exit

runPath='' stubs='' previous=''
for word; do
    [ "$previous" != -o ] || output=$(dirname "$word")/${word##*/}
    previous=$word
    case $word in
    -Wl,-rpath,*) runPath=$runPath:${word#-Wl,-rpath,} ;;
    */stubs/libcuda.so) stubs=${word%/*} ;;
    esac
done

# The project's other libraries are taken to be found somehow when the program runs.
folders=/usr/local/lib:$LIBRARY_PATH
for word; do
    case $word in -L*) folder=${word#-L} ;; */*.so | */*.so.*) folder=${word%/*} ;; *) continue ;; esac
    case $runPath:$folder in *":$folder:"* | */stubs) continue ;; esac
    [ -e "$folder/libcudart_static.a" ] || folders=$folders:$folder
done

# The loader's file is ld-linux-x86-64.so.2 or the like, and before glibc 2.34 ld-2.27.so or the like.
loader=$(sed -n 's|.* \(/.*/ld[-6][^/]*[.]so[.0-9]*\)$|\1|p' /proc/self/maps | head -n 1)
# --verify gives 0 for a program and 2 for a library. Without it, the loader might run a static one.
"$loader" --verify "$output" 2>/dev/null
kind=$?
[ $kind = 0 ] || [ $kind = 2 ] || exit 0

# NVRTC opens its builtins when it is called, and has no run path to find them by.
unreachable() {
    printf '%s\n' "$loaded" | sed -nE 's/^.(lib(cu|nv|npp|nccl)[^ ]*) => not found.*/\1/p'
    case $loaded in *libnvrtc-builtins*) ;; *libnvrtc.so*) echo 'libnvrtc-builtins.so.*' ;; esac
}

# Up to CUDA 10 it asks for them without their version. Linking to an empty library of that name has
# the loader know the real one by it.
byWantedName() {
    case $loaded:$1 in
    *libnvrtc.so.[7-9].*:*/libnvrtc-builtins.* | *libnvrtc.so.10.*:*/libnvrtc-builtins.*)
        ld -shared -soname libnvrtc-builtins.so "$1" -o "$output.builtins" && echo "$output.builtins"
        ;;
    *) printf '%s\n' "$1" ;;
    esac
}
trap 'rm -f "$output.builtins"' EXIT

added=''
while :; do
    loaded=$(LD_TRACE_LOADED_OBJECTS=1 "$loader" --inhibit-cache --library-path "$folders" "$output" 2>/dev/null)
    before=$added
    for name in $(unreachable); do
        IFS=:
        for folder in $runPath; do
            for file in "$folder"/$name; do :; done
            case $added: in *":$name:"*) break ;; esac
            [ -e "$file" ] && added=$added:$name && set -- "$@" -Wl,--no-as-needed "$(byWantedName "$file")"
        done
        unset IFS
    done
    [ "$added" != "$before" ] || break
    env "$@" || exit
done

case $kind$stubs:$loaded in
2/*libcuda.so.1*)
    ! ldd "$output" | grep -q 'libcuda.so.1 => not found' ||
        echo "cuda.pri: $output calls NVIDIA's driver, which this machine lacks. To link a program to it here," \
            "give that program include(cuda.pri), or:  LIBS += -L$stubs -lcuda" >&2
    ;;
esac
