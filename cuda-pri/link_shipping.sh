#!/bin/sh
# Copies the CUDA libraries that a target needs, or removes the copies:
#     link_shipping.sh copy|relocate OWNER DESTINATION TARGET CUDA_FOLDERS OTHER_FOLDERS
#     link_shipping.sh remove OWNER DESTINATION
# relocate also takes this machine's folders out of TARGET's run path. link_needs.sh explains the folders.
#
# Several programs can share DESTINATION. So each claims the files that it needs, with an empty file
# .cuda-libraries/NAME/OWNER, and a file is removed with its last claim. A file that is there with no
# claim is someone else's, and is neither replaced nor removed.
action=$1 owner=$2 destination=$3 target=$4 cudaFolders=$5 otherFolders=$6
claims=$destination/.cuda-libraries
export LC_ALL=C

if [ "$action" = remove ]; then
    for claim in "$claims"/*/"$owner"; do
        folder=${claim%/*}
        rm -f "$claim"
        ! rmdir "$folder" 2>/dev/null || rm -f "$destination/${folder##*/}"
    done
    rmdir "$claims" 2>/dev/null
    exit 0
fi

IFS=':
'
set -f

# entries FILE TAG prints the values of one kind in a file's dynamic section.
entries() {
    readelf -d "$1" | sed -nE "s/^ *0x[0-9a-f]+ [(]$2[)][^[]*[[](.*)[]]\$/\\1/p"
}

fail() {
    echo "ERROR: cuda.pri: $*" >&2
    exit 1
}

# A library keeps its real name, by which cuDNN opens its parts, and the others become links.
shipWithLinks() {
    real=$(readlink -f "$1")
    case $shipped: in *":$real:"*) ;; *) put "${real##*/}" install -m 644 "$real" ;; esac
    shipped=$shipped:$real
    for name in "${1##*/}" $(entries "$real" SONAME); do
        [ "$name" = "${real##*/}" ] || put "$name" ln -s "${real##*/}"
    done
}

# put NAME COMMAND... A new file takes the old one's place, so a program that is running keeps its own.
put() {
    path=$destination/$1 claim=$claims/$1
    shift
    if [ -e "$path" ] && [ ! -d "$claim" ]; then
        cmp -s "$path" "$real" || fail "$path differs from $real, and another installer put it there. Remove it, or change cuda_libraries.path."
        return
    fi
    [ "$1" = ln ] || echo "cuda.pri: installing $path"
    mkdir -p "$claim" && true >"$claim/$owner" && "$@" "$path.$$" && mv -f "$path.$$" "$path" && return
    rm -f "$path.$$"
    exit 1
}

# A folder goes if it is CUDA's, or the target's libraries came from it, and none is still only there.
isSpent() {
    case :$cudaFolders: in *":$1:"*) spent=true ;; *) spent=false ;; esac
    for name in $(entries "$target" NEEDED); do
        [ -e "$1/$name" ] || continue
        [ -e "$destination/$name" ] || [ -e "${target%/*}/$name" ] || return 1
        spent=true
    done
    $spent
}

# The new run path is shorter, so it is written over the old one.
relocate() {
    kept=''
    for folder in $runPath; do
        case $folder in
        /*) isSpent "$folder" && continue
            echo "cuda.pri: ${target##*/} keeps $folder in its run path, for libraries that are not CUDA's." ;;
        esac
        kept=${kept:+$kept:}$folder
    done
    [ "$kept" != "$runPath" ] || return 0
    offset=$(grep -aboF -e "$runPath" "$target" | sed -n '1s/:.*//p')
    dd if=/dev/zero of="$target" bs=1 seek="${offset:?}" count=${#runPath} conv=notrunc status=none &&
        printf %s "$kept" | dd of="$target" bs=1 seek="$offset" conv=notrunc status=none
}

needs=$(sh "${0%link_shipping.sh}link_needs.sh" "$target" "$cudaFolders" "$otherFolders") || exit
missing=$(printf '%s\n' "$needs" | sed -n 's/^missing//p' | tr -d '\n')
[ -z "$missing" ] || fail "${target##*/} needs$missing, which is not in $cudaFolders. Add its folder:  CUDA_LIBS += -L/path/to/lib"
shipped=''
for file in $(printf '%s\n' "$needs" | sed -n 's/^ship //p'); do shipWithLinks "$file"; done
runPath=$(entries "$target" 'RU?N?PATH')
[ "$action" != relocate ] || relocate
