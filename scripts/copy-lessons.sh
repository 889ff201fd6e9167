#!/usr/bin/env bash
# Copies lessons/PATH-NN-NAME.warren into the site as lessons/NAME.warren, and makes the gallery's index:
# each file up to its first step, under a line that names its path and it. Trunk runs this after a build.
set -euo pipefail

out=$TRUNK_STAGING_DIR/lessons
mkdir -p "$out"
for file in lessons/*.warren; do
  name=$(basename "$file" .warren)
  path=${name%%-*}
  name=${name#*-*-}
  if [[ -e $out/$name.warren ]]; then
    echo "Two files in lessons/ are called $name." >&2
    exit 1
  fi
  cp "$file" "$out/$name.warren"
  printf '\n// item %s %s\n' "$path" "$name"
  awk 'tolower(tolower($1) == "at" ? $3 : $1) ~ /^(step|predict|task)$/ { exit } { print }' "$file"
done >"$out/index.txt"
