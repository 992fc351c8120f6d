#!/usr/bin/env bash
# Submits a config to Slurm as a job array of shards, with a merge that follows them.
# Call it again after a failure: it submits only the shards that are neither done nor queued.
set -euo pipefail

usage() {
    cat <<'END'
Usage: slurm-submit.sh CONFIG SHARDS [OPTION...] [-- SBATCH_OPTION...]

  --out DIR        the folder for results, which every node must see
  --set KEY=VALUE  change a setting
  --check          make the merge fail when the check does
  --at-once N      run at most N shards at a time

The program is $BOOLEARN, or else the boolearn on the PATH.

Example:
  slurm-submit.sh configs/fig2.toml 16 --set trials=1e8 -- --cpus-per-task=4 --time=2:00:00
END
}

fail() {
    echo "error: $*" >&2
    exit 2
}

# This file is also the job's script. Slurm runs a copy of it from its spool, so all that a job
# needs comes as arguments, which no shell reads again.
if [[ ${1-} == --job ]]; then
    role=$2 directory=$3 program=$4 shards=$5
    shift 5
    cd "$directory"
    [[ $role == shard ]] || exec "$program" merge "$@"
    exec "$program" run --shard "$SLURM_ARRAY_TASK_ID/$shards" \
        --threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}" "$@"
fi

operands=() changes=() out='' check='' at_once=''
while (($#)); do
    case $1 in
        -h | --help) usage; exit ;;
        --) shift; break ;;
        --check) check=--check; shift ;;
        --out=* | --set=* | --at-once=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" ;;
        --out | --set | --at-once)
            (($# > 1)) || fail "$1 needs a value"
            case $1 in
                --out) out=$2 ;;
                --set) changes+=("--set=$2") ;;
                --at-once) at_once=$2 ;;
            esac
            shift 2
            ;;
        -*) fail "unknown option $1; options for sbatch go after --" ;;
        *) operands+=("$1"); shift ;;
    esac
done
((${#operands[@]} == 2)) || { usage >&2; exit 2; }
config=${operands[0]} shards=${operands[1]}
[[ $shards =~ ^[1-9][0-9]*$ ]] || fail "SHARDS must be a whole number above 0, not $shards"
[[ $at_once =~ ^([1-9][0-9]*)?$ ]] || fail "--at-once must be a whole number above 0, not $at_once"
# sbatch takes the start of a long option for the whole, and short ones in a bundle.
array_option='^(--ar|-[HOsvW]*a)' quiet_option='^(--qu|-[HOsvW]*Q)'
for option; do
    [[ ! $option =~ $array_option ]] || fail "$option cannot be passed on: SHARDS and --at-once set the array"
    [[ ! $option =~ $quiet_option ]] || fail "$option cannot be passed on: it hides the jobs' numbers"
done
# A user's defaults must not hide jobs from the queue, or make an array of the merge.
unset SBATCH_ARRAY_INX "${!SQUEUE_@}" "${!SCANCEL_@}"
program=$(command -v "${BOOLEARN:-boolearn}") || fail "cannot find ${BOOLEARN:-boolearn}; set BOOLEARN"
command -v sbatch >/dev/null || fail "cannot find sbatch"

[[ -n $out ]] || out=results${changes[0]+/scratch}
name=${config##*/}
name=${name%.*}
logs=$out/$name/slurm
[[ $logs == /* ]] || logs=$PWD/$logs
# The odd expansion lets Bash before 4.4 pass on an empty array.
selection=("--out=$out" ${changes[@]+"${changes[@]}"} "$config")

# The queue is read first, so that a shard which ends meanwhile is found finished. Each line of the
# file is a job of an earlier call, as "JOB" or "JOB;CLUSTER". Each task is printed as "JOB INDEX".
submitted=$logs/jobs-of-$shards
queued='' cluster=''
if [[ -s $submitted ]]; then
    cluster=$(awk -F';' '{ last = $2 } END { print last }' <"$submitted")
    queued=$(squeue --all --noheader --array --user="$(id -un)" --format='%F %K' \
        --states=PENDING,CONFIGURING,RUNNING,SUSPENDED ${cluster:+"--clusters=$cluster"} |
        awk -v on="${cluster:+;$cluster}" 'FILENAME != "-" { ours[$1]; next } ($1 on) in ours' \
            /dev/fd/3 - 3<"$submitted")
fi
# A job can wait only for those of its own cluster, so new jobs join any that are queued.
if [[ -z $queued ]]; then
    cluster=''
elif [[ -z $cluster && " $*" =~ \ (-M|--clusters?[=\ ]) ]]; then
    fail "jobs of an earlier call are queued on this cluster: cancel them, or leave out --clusters"
fi
missing=$("$program" merge --missing "$shards" "${selection[@]}")

busy=() awaited=''
while read -r job index; do
    if [[ $index =~ ^[0-9]+$ ]]; then
        busy[index]=$index
        [[ $awaited: == *:$job:* ]] || awaited+=:$job
    elif [[ -n $job ]]; then
        # The new merge takes the place of one that would not wait for the new shards.
        scancel --state=PENDING ${cluster:+"--clusters=$cluster"} "$job"
    fi
done <<<"$queued"
wanted=()
for index in ${missing//,/ }; do
    [[ -n ${busy[index]-} ]] || wanted+=("$index")
done

# ranges INDEX...: prints rising indices as in 0-3,7, with a new line before a list gets longer
# than the 4,096 characters that Slurm takes.
ranges() {
    printf '%s\n' "$@" | awk '
        function add() {
            if (length(list) > 4000) { print list; list = "" }
            list = list (list == "" ? "" : ",") first (last > first ? "-" last : "")
        }
        NR == 1 || $1 != last + 1 { if (NR > 1) add(); first = $1 }
        { last = $1 }
        END { add(); print list }'
}

# submit ROLE LOG SBATCH_OPTION...: sets job and cluster.
submit() {
    local role=$1 log=$2 reply output=() flags=()
    shift 2
    # Slurm expands % in this path, and has no way to spell a backslash beside one.
    [[ $logs == *\\* ]] || output=("--output=${logs//%/%%}/$log")
    [[ $role == shard || -z $check ]] || flags=("$check")
    reply=$(sbatch --parsable "--job-name=$name-$role" ${output[@]+"${output[@]}"} "$@" \
        ${cluster:+"--clusters=$cluster"} "$0" \
        --job "$role" "$PWD" "$program" "$shards" ${flags[@]+"${flags[@]}"} "${selection[@]}") ||
        fail "sbatch refused the $role job"
    # A site's own sbatch may print more than the line with the number.
    reply=$(grep -Ex '[0-9]+(;[^ ]+)?' <<<"$reply" | tail -n 1) ||
        fail "sbatch gave no number for the $role job; if squeue shows that job, cancel it"
    echo "$reply" >>"$submitted"
    IFS=';' read -r job cluster <<<"$reply"
}

mkdir -p "$logs"
((${#busy[@]} == 0)) || echo "still queued or running: shards $(ranges "${busy[@]}")"
previous=''
for list in ${wanted[0]+$(ranges "${wanted[@]}")}; do
    submit shard 'shard-%a-job-%A.log' "$@" "--array=$list${at_once:+%$at_once}" \
        ${previous:+"--dependency=afterany:$previous"}
    awaited+=:$job
    # The limit holds for each array, so under one they take turns.
    previous=${at_once:+$job}
    echo "job $job${cluster:+ on $cluster}: shards $list of $shards"
done
# After any end, not only a good one: the merge then names what is missing, and waits for no one.
submit merge 'merge-job-%j.log' "$@" ${awaited:+"--dependency=afterany$awaited"}
echo "job $job${cluster:+ on $cluster}: merge into $out/$name"
