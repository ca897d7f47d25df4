#!/bin/bash
# Usage: fuzz.sh BUILD_FOLDER SECONDS
# Runs each fuzzer for that long. What it learns stays in BUILD_FOLDER/corpus/NAME for the next run, and an
# input that fails is saved as BUILD_FOLDER/NAME-crash-HASH.
set -euo pipefail
cd "$(dirname "$0")/.."

build=$1
seconds=$2

for fuzzer in "$build"/fuzz/fuzz_*; do
    name=${fuzzer##*/fuzz_}
    mkdir -p "$build/corpus/$name"
    arguments=(-max_total_time="$seconds" -timeout=20 -artifact_prefix="$build/$name-" "$build/corpus/$name")
    for seeds in "$build/fuzz/seeds/$name" "fuzz/corpus/$name"; do
        [ ! -d "$seeds" ] || arguments+=("$seeds")
    done
    [ ! -f "fuzz/$name.dict" ] || arguments+=(-dict="fuzz/$name.dict")
    "$fuzzer" "${arguments[@]}"
done
