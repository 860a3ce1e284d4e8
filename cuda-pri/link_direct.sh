#!/bin/sh
# Links a target that ships its CUDA libraries:  link_direct.sh CUDA_FOLDERS OTHER_FOLDERS COMMAND...
#
# The target's run path serves only the libraries that the target names itself, and several of NVIDIA's
# have no run path of their own. So the target is linked again, and names what those libraries load.
# The linker records only a library's SONAME, so an empty library stands in for any other name.
cudaFolders=$1 otherFolders=$2
shift 2
env "$@" || exit

previous=''
for word; do
    [ "$previous" != -o ] || output=$word
    previous=$word
done
standIns=$(mktemp -d) || exit
trap 'rm -rf "$standIns"' EXIT

# standIn NAME COMMAND... makes one with the command's compiler, and its options that choose the target.
standIn() {
    file=$1 isCompiler=true
    shift
    for word; do
        shift
        case $word in
        --target=* | --gcc-toolchain=* | -B?* | -fuse-ld=*) set -- "$@" "$word" ;;
        -*) isCompiler=false ;;
        *) ! $isCompiler || set -- "$@" "$word" ;;
        esac
    done
    env "$@" -shared -nostdlib "-Wl,-soname,$file" -x c /dev/null -o "$standIns/$file"
}

words=$#
IFS='
'
set -f
for library in $(sh "${0%link_direct.sh}link_needs.sh" "$output" "$cudaFolders" "$otherFolders" | sed -n 's/^direct //p'); do
    name=${library##*/}
    readelf -d "$output" | grep -F '(NEEDED)' | grep -qF "[$name]" && continue
    readelf -d "$library" | grep -F '(SONAME)' | grep -qF "[$name]" || { standIn "$name" "$@" && library=$standIns/$name; } || exit
    set -- "$@" -Wl,--no-as-needed "$library"
done
[ $# = $words ] || env "$@"
