#!/usr/bin/env bash
# Starts the real broker, records fresh random cases on it, compares the engine in pkg/, runs the exports and
# programs of target/debug/warren against it, and stops it.
#   run.sh [--rabbitmq VERSION] [COUNT [FIRST_SEED]]
set -euo pipefail
[ -z "${ORACLE_INSTALLATION:-}" ] || ORACLE_INSTALLATION=$(cd "$ORACLE_INSTALLATION" && pwd)
cd "$(dirname "$0")"

export ORACLE_RABBITMQ=${ORACLE_RABBITMQ:-4.2}
if [ "${1:-}" = --rabbitmq ]; then
  ORACLE_RABBITMQ=${2:?--rabbitmq takes 4.3, 4.2 or 3.13}
  shift 2
fi
count=${1:-100}
seed=${2:-$(date +%s)}
if ! [[ $count =~ ^[1-9][0-9]*$ && $seed =~ ^[0-9]+$ ]]; then
  echo "usage: $0 [--rabbitmq VERSION] [COUNT [FIRST_SEED]]" >&2
  exit 2
fi
cases=../../target/oracle/$seed.jsonl
mkdir -p "$(dirname "$cases")"

./broker.sh start
trap './broker.sh stop' EXIT
echo "Recording $count cases from seed $seed into target/oracle/$seed.jsonl, about a second each" >&2
node record.mjs random.mjs "$seed" "$count" >"$cases"
node check.mjs ../../pkg --rabbitmq "$ORACLE_RABBITMQ" "$cases"
# The scenarios that the exports are made from are written for 4.2.
[ "$ORACLE_RABBITMQ" = 4.2 ] || exit 0
node exports.mjs ../../target/debug/warren
node export-safety.mjs ../../target/debug/warren
port=$(./broker.sh port)
MANAGEMENT_URL=http://127.0.0.1:$((port + 10000)) node programs.mjs ../../target/debug/warren "amqp://guest:guest@127.0.0.1:$port"
