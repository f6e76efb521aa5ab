#!/bin/bash
# Cross-builds the hit test's tests for AArch64 and runs them under qemu-user. Needs the Debian
# packages g++-aarch64-linux-gnu, qemu-user and googletest, and no libraries of that architecture.
set -euo pipefail
cd "$(dirname "$0")/../../.."

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
ln -s /usr/include/{fmt,hwy} "$work"
google=/usr/src/googletest

compile() {
    printf '#include "%s"\n' "${@:3}" >"$work/$1.cpp"
    aarch64-linux-gnu-g++ -std=c++20 "$2" -fno-math-errno -c "$work/$1.cpp" -o "$work/$1.o" \
        -DFMT_HEADER_ONLY -DHWY_COMPILE_ONLY_STATIC -I. -Iclient/include -Iprotocol/include \
        -isystem "$work" -I$google/google{test,mock}{,/include}
}

compile library -O3 client/sweep/*.cpp tests/unit/sweep/oracle.cpp
compile tests -O0 tests/unit/sweep/*_test.cpp \
    $google/googletest/src/gtest{-all,_main}.cc $google/googlemock/src/gmock-all.cc
aarch64-linux-gnu-g++ "$work"/*.o -o "$work/sweep-test"
qemu-aarch64 -L /usr/aarch64-linux-gnu -cpu cortex-a72 "$work/sweep-test" "$@"
