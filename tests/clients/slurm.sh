#!/usr/bin/env bash
# Hands table jobs and proof jobs to a real Slurm, kills a job of each kind, and checks the results.
# The cluster is this one machine, on loopback, and ends with the script. It needs Debian's
# slurm-wlm and root, so it is not part of CI.
#
# usage: sudo tests/clients/slurm.sh [LEAPER]
set -euo pipefail

leaper=$(realpath "${1:-$(dirname "${BASH_SOURCE[0]}")/../../build/leaper}")
work=$(mktemp -d)
chmod 755 "$work"
daemons=()
# shellcheck disable=SC2016 # Make expands these.
run='srun --nodes=1 --ntasks=1 --cpus-per-task=$(THREADS) --mem=$(MEMORY)'

finish() {
  ((${#daemons[@]} == 0)) || kill "${daemons[@]}"
  wait
  rm -rf "$work"
}
trap finish EXIT

fail() {
  echo "FAILED: $*" >&2
  tail -n 20 "$work"/*.log >&2
  exit 1
}

# await WHAT COMMAND...: waits up to a minute for the command to succeed.
await() {
  local deadline=$((SECONDS + 60))
  until "${@:2}"; do
    ((SECONDS < deadline)) || fail "gave up waiting for $1"
    sleep 0.1
  done
}

start_daemon() {
  "$@" >"$work/$1.log" 2>&1 &
  daemons+=($!)
}

node_is_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }

start_cluster() {
  export SLURM_CONF=$work/slurm.conf
  cat >"$SLURM_CONF" <<TEXT
ClusterName=leaper
SlurmctldHost=localhost
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmctldPort=16817
SlurmdPort=16818
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/pgid
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
NodeName=localhost CPUs=2 RealMemory=2000
PartitionName=all Nodes=localhost Default=YES
TEXT
  mungekey --keyfile "$work/munge.key"
  start_daemon munged --foreground --socket "$work/munge.socket" --key-file "$work/munge.key" \
    --pid-file "$work/munged.pid" --seed-file "$work/munged.seed"
  await munged test -S "$work/munge.socket"
  start_daemon slurmctld -D
  start_daemon slurmd -D -N localhost
  await "the node" node_is_idle
}

# Succeeds once a running job has been sent SIGKILL.
kill_a_job() {
  local step
  step=$(squeue --noheader --steps --format=%i | head -n 1)
  [[ -n $step ]] && scancel --signal=KILL "$step" 2>/dev/null
}

# survive_a_kill MAKEFILE: kills jobs until make fails, as it must, and then runs make again.
survive_a_kill() {
  make -j 2 -f "$1" RUN="$run" >"$work/first.log" 2>&1 &
  local make=$!
  sleep 3
  until grep -q '\*\*\*' "$work/first.log" || ! kill -0 "$make" 2>/dev/null; do
    kill_a_job || true
    sleep 0.1
  done
  ! wait "$make" || fail "$1 was done before a job could be killed"
  grep -m 1 -i killed "$work/first.log" || fail "make failed, but not from the kill"
  make -j 2 -f "$1" RUN="$run" >"$work/second.log" 2>&1 || fail "make did not finish $1"
}

start_cluster

echo "== tables"
"$leaper" tb plan --material RLEvRL --dir "$work/tables" --makefile >"$work/tables.mk"
survive_a_kill "$work/tables.mk"
"$leaper" tb verify --material RLEvRL --dir "$work/tables"

echo "== a proof"
# It takes some tens of millions of nodes, so that there are jobs to kill.
fen='5c1/5w1/7/r2p3/3t3/4R2/T3L1E/7/7 w - - 0 1'
"$leaper" solve "$fen" --work "$work/proof" --certificate "$work/won.proof" --dir "$work/none" \
  --option TablebasePieces=0 --memory 256 --job-nodes 1000000 --makefile >"$work/proof.mk"
survive_a_kill "$work/proof.mk"
[[ $("$leaper" proof check "$work/won.proof") == "proof win $fen" ]] || fail "the proof is wrong"

echo "passed"
