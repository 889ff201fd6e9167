#!/usr/bin/env bash
# Fuzzes with libFuzzer, on stable Rust: run.sh [SECONDS [TARGET...]]. Needs a C++ compiler.
# The corpus and any finding are kept in target/fuzz.
set -euo pipefail
cd "$(dirname "$0")/../.."

seconds=${1:-600}
shift || true
if [ $# = 0 ]; then set -- scenario link definitions broker; fi

# Naming the target keeps these flags off build scripts.
host=$(rustc -vV | sed -n 's/^host: //p')
flags="--cfg fuzzing -Cpasses=sancov-module -Cdebug-assertions -Coverflow-checks"
for option in level=4 inline-8bit-counters pc-table trace-compares; do
  flags="$flags -Cllvm-args=-sanitizer-coverage-$option"
done
RUSTFLAGS=$flags CARGO_PROFILE_RELEASE_LTO=false CARGO_PROFILE_RELEASE_OPT_LEVEL=2 \
  cargo build --locked --release --package warren-fuzz --target "$host"

seed() {
  case $1 in
    scenario) cp crate/tests/*/*.warren "$2" ;;
    link) cp crate/tests/formats/*.link "$2" ;;
    definitions) cp crate/tests/definitions/*.json "$2" ;;
    broker) node tests/fuzz/commands.mjs "$2" tests/cases/{named,corners,extensions}.jsonl ;;
  esac
}

for target in "$@"; do
  folder=target/fuzz/$target
  mkdir -p "$folder/corpus"
  seed "$target" "$folder/corpus"
  WARREN_FUZZ=$target "target/$host/release/warren-fuzz" "$folder/corpus" -artifact_prefix="$folder/" \
    -max_total_time="$seconds" -max_len=6000 -timeout=30 -rss_limit_mb=2048 -print_final_stats=1
done
