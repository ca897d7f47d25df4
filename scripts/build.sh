#!/bin/sh
# Usage: build.sh PRESET [TARGET...]
# Configures a preset of CMakePresets.json and builds those targets, or all. CMAKE_FLAGS adds options.
set -eu
cd "$(dirname "$0")/.."

preset=$1
shift

if command -v ninja >/dev/null 2>&1; then
    export CMAKE_GENERATOR="${CMAKE_GENERATOR:-Ninja}"
fi

# shellcheck disable=SC2086 # CMAKE_FLAGS is a list of words.
cmake --preset "$preset" --log-level=NOTICE --no-warn-unused-cli ${CMAKE_FLAGS:-} >/dev/null
cmake --build --preset "$preset" --parallel "${JOBS:-$(getconf _NPROCESSORS_ONLN)}" --target "${@:-all}"
