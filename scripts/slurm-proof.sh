#!/usr/bin/env bash
# Proves slurm-review.sh on a real Slurm of one node: of three tasks, one is killed in mid-search and requeued, and
# the merged shards must equal an unsharded run, byte for byte.
#
#   sudo scripts/slurm-proof.sh target/release/kibitzer
#
# Needs Stockfish, ss, and Debian's slurmctld, slurmd, slurm-client and munge. The cluster has a folder, a key and
# loopback ports of its own, and leaves any other Slurm on the machine alone.
set -euo pipefail

fail() {
    echo "slurm-proof: $*" >&2
    exit 1
}

# Waits up to two minutes for a command to succeed.
await() {
    local deadline=$((SECONDS + 120))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "timed out waiting for: $*"
        sleep 0.3
    done
}

free_port() {
    local port=$((20000 + RANDOM % 10000))
    if [[ -z $(ss -Htan "sport = :$port") ]]; then echo "$port"; else free_port; fi
}

node_is_idle() { [[ $(sinfo --noheader --format=%t) == idle ]]; }
is_pending() { [[ $(squeue --noheader --jobs="$1" --format=%T) == PENDING ]]; }
queue_is_empty() { [[ -z $(squeue --noheader || echo unknown) ]]; }

clean_up() {
    local status=$? pid
    set +e
    ((status == 0)) || tail -n 15 "$work"/*.log >&2
    # Tasks would outlive their daemons.
    [[ -n $job ]] && scancel "$job" 2>/dev/null && (await queue_is_empty)
    for pid in "${daemons[@]}"; do
        kill "$pid" 2>/dev/null
        wait "$pid"
    done
    rm -rf "$work"
    exit "$status"
}

(($# == 1)) || fail "usage: slurm-proof.sh PATH-TO-KIBITZER"
((EUID == 0)) || fail "slurmd must be run by root"
PATH=$PATH:/usr/sbin:/usr/games
for program in munged mungekey slurmctld slurmd sbatch ss stockfish "$1"; do
    command -v "$program" >/dev/null || fail "$program is missing"
done
# Slurm listens on the address of the machine's name.
host=$(hostname)
getent ahostsv4 "$host" | awk '$1 !~ /^127\./ { exit 1 }' || fail "the name $host must resolve to loopback only"
address=$(getent ahostsv4 "$host" | awk 'NR == 1 { print $1 }')

project=$(realpath "$(dirname "$0")/..")
games=$project/fixtures/miniatures.pgn
KIBITZER=$(realpath "$(command -v "$1")")
work=$(mktemp -d)
daemons=() job=
trap clean_up EXIT
trap 'exit 130' INT TERM
chmod 755 "$work" # munged insists that all can reach its socket
cd "$work"
mkdir state spool
export KIBITZER KIBITZER_SCRATCH=$work/scratch SLURM_CONF=$work/slurm.conf

cat >slurm.conf <<END
ClusterName=proof
SlurmctldHost=${host%%.*}($address)
SlurmctldPort=$(free_port)
SlurmdPort=$(free_port)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthType=auth/munge
AuthInfo=socket=$work/munge.socket,cred_expire=10
SlurmUser=root
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
KillWait=5
NodeName=node NodeHostname=${host%%.*} NodeAddr=$address CPUs=2
PartitionName=all Nodes=node Default=YES
END

# Stockfish, except that on the first attempt of task 2 it stops hearing commands partway and says so.
cat >engine <<END
#!/bin/sh
[ "\$SLURM_ARRAY_TASK_ID:\${SLURM_RESTART_COUNT:-0}" = 2:0 ] || exec stockfish
{ sed -u 30q; touch "$work/stalled"; sleep 300; } | stockfish
END
chmod +x engine
search=(--engine "$work/engine" --depth 8)

mungekey --create --keyfile="$work/munge.key"
munged --foreground --socket="$work/munge.socket" --key-file="$work/munge.key" --pid-file="$work/munged.pid" \
    --seed-file="$work/munged.seed" >munged.log 2>&1 &
daemons=($!)
await test -S munge.socket
slurmctld -D >slurmctld.log 2>&1 &
daemons=($! "${daemons[@]}")
slurmd -D -N node >slurmd.log 2>&1 &
daemons=($! "${daemons[@]}")
await node_is_idle
listening=$(ss -Htlnp | awk "/pid=(${daemons[0]}|${daemons[1]}),/ { print \$4 }" | xargs)
[[ $listening =~ ^127\.[0-9.:]+\ 127\.[0-9.:]+$ ]] || fail "the daemons listen on: $listening"
echo "Slurm is up on $listening"

job=$(sbatch --parsable --array=1-3 --cpus-per-task=1 --output="$work/task-%a.log" \
    "$project/scripts/slurm-review.sh" 3 "$work/shards" "$games" "${search[@]}")
await test -e stalled
scontrol requeuehold "${job}_2"
await is_pending "${job}_2"
[[ ! -e shards/shard-2-of-3.jsonl ]] || fail "the killed task left a shard"
echo "Task 2 was killed in mid-search and left nothing behind"
scontrol release "${job}_2"
await queue_is_empty
grep -q "attempt 2" task-2.log || fail "task 2 did not run again"
compgen -G "scratch/kibitzer-*/*" >/dev/null || fail "the store is not in the node's scratch folder"
echo "Task 2 ran again, and the array has finished"

"$KIBITZER" review "$games" "${search[@]}" --no-cache --format jsonl --output whole.jsonl
"$KIBITZER" review shards --engine no-engine --format jsonl --output merged.jsonl
cmp whole.jsonl merged.jsonl || fail "the merged shards differ from the unsharded run"
"$KIBITZER" stats whole.jsonl --format json --output whole.json
"$KIBITZER" stats shards --engine no-engine --format json --output merged.json
cmp whole.json merged.json || fail "the statistics of the shards differ"
echo "The merged shards equal the unsharded run: $(wc -l <merged.jsonl) games"
