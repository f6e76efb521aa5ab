"""libgestured as its users get it: installed, or built as a meson subproject."""

import json
import os
import re
import shutil
import subprocess

import pytest
from fingers import Panel
from programs import BUILD, SOURCE

SANITIZE = os.environ.get("GESTURED_SANITIZE", "none")
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wno-missing-field-initializers", "-Werror",
          f"-fsanitize={SANITIZE}" if SANITIZE != "none" else "-O0"]
EXAMPLES = SOURCE / "client/examples"
plain_build_only = pytest.mark.skipif(SANITIZE != "none", reason="the plain build tests the same")


def output_of(*command, **options):
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                            **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


class Installed:
    def __init__(self, root):
        output_of("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", root)
        self.library = next(root.rglob("libgestured.so"))
        self.headers = next(root.rglob("gestured.h")).parent
        self.flags = output_of("pkg-config", "--cflags", "--libs", "gestured", env=os.environ | {
            "PKG_CONFIG_LIBDIR": str(self.library.parent / "pkgconfig"),
            "PKG_CONFIG_SYSROOT_DIR": str(root),
            "PKG_CONFIG_ALLOW_SYSTEM_CFLAGS": "1", "PKG_CONFIG_ALLOW_SYSTEM_LIBS": "1",
        }).split()

    def build(self, source, *flags):
        compiler = ["cc", "-std=c99"] if source.suffix == ".c" else ["c++", "-std=c++20"]
        program = source.with_suffix("")
        output_of(*compiler, *STRICT, source, "-o", program, *self.flags, *flags,
                  f"-Wl,-rpath,{self.library.parent}")
        return program


@pytest.fixture
def installed(tmp_path):
    return Installed(tmp_path / "root")


def first_tap(bus, program, tmp_path):
    bus.daemon("--replay", Panel().tap(75, 100).save(tmp_path / "tap.evemu"))
    return bus.start(program, env={"DBUS_SYSTEM_BUS_ADDRESS": bus.address}).line()


@pytest.mark.parametrize("name", ["minimal.c", "minimal.cpp"])
def test_a_minimal_program_hears_a_tap(bus, installed, tmp_path, name):
    shutil.copy(EXAMPLES / name, tmp_path)
    assert first_tap(bus, installed.build(tmp_path / name), tmp_path) == "tap at 0.25, 0.5"


@plain_build_only
def test_the_tutorial_compiles_and_hears_a_tap(bus, installed, tmp_path):
    blocks = re.findall(r"```cpp\n(.*?)```", (SOURCE / "docs/tutorial.md").read_text(), re.S)
    assert len(blocks) > 1
    source = tmp_path / "tutorial.cpp"
    source.write_text("".join(blocks))
    assert first_tap(bus, installed.build(source), tmp_path) == "tap at 0.25, 0.5"


@plain_build_only
def test_the_game_and_every_header_need_only_what_is_installed(installed, tmp_path):
    files = [*installed.headers.rglob("*.h*"), *sorted((EXAMPLES / "game").glob("*.cpp"))]
    source = tmp_path / "whole.cpp"
    source.write_text("".join(f'#include "{file}"\n' for file in files))
    game = installed.build(source, *output_of("pkg-config", "--cflags", "--libs", "sdl2").split())
    assert "--fps" in output_of(game, "--help")


@plain_build_only
def test_it_exports_what_its_headers_declare_and_nothing_else(installed):
    text = "".join(header.read_text() for header in installed.headers.rglob("*.h*"))
    text = re.sub(r"/\*.*?\*/|//[^\n]*|#define[^\n]*", "", text, flags=re.S)
    classes = re.findall(r"(?:class|struct) GESTURED_EXPORT (\w+)", text)
    functions = re.findall(r"GESTURED_EXPORT[^;{(]*?(\w+)\(", text)

    symbols = output_of("nm", "--dynamic", "--defined-only", "--demangle", "--just-symbols",
                        "--without-symbol-versions", installed.library).splitlines()
    exported = set()
    for symbol in set(symbols) - {"GESTURED_0"}:
        # A function, or a member of a class, but not of a class within it.
        match = re.fullmatch(r"(?:gestured::(?:sweep::)?)?(\w+)(::[^:(]+)?",
                             re.sub(r"\[abi:\w+]|\(.*", "", symbol))
        assert match, symbol
        exported.add(match[1])
    assert exported == {*classes, *functions}


@plain_build_only
def test_a_meson_wrap_builds_the_library_alone(bus, tmp_path):
    origin = tmp_path / "origin"
    for folder in ("client", "daemon", "protocol"):
        shutil.copytree(SOURCE / folder, origin / folder)
    for file in SOURCE.glob("meson*"):
        shutil.copy(file, origin)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*identity, "commit", "--message=Copy"]):
        output_of("git", *command, cwd=origin)

    game = tmp_path / "game"
    (game / "subprojects").mkdir(parents=True)
    wrap = re.search(r"```ini\n(.*?)```", (SOURCE / "docs/library.md").read_text(), re.S)[1]
    (game / "subprojects/gestured.wrap").write_text(
        wrap.replace("/path/to/gestured", origin.as_uri()))
    shutil.copy(EXAMPLES / "minimal.c", game)
    (game / "meson.build").write_text(
        "project('game', 'c')\n"
        "executable('game', 'minimal.c', dependencies: dependency('gestured'))\n")

    build = game / "build"
    output_of("meson", "setup", build, game, "--force-fallback-for=gestured",
              "--buildtype=plain", "--unity=on", "--unity-size=99")
    needs = json.loads((build / "meson-info/intro-dependencies.json").read_text())
    assert {dependency["name"] for dependency in needs} == {"fmt", "libhwy", "libsystemd"}
    targets = json.loads((build / "meson-info/intro-targets.json").read_text())
    assert [target["name"] for target in targets if target["type"] == "executable"] == ["game"]
    output_of("ninja", "-C", build, "-j2")
    assert first_tap(bus, build / "game", tmp_path) == "tap at 0.25, 0.5"
