#!/usr/bin/env bash
# Tests slurm-submit.sh on a real Slurm of one node, which it starts on loopback and then stops.
# Usage: test-slurm.sh PROGRAM     Needs Debian's slurm-wlm and munge.
set -euo pipefail

BOOLEARN=$(realpath "${1:?name the program, such as target/debug/boolearn}")
submit=$(realpath "$(dirname "$0")/slurm-submit.sh")
PATH=$PATH:/usr/sbin
work=$(mktemp -d)
export BOOLEARN SLURM_CONF=$work/slurm.conf
daemons=()

fail() {
    echo "FAILED: $*" >&2
    find "$work" -name '*.log' -exec tail -n 8 -v {} + >&2
    exit 1
}

# await WHAT COMMAND...: waits until the command succeeds.
await() {
    local what=$1 deadline=$((SECONDS + 300))
    shift
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for $what"
        sleep 0.1
    done
}

node_is_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

start_slurm() {
    local host user
    host=$(hostname -s) user=$(id -un)
    # Slurm listens on the address of the host's name.
    [[ $(getent ahostsv4 "$host") == 127.* ]] || fail "$host is not a name for loopback"
    mkdir "$work/state" "$work/spool"
    chmod 711 "$work"
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$user
SlurmdUser=$user
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MaxArraySize=2000
NodeName=$host NodeAddr=127.0.0.1 CPUs=2
PartitionName=test Nodes=ALL Default=YES
END
    mungekey --create --keyfile="$work/munge.key"
    munged --foreground --socket="$work/munge.socket" --key-file="$work/munge.key" \
        --pid-file="$work/munged.pid" --seed-file="$work/munged.seed" --origin=127.0.0.1 \
        &>"$work/munged.log" &
    daemons+=($!)
    await munged test -S "$work/munge.socket"
    slurmctld -D &>"$work/slurmctld.log" &
    daemons+=($!)
    slurmd -D &>"$work/slurmd.log" &
    daemons+=($!)
    await "the node" node_is_idle
}

stop_slurm() {
    set +e
    if ((${#daemons[@]} == 3)) && scancel --partition=test; then
        (await "the last jobs" queue_is_empty)
    fi
    for ((last = ${#daemons[@]} - 1; last >= 0; last--)); do
        kill "${daemons[last]}" && wait "${daemons[last]}"
    done
    rm -rf "$work"
}

trap stop_slurm EXIT
start_slurm

# shellcheck disable=SC2016 # These must stay text.
awkward='a "b" '\''c'\'' $(touch expanded) `touch expanded` %j <&>'
mkdir "$work/$awkward"
cd "$work/$awkward"
"$BOOLEARN" example fig2 >"$awkward.toml"
settings=(--set trials=500000 --set "title=$awkward" --set 'sweep.m=[5, 7]')
folder="out $awkward/$awkward"
call() { "$submit" "$awkward.toml" 3 --out "out $awkward" "${settings[@]}" --check "$@"; }
job_of() { sed -n "s/^job \([0-9]*\): $1.*/\1/p"; }
logged() { grep -qs -- "$1" "$folder/slurm/$2"-*; }
has_begun() { [[ -n $(find "$folder" -name 'shard-1-of-3.journal-*' -size +0) ]]; }

echo "A second call submits no shard that is still queued."
array=$(call -- --hold --comment="$awkward" | job_of shards)
[[ $(squeue --noheader --jobs="$array" --format=%k) == "$awkward" ]] || fail "an option was lost"
[[ -z $(call | job_of shards) ]] || fail "queued shards were submitted again"
(($(squeue --noheader --array | wc -l) == 4)) || fail "the queue is not three shards and one merge"

echo "When a task is cancelled midway, the merge names its shard."
scontrol release "$array"
await "shard 1 to begin" has_begun
scancel "${array}_1"
await "the first round" queue_is_empty
logged 'shard 1/3 .* is missing' merge || fail "the merge did not name the cancelled shard"
[[ ! -e $folder/results.csv ]] || fail "a table was written without shard 1"

echo "The next call resumes that shard alone."
[[ $(call --at-once 1 -- --cpus-per-task=2) == *': shards 1 of 3'* ]] || fail "other shards were redone"
await "the second round" queue_is_empty
logged resuming shard-1 || fail "shard 1 did not resume"
logged 'check passed' merge || fail "the merge did not pass the check"

echo "The results are those of a plain run, byte for byte."
"$BOOLEARN" "$awkward.toml" --out plain "${settings[@]}" --quiet
for file in results.csv run.toml figure.svg figure.png figure.pdf; do
    cmp "plain/$awkward/$file" "$folder/$file" || fail "$file differs"
done
[[ -z $(find "$work" -name expanded) ]] || fail "a shell expanded a path"

echo "With every shard done, a call only merges."
rm "$folder/results.csv"
[[ -z $(call | job_of shards) ]] || fail "finished shards were submitted again"
await "the last merge" queue_is_empty
cmp "plain/$awkward/results.csv" "$folder/results.csv" || fail "the last merge differs"

echo "Slurm takes an array whose indices would be too long a list."
[[ $("$submit" "$awkward.toml" 1042 "${settings[@]}" -- --hold) == *'shards 0-1041 of'* ]] ||
    fail "the large array was refused"
[[ -z $(SQUEUE_PARTITION=other "$submit" "$awkward.toml" 1042 "${settings[@]}" | job_of shards) ]] ||
    fail "a default for squeue hid the queued shards"
echo passed
