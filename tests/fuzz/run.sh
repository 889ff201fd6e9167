#!/usr/bin/env bash
# Fuzzes with libFuzzer, on stable Rust: run.sh [SECONDS [TARGET...]]. Needs a C++ compiler.
# The corpus and any finding are kept in target/fuzz.
set -euo pipefail
cd "$(dirname "$0")/../.."

seconds=${1:-600}
shift || true
if [ $# = 0 ]; then set -- parser scenario link definitions broker session; fi

# Naming the target keeps these flags off build scripts.
host=$(rustc -vV | sed -n 's/^host: //p')
flags="--cfg fuzzing -Cpasses=sancov-module -Cdebug-assertions -Coverflow-checks"
for option in level=4 inline-8bit-counters pc-table trace-compares; do
  flags="$flags -Cllvm-args=-sanitizer-coverage-$option"
done
RUSTFLAGS=$flags CARGO_PROFILE_RELEASE_LTO=false CARGO_PROFILE_RELEASE_OPT_LEVEL=2 \
  cargo build --locked --release --package warren-fuzz --target "$host"

for target in "$@"; do
  folder=target/fuzz/$target
  corpus=$folder/corpus
  mkdir -p "$corpus"
  # Short inputs run many times faster, and the language has nothing that takes a long one.
  case $target in
    parser)
      longest=300 sources=scenario
      cat crate/tests/*/*.warren lessons/*.warren | cut -c -120 | split -l 2 -a 4 - "$corpus/lines-"
      ;;
    scenario)
      longest=1000 sources=scenario/schema
      cp crate/tests/*/*.warren "$corpus"
      ;;
    link)
      longest=2000 sources=scenario/link.rs
      cp crate/tests/formats/*.link "$corpus"
      ;;
    definitions)
      longest=3000 sources=definitions
      cp crate/tests/definitions/*.json "$corpus"
      ;;
    session)
      longest=2000 sources=broker
      node tests/fuzz/sessions.mjs "$corpus" tests/cases/{named,corners,extensions}.jsonl
      ;;
    *)
      longest=4000 sources=broker
      node tests/fuzz/commands.mjs "$corpus" tests/cases/{named,corners,extensions}.jsonl
      ;;
  esac
  # The dictionary is every short string in the code that reads the input.
  grep -rohE '"[][a-z_.,&<>={}%/-]{1,32}"' "crate/src/$sources" | sort -u >"$folder/words"
  WARREN_FUZZ=$target "target/$host/release/warren-fuzz" "$corpus" -dict="$folder/words" -artifact_prefix="$folder/" \
    -max_total_time="$seconds" -max_len="$longest" -timeout=30 -report_slow_units=2 -rss_limit_mb=2048 -print_final_stats=1
done
