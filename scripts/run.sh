#!/bin/sh
# Usage: run.sh BUILD_FOLDER
# Shows the most that this build and this machine can: a window, else a picture, else a table.
set -eu

kinetree="$1/kinetree"
picture="$1/solar.png"

if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ] || [ "$(uname)" = Darwin ]; then
    if "$kinetree" demo solar; then
        exit 0
    fi
fi

if "$kinetree" demo solar -o "$picture"; then
    echo "There is no display to open a window on, so the solar system was rendered to $picture"
    exit 0
fi

echo "The viewer cannot run here, so here is the pose of a small scene instead:"
exec "$kinetree" pose "$(dirname "$0")/../examples/scenes/arm.gltf"
