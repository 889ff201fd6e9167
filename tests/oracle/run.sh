#!/usr/bin/env bash
# Starts the real broker, records fresh random cases on it, compares the engine in pkg/, runs the exports of
# target/debug/warren against it, and stops it.
#   run.sh [COUNT [FIRST_SEED]]
set -euo pipefail
cd "$(dirname "$0")"

count=${1:-100}
seed=${2:-$(date +%s)}
if ! [[ $count =~ ^[1-9][0-9]*$ && $seed =~ ^[0-9]+$ ]]; then
  echo "usage: $0 [COUNT [FIRST_SEED]]" >&2
  exit 2
fi
cases=../../target/oracle/$seed.jsonl
mkdir -p "$(dirname "$cases")"

./broker.sh start
trap './broker.sh stop' EXIT
echo "Recording $count cases from seed $seed into target/oracle/$seed.jsonl, about a second each" >&2
node record.mjs random.mjs "$seed" "$count" >"$cases"
node check.mjs ../../pkg "$cases"
node exports.mjs ../../target/debug/warren
node export-safety.mjs ../../target/debug/warren
