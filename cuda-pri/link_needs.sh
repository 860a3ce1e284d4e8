#!/bin/sh
# Lists the CUDA libraries that a target needs, directly or through other libraries:
#     link_needs.sh TARGET CUDA_FOLDERS OTHER_FOLDERS
# The lists are split by colons. OTHER_FOLDERS has the project's own libraries. Each line is one of:
#     ship FILE       the target needs this file
#     direct FILE     a library loads the file by this name, and has no run path by which to find it once both are shipped
#     missing NAME    the target needs NAME, which is in none of the folders
target=$1 cudaFolders=$2 otherFolders=$3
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

# visit NAME HOW FOUND lists a library, if it is CUDA's, and what it needs. HOW is "needed" or "opened",
# and a library that is only opened may be absent. FOUND is true if the loader will find the library.
visit() {
    if isCuda "$1"; then
        file=$(locate "$1" "$cudaFolders:$otherFolders")
        [ -n "$file" ] || { [ "$2" = opened ] || ! isNew "$1" || echo "missing $1"; return 0; }
        real=$(readlink -f "$file")
        $3 || listDirect "$file"
        # cuDNN adds the full version to the names among its strings.
        $3 || [ "$2" = needed ] || listDirect "$real"
        ! isNew "$1" || echo "ship $file"
        ! isNew "$real" || visitAll "$real" "$(looksBesideItself "$real")" opens
    elif isNew "$1"; then
        file=$(locate "$1" "$otherFolders")
        [ -z "$file" ] || visitAll "$file" "$(looksBesideItself "$file")"
    fi
}

listDirect() {
    ! isNew "direct ${1##*/}" || echo "direct $1"
}

looksBesideItself() {
    case $(entries "$1" 'RU?N?PATH') in *ORIGIN*) echo true ;; *) echo false ;; esac
}

# visitAll FILE FOUND [opens]
visitAll() {
    for name in $(entries "$1" NEEDED); do visit "$name" needed "$2"; done
    [ $# = 2 ] || for name in $(opened "$1"); do
        # A library's own name is among its strings too.
        case ${1##*/} in "$name"*) ;; *) visit "$name" opened "$2" ;; esac
    done
}

readelf -h "$target" >/dev/null || exit
otherFolders=$otherFolders:$(entries "$target" 'RU?N?PATH')
visitAll "$target" true opens
