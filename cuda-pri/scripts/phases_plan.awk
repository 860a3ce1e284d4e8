# Reads the output of nvcc --dryrun, and prints the plan as shell code for phases.sh. If any line is not recognised,
# prints only the reason and fails. Each command is a phase, and is known by its line number. A job is one run of the
# preprocessor and the phases that descend from that run, so no job reads another job's code. The code sets:
#     job1(), ...   the jobs; "jobs" lists their numbers, and "tools" their programs
#     owner         the front end that writes the module's ID, which the other front ends read from "idFile"
#     pack          the command that packs the GPU code into a fat binary, and into the C file "embedded"
#     host          the command that compiles "hostSource", without its -o; a module has no such command
#     stub          the C file that launches the kernels; "hostPhase" writes hostSource, and "stubPhase" writes stub

function quoted(text) { gsub(/'/, "'\"'\"'", text); return "'" text "'" }
function set(name, value) { code = code name "=" quoted(value) "\n" }
function refuse(reason) { if (refusal == "") refusal = reason }
function valueOf(option,    rest) {
    rest = substr($0, index($0, option) + length(option) + 2)
    return index($0, option) ? substr(rest, 1, index(rest, "\"") - 1) : ""
}

# Adds this line to the job that wrote its input. Outside quotes, only the user's options can name a file. A key would
# not cover that file, nor the source that -show-src copies.
function addPhase(kind,    parts, count, i, job, options) {
    count = split($0, parts, "\"")
    for (i = 2; i < count; i += 2) if (parts[i] in jobOf) job = jobOf[parts[i]]
    for (i = 2; i < count; i += 2) if (parts[i] ~ /\.ptx$/) jobOf[parts[i]] = job
    for (i = 1; i <= count; i += 2) options = options parts[i]
    if (match(options, /[^ ]*([.\/@<>;|&`$]|show-src|optf|options-file)[^ ]*/))
        refuse("a phase has the option " substr(options, RSTART, RLENGTH))
    if (job == "") refuse("nvcc's plan gives " $1 " an unknown input")
    steps[job] = steps[job] " && " kind " " NR " " quoted($0)
    if (kind == "frontEnd") jobs = jobs " " job
    tools = tools " " $1
}

/^nvcc warning/ { code = code "printf '%s\\n' " quoted($0) "\n"; next }
!sub(/^#[$] /, "") { refuse("nvcc --dryrun printed: " $0); next }
/^[A-Z_]+=/ { code = code "export " quoted($0) "\n"; next }
$0 == "-- Filter Dependencies -- > " ENVIRON["CUDA_PRI_LIST"] { lists++; next }
/ -E -x c[+][+] .* -o "[^"]*\.cpp[14]\.ii" *$/ {
    count = split($0, parts, "\"")
    jobOf[parts[count - 1]] = NR
    steps[NR] = "preprocess " NR " " quoted($0)
    if (!preprocessors++) tools = tools " " substr($0, 1, index($0, " -"))
    next
}
/^(cudafe[+][+]|cicc|"[$]CICC_PATH\/cicc") .* --module_id_file_name "/ {
    addPhase("frontEnd")
    if (/ --gen_module_id_file /) { owners++; set("owner", NR); set("idFile", valueOf("--module_id_file_name")) }
    if (!/^cudafe/) { writerOf[valueOf("--stub_file_name")] = NR; next }
    stub = valueOf("--stub_file_name")
    set("hostPhase", NR); set("hostSource", valueOf("--gen_c_file_name")); set("isGcc", !/ --(clang|icc|pgc)/)
    next
}
/^ptxas / && !packs { addPhase("assembler"); next }
/^fatbinary / { packs++; pack = $0; set("embedded", valueOf("--embedded-fatbin")); next }
/ -c -x c[+][+] .*\.cudafe1\.cpp" -o "[^"]*" *$/ && packs && host == "" { sub(/ -o "[^"]*" *$/, ""); host = $0; next }
{ refuse("nvcc's plan has the unknown command " $1) }

END {
    stub = ENVIRON["folder"] "/" stub
    if (lists != 1 || owners != 1 || packs != 1 || (host != "") != (stub in writerOf))
        refuse("nvcc's plan lacks a usual phase")
    if (refusal != "") { print refusal; exit 1 }
    for (job = 1; job <= NR; job++) {
        if (!(job in steps)) continue
        code = code "job" job "() { " steps[job] "; }\n"
        # For a module, the host's preprocessor only lists headers, so no front end has added that job.
        if (!index(jobs " ", " " job " ")) jobs = jobs " " job
    }
    set("jobs", jobs); set("tools", tools); set("host", host); set("stub", stub); set("stubPhase", writerOf[stub])
    # The last line may name the step's draft, so phases.sh leaves that line out of the key.
    set("pack", pack)
    printf "%s", code
}
