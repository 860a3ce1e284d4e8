#!/bin/sh
# Copies the CUDA libraries that a target needs, or removes the copies:
#     link_shipping.sh ACTION TARGET DESTINATION CUDA_FOLDERS OTHER_FOLDERS
# ACTION is copy, relocate (copy, and take this machine's folders out of TARGET's run path) or
# remove. The lists are split by colons. OTHER_FOLDERS has the project's own libraries.
action=$1 target=$2 destination=$3 cudaFolders=$4 otherFolders=$5
export LC_ALL=C
IFS=':
'
set -f

# entries FILE TAG prints the values of one kind in a file's dynamic section.
entries() {
    readelf -d "$1" | sed -nE "s/^ *0x[0-9a-f]+ [(]$2[)][^[]*[[](.*)[]]\$/\\1/p"
}

# The driver's libraries must match the kernel's module, so they are never among these.
CUDA_NAMES='lib(cu(dart|dla|blas|dnn|dss|fft|file|pti|rand|solver|sparse|tensor)|npp|nccl|nv(blas|fatbin|graph|JitLink|jpeg|perf|rtc|ToolsExt|tx|vm))'
isCuda() {
    printf '%s\n' "$1" | grep -qE "^$CUDA_NAMES"
}

# What a CUDA library opens later is named among its strings, with or without a version.
opened() {
    grep -aoE "${CUDA_NAMES}[A-Za-z0-9_-]*[.]so([.][0-9]+)*" "$1" | sort -u
}

# locate NAME FOLDERS finds a library, and never the stub that stands in for it at link time.
locate() {
    set +f
    for folder in $2; do
        case $folder/ in */stubs/*) continue ;; esac
        for file in "$folder/$1" "$folder/$1".*; do [ -f "$file" ] && printf '%s\n' "$file" && return; done
    done
}

seen=:
isNew() {
    case $seen in *":$1:"*) return 1 ;; esac
    seen=$seen$1:
}

# visit NAME HOW ships a library, if it is CUDA's, and what it needs. One that is only "opened" may be absent.
visit() {
    isNew "$1" || return 0
    if isCuda "$1"; then
        file=$(locate "$1" "$cudaFolders:$otherFolders")
        [ -n "$file" ] || { [ "$2" = opened ] || missing="$missing $1"; return; }
        shipWithLinks "$file"
    else
        file=$(locate "$1" "$otherFolders")
        [ -z "$file" ] || for name in $(entries "$file" NEEDED); do visit "$name" needed; done
    fi
}

visitAll() {
    for name in $(entries "$1" NEEDED); do visit "$name" needed; done
    for name in $(opened "$1"); do visit "$name" opened; done
}

# A library keeps its real name, by which cuDNN opens its parts, and the others become links.
shipWithLinks() {
    real=$(readlink -f "$1")
    # shellcheck disable=SC3013  # every shell has -ef
    if [ "${1%/*}" -ef "$destination" ] || [ "${real%/*}" -ef "$destination" ]; then return; fi
    for name in "${1##*/}" $(entries "$real" SONAME); do
        [ "$name" = "${real##*/}" ] || put "$name" ln -s "${real##*/}"
    done
    isNew "$real" || return 0
    [ "$action" = remove ] || echo "cuda.pri: installing $destination/${real##*/}"
    put "${real##*/}" install -m 644 "$real"
    visitAll "$real"
}

# put NAME COMMAND... A new file takes the old one's place, so a program that is running keeps its own.
put() {
    path=$destination/$1
    shift
    if [ "$action" = remove ]; then
        rm -f "$path"
    elif ! { rm -f "$path.tmp" && "$@" "$path.tmp" && mv -f "$path.tmp" "$path"; }; then
        rm -f "$path.tmp"
        exit 1
    fi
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

[ "$action" != remove ] || [ -e "$target" ] || exit 0
readelf -h "$target" >/dev/null || exit
runPath=$(entries "$target" 'RU?N?PATH')
otherFolders=$otherFolders:$runPath missing=''
visitAll "$target"
[ "$action" != remove ] || exit 0
[ -z "$missing" ] || { echo "ERROR: cuda.pri: ${target##*/} needs$missing, which is not in $cudaFolders. Add its folder:  CUDA_LIBS += -L/path/to/lib" >&2; exit 1; }
[ "$action" != relocate ] || relocate
