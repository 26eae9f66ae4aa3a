#!/usr/bin/env bash
#SBATCH --job-name=kibitzer
#SBATCH --requeue
#SBATCH --open-mode=append
#
# Reviews one of N shards as a task of a Slurm job array:
#
#   sbatch --array=1-N --cpus-per-task=8 scripts/slurm-review.sh N FOLDER GAMES... [OPTIONS]
#
# A shard appears in FOLDER whole or not at all, and one that is there is not done again. So a task may be killed and
# requeued, and the same command finishes what a run left out. N is given because a part of the array may be resubmitted.
#
# KIBITZER          the program, if it is not on PATH
# KIBITZER_SCRATCH  a folder on the node's own disk; by default SLURM_TMPDIR, TMPDIR or /tmp
set -euo pipefail

if (($# < 3)) || [[ -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
    echo "usage: sbatch --array=1-N slurm-review.sh N FOLDER GAMES... [OPTIONS]" >&2
    exit 2
fi
task=$SLURM_ARRAY_TASK_ID count=$1 folder=$2
shift 2

shard=$folder/shard-$task-of-$count.jsonl
if [[ -e $shard ]]; then
    echo "$shard is done already"
    exit 0
fi
mkdir -p "$folder"

# The store is an SQLite database, whose locks do not hold across machines.
scratch=${KIBITZER_SCRATCH:-${SLURM_TMPDIR:-${TMPDIR:-/tmp}}}
mkdir -p "$scratch"
case $(stat --file-system --format=%T "$scratch") in
nfs* | lustre | gpfs | ceph | cifs | smb* | fhgfs | beegfs | panfs | afs | fuse*)
    echo "$scratch may be a network disk; set KIBITZER_SCRATCH to a folder on the node's own" >&2
    exit 2
    ;;
esac
export KIBITZER_CACHE=$scratch/kibitzer-$UID

echo "shard $task of $count, attempt $((${SLURM_RESTART_COUNT:-0} + 1)), store in $KIBITZER_CACHE"
status=0
"${KIBITZER:-kibitzer}" review --shard "$task/$count" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    --format jsonl --output "$shard" "$@" || status=$?
# Status 1 means that some games were bad. The shard records them, and another attempt would do no better.
exit $((status == 1 ? 0 : status))
