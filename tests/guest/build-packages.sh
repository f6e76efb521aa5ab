#!/bin/bash
# Builds the Debian packages from a copy of the tracked files, and checks them with lintian.
set -euo pipefail

if (($# != 1)); then
    echo "Usage: $0 OUTDIR" >&2
    exit 2
fi
mkdir -p "$1"
out=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cd "$(dirname "$0")/../.."
mkdir "$work/gestured"
git ls-files -z | xargs -0 cp --parents --no-dereference --target-directory="$work/gestured"

# These packages are only for testing the packaging, so they are built as cheaply as can be.
cd "$work/gestured"
DEB_BUILD_OPTIONS="nocheck noautodbgsym parallel=$(nproc)" DEB_CXXFLAGS_APPEND="-O1 -g0" \
    dpkg-buildpackage --build=binary --no-sign --build-profiles=nocheck
lintian --allow-root --fail-on error "$work"/*.changes

rm -f "$out"/{gestured_,libgestured}*.deb
cp "$work"/*.deb "$out"
