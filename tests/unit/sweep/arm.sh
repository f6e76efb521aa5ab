#!/bin/bash
# arm.sh 32|64 [GTEST_OPTION...] cross-builds the hit test's tests and runs them under qemu-user.
# Needs the Debian packages g++-arm-linux-gnueabihf or g++-aarch64-linux-gnu, qemu-user and
# googletest, and no libraries of that architecture.
set -euo pipefail
cd "$(dirname "$0")/../../.."

if [[ ${1:?32 or 64} == 32 ]]; then
    system=arm-linux-gnueabihf qemu=(qemu-arm -cpu cortex-a7)
    flags=(-mfpu=neon-vfpv4 -mfp16-format=ieee -Wno-psabi)
else
    system=aarch64-linux-gnu qemu=(qemu-aarch64 -cpu cortex-a72) flags=()
fi

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
ln -s /usr/include/{fmt,hwy} "$work"
google=/usr/src/googletest

compile() {
    printf '#include "%s"\n' "${@:3}" >"$work/$1.cpp"
    "$system-g++" -std=c++20 "$2" -fno-math-errno -c "$work/$1.cpp" -o "$work/$1.o" \
        -DFMT_HEADER_ONLY "${flags[@]}" -I. -Iclient/include -Iprotocol/include \
        -isystem "$work" -I$google/google{test,mock}{,/include}
}

compile library -O2 client/sweep/*.cpp tests/unit/sweep/{oracle,real_data}.cpp
compile tests -O0 tests/unit/sweep/*_test.cpp \
    $google/googletest/src/gtest{-all,_main}.cc $google/googlemock/src/gmock-all.cc
"$system-g++" "$work"/*.o -o "$work/sweep-test"
"${qemu[@]}" -L "/usr/$system" "$work/sweep-test" "${@:2}"
