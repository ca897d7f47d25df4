#!/bin/sh
# Usage: packages.sh GROUP...
# Sees to the packages that packages.txt lists for those groups. On Debian 12 it says which are missing and
# installs them; on other systems, or with KINETREE_NO_INSTALL=1, it only names them.
set -eu

list="$(dirname "$0")/../packages.txt"

has_command() {
    command -v "$1" >/dev/null 2>&1
}

is_installed() {
    has_command dpkg-query && dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

is_debian_12() {
    grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

missing_in_group() {
    while read -r group package substitute; do
        [ "$group" = "$1" ] || continue
        if [ -n "$substitute" ] && has_command "$substitute"; then
            continue
        fi
        is_installed "$package" || echo "$package"
    done <"$list"
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

for wanted; do
    if ! grep -q "^$wanted " "$list"; then
        echo "packages.sh: packages.txt has no group '$wanted'" >&2
        exit 2
    fi
done

# shellcheck disable=SC2046 # One word a package.
set -- $(for wanted; do missing_in_group "$wanted"; done | sort -u)
[ $# -gt 0 ] || exit 0

if [ -n "${KINETREE_NO_INSTALL:-}" ] || ! is_debian_12; then
    echo "Kinetree uses these packages (by their Debian names); install any that you lack: $*"
    exit 0
fi

echo "Kinetree needs these packages, and will now install them with apt-get: $*"
# One unreachable source fails the update, though the others may hold all that is needed.
as_root apt-get update -qq || true
if ! as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"; then
    echo "They could not be installed. As root, run: apt-get install $*" >&2
    exit 1
fi
