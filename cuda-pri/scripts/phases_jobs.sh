# shellcheck shell=sh disable=SC2154  # the plan sets variables, and its jobs call the functions
# Runs the jobs of nvcc's plan, for phases.sh. For phase or job N, the output's folder holds:
#     N.key     the checksums of the files that the phase read and wrote, and of its messages in N.log
#     N.began   shows that the phase has run since the last successful compile
#     N.ended   shows that the phase's results are ready for this compile
#     N.taken   shows that a lane has taken the job, and then holds the job's status; N.output has its messages

preprocess() {
    eval "$2 -MD -MT object -MF \"\$folder/$1.headers\""
}

# phase N COMMAND [FILE...] runs a command unless its key is valid. The files default to those that the command names.
phase() {
    id=$folder/$1 command=$2
    shift 2
    [ $# -gt 0 ] || eval "set -- $command"
    if ! { [ -s "$id.key" ] && md5sum -c "$id.key" >/dev/null 2>&1; }; then
        [ "$id" != "$folder/$stubPhase" ] || rm -f "$stub"
        true >"$id.key" && true >"$id.began" || return
        eval "$command" >"$id.log" 2>&1 || { status=$?; cat "$id.log"; return $status; }
        for word; do
            shift
            case $word in "$folder"/*) [ ! -e "$word" ] || set -- "$@" "$word" ;; esac
        done
        md5sum "$@" "$id.log" >"$id.key" || return
    fi
    [ ! -s "$id.log" ] || cat "$id.log"
    true >"$id.ended"
}

# nvcc lets the owner finish before the other front ends start, because they need the module's ID. If the owner is still
# running, a front end works out an ID itself. That guess is nearly always right, and compileForGpu() checks it.
frontEnd() {
    [ "$1" != "$owner" ] || { phase "$@"; return; }
    guess=--gen_module_id_file option=' --module_id_file_name "'
    [ ! -e "$folder/$owner.ended" ] || { guess='' && cp "$idFile" "$folder/$1.id"; } || return
    rest=${2#*"$option"}
    phase "$1" "${2%%"$option"*} $guess$option\$folder/$1.id\"${rest#*\"}"
}

# PTX with line numbers names its sources. ptxas then records each source's date and size, so it cannot be skipped.
assembler() {
    ptx=${2%.ptx\"*}
    ! grep -q '^[[:blank:]]*[.]file' "${ptx##*\"}.ptx" || true >"$folder/$1.key"
    phase "$@"
}

guessesWereRight() {
    read -r wanted <"$idFile"
    for file in "$folder"/*.id; do
        [ -e "$file" ] || continue
        read -r guessed <"$file"
        [ "$guessed" = "$wanted" ] || return
    done
}

# Each lane takes the next job that no lane has taken, until a job fails.
runLane() {
    for job; do
        [ ! -e "$folder/failed" ] || return
        createNew "$folder/$job.taken" || continue
        "job$job" >"$folder/$job.output" 2>&1
        echo "ended $?" >"$folder/$job.taken"
        statusOf "$job" || true >"$folder/failed"
    done
}

# Returns a job's status. A job that has not ended has the status that asks for plain nvcc.
statusOf() {
    status=''
    read -r _ status <"$folder/$1.taken"
    return "${status:-128}"
}

# Runs the plan's jobs, and any job that is given, in all our lanes. Sets "last" to the job that failed or came last.
# shellcheck disable=SC2086  # one word for each job
runJobs() {
    for _ in $lanes; do runLane $jobs "$@" & done
    runLane $jobs "$@"
    wait
    for last in $jobs; do statusOf "$last" || return; done
}

# After a wrong guess, the jobs run again with the owner's ID. As with nvcc, the messages end at the first failure.
compileForGpu() {
    if $splits && [ -n "$lanes" ] && [ -e "$embedded" ]; then set -- EarlyHost; fi
    runJobs "$@" && { guessesWereRight || { rm "$folder"/*.taken && runJobs; }; }
    status=$?
    for job in $jobs; do
        [ ! -s "$folder/$job.output" ] || cat "$folder/$job.output"
        [ "$job" != "$last" ] || break
    done
    return $status
}
