#!/bin/sh
# Links a target that ships its CUDA libraries:  link_direct.sh CUDA_FOLDERS OTHER_FOLDERS COMMAND...
#
# The loader uses the target's run path only for libraries that the target links directly, and several NVIDIA libraries
# have no run path of their own. So we link again, and add the files that those libraries load. The linker records only
# a library's SONAME. If a file is loaded by another name, we link an empty library whose SONAME is that name.
cudaFolders=$1 otherFolders=$2
shift 2
"$@" || exit

previous=''
for word; do
    [ "$previous" != -o ] || output=$word
    previous=$word
done
temporary=$(mktemp -d) || exit
trap 'rm -rf "$temporary"' EXIT

# makeEmptyLibrary NAME COMMAND... uses the link command's compiler, and its options that select the target platform.
makeEmptyLibrary() {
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
    "$@" -shared -nostdlib "-Wl,-soname,$file" -x c /dev/null -o "$temporary/$file"
}

words=$#
IFS='
'
set -f
needs=$(sh "${0%link_direct.sh}link_needs.sh" "$output" "$cudaFolders" "$otherFolders")
for library in $(printf '%s\n' "$needs" | sed -n 's/^direct //p'); do
    name=${library##*/}
    readelf -d "$output" | grep -F '(NEEDED)' | grep -qF "[$name]" && continue
    readelf -d "$library" | grep -F '(SONAME)' | grep -qF "[$name]" ||
        { makeEmptyLibrary "$name" "$@" && library=$temporary/$name; } || exit
    set -- "$@" -Wl,--no-as-needed "$library"
done
[ $# = $words ] || "$@"
