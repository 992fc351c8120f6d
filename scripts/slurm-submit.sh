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
for option; do
    case $option in
        --array | --array=* | -a*) fail "$option cannot be passed on: SHARDS and --at-once set the array" ;;
    esac
done
program=$(command -v "${BOOLEARN:-boolearn}") || fail "cannot find ${BOOLEARN:-boolearn}; set BOOLEARN"
command -v sbatch >/dev/null || fail "cannot find sbatch"

[[ -n $out ]] || out=results${changes[0]+/scratch}
name=${config##*/}
name=${name%.*}
logs=$out/$name/slurm
[[ $logs == /* ]] || logs=$PWD/$logs
# The odd expansion lets Bash before 4.4 pass on an empty array.
selection=("--out=$out" ${changes[@]+"${changes[@]}"} "$config")

# The queue is read first, so that a shard which ends meanwhile is found finished.
# Each line of the file names a job of an earlier call, and each task is printed as "JOB INDEX".
submitted=$logs/jobs-of-$shards
queued=''
if [[ -f $submitted ]]; then
    queued=$(squeue --noheader --array --user="$(id -un)" --format='%F %K' \
        --states=PENDING,CONFIGURING,RUNNING,SUSPENDED |
        awk 'FILENAME != "-" { ours[$1]; next } $1 in ours' /dev/fd/3 - 3<"$submitted")
fi
missing=$("$program" merge --missing "$shards" "${selection[@]}")

busy=, awaited=''
while read -r job index; do
    if [[ $index =~ ^[0-9]+$ ]]; then
        busy+=$index,
        [[ $awaited: == *:$job:* ]] || awaited+=:$job
    elif [[ -n $job ]]; then
        # The new merge takes the place of one that would not wait for the new shards.
        scancel --state=PENDING "$job"
    fi
done <<<"$queued"
wanted=''
for index in ${missing//,/ }; do
    [[ $busy == *,$index,* ]] || wanted+=${wanted:+,}$index
done

# submit ROLE LOG SBATCH_OPTION...: prints the job's number.
submit() {
    local role=$1 log=$2 job output=() flags=()
    shift 2
    # Slurm expands % in this path, and has no way to spell a backslash beside one.
    [[ $logs == *\\* ]] || output=("--output=${logs//%/%%}/$log")
    [[ $role == shard || -z $check ]] || flags=("$check")
    job=$(sbatch --parsable "--job-name=$name-$role" ${output[@]+"${output[@]}"} "$@" "$0" \
        --job "$role" "$PWD" "$program" "$shards" ${flags[@]+"${flags[@]}"} "${selection[@]}") ||
        fail "sbatch refused the $role job"
    echo "${job%%;*}" | tee -a "$submitted"
}

mkdir -p "$logs"
[[ $busy == , ]] || echo "still queued or running: shards ${busy:1:${#busy}-2}"
if [[ -n $wanted ]]; then
    array=$(submit shard 'shard-%a-job-%A.log' "$@" "--array=$wanted${at_once:+%$at_once}")
    awaited+=:$array
    echo "job $array: shards $wanted of $shards"
fi
# After any end, not only a good one: the merge then names what is missing, and waits for no one.
merge=$(submit merge 'merge-job-%j.log' "$@" ${awaited:+"--dependency=afterany$awaited"})
echo "job $merge: merge into $out/$name"
