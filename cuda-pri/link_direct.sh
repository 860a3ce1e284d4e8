#!/bin/sh
# Links a target that ships its CUDA libraries:  link_direct.sh CUDA_FOLDERS OTHER_FOLDERS COMMAND...
#
# The target's run path serves only the libraries that the target names itself, and several of NVIDIA's
# have no run path of their own. So the target is linked again, and names what those libraries load.
# An empty library stands in for each, because the linker records only a library's SONAME.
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

words=$#
for name in $(sh "${0%link_direct.sh}link_needs.sh" "$output" "$cudaFolders" "$otherFolders" | sed -n 's/^direct //p'); do
    readelf -d "$output" | grep -qF "[$name]" && continue
    compiler=$(for word; do case $word in -*) break ;; esac; printf '%s\n' "$word"; done | tail -n 1)
    "$compiler" -shared -nostdlib "-Wl,-soname,$name" -x c /dev/null -o "$standIns/$name" || exit
    set -- "$@" -Wl,--no-as-needed "$standIns/$name"
done
[ $# = $words ] || env "$@"
