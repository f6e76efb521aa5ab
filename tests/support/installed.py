"""The libraries as their users get them."""

import os
import subprocess

import pytest
from fingers import Panel
from programs import BUILD, SOURCE

SANITIZE = os.environ.get("GESTURED_SANITIZE", "none")
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror",
          f"-fsanitize={SANITIZE}" if SANITIZE != "none" else "-O0"]
EXAMPLES = SOURCE / "client/examples"
plain_build_only = pytest.mark.skipif(SANITIZE != "none", reason="the plain build tests the same")


def output_of(*command, **options):
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                            **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


class Installed:
    def __init__(self, root, build=BUILD):
        output_of("meson", "install", "-C", build, "--no-rebuild", "--destdir", root)
        self.root = root
        self.libdir = next(root.rglob("libgestured-sweep.*")).parent
        self.headers = next(root.rglob("sweep.h")).parent

    def pkg_config(self, *arguments):
        return output_of("pkg-config", *arguments, env=os.environ | {
            "PKG_CONFIG_LIBDIR": str(self.libdir / "pkgconfig"),
            "PKG_CONFIG_SYSROOT_DIR": str(self.root),
            "PKG_CONFIG_ALLOW_SYSTEM_CFLAGS": "1", "PKG_CONFIG_ALLOW_SYSTEM_LIBS": "1",
        }).split()

    def build(self, source, *flags, package="gestured"):
        compiler = ["cc", "-std=c99"] if source.suffix == ".c" else ["c++", "-std=c++20"]
        program = source.with_suffix("")
        # Many distributions' compilers link whatever they are given.
        output_of(*compiler, *STRICT, "-Wl,--no-as-needed", source, "-o", program,
                  *self.pkg_config("--cflags", "--libs", package), *flags,
                  f"-Wl,-rpath,{self.libdir}")
        return program


def first_tap(bus, program, tmp_path):
    bus.daemon("--replay", Panel().tap(75, 100).save(tmp_path / "tap.evemu"))
    return bus.start(program, env={"DBUS_SYSTEM_BUS_ADDRESS": bus.address}).line()
