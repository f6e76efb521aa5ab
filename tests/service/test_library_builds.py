"""The ways that docs/library.md gives to link a game, each outside the checkout."""

import json
import re
import shutil

import pytest
from installed import EXAMPLES, Installed, first_tap, output_of, plain_build_only
from programs import SOURCE

pytestmark = plain_build_only

SWEEP_C = """
#include <gestured/sweep.h>
#include <stdio.h>
#if !GESTURED_CHECK_VERSION(0, 2, 0) || GESTURED_CHECK_VERSION(GESTURED_VERSION_MAJOR + 1, 0, 0)
#error
#endif
int main(void) {
    gestured_world* world = gestured_world_new();
    printf("%d.%d.%d %s %d", GESTURED_VERSION_MAJOR, GESTURED_VERSION_MINOR,
           GESTURED_VERSION_PATCH, GESTURED_VERSION, gestured_world_remove(world, 7) < 0);
    gestured_world_free(world);
}
"""
SWEEP_CPP = """
#include <gestured/sweep.hpp>
#include <cstdio>
int main() {
    namespace sweep = gestured::sweep;
    sweep::World world;
    world.add(7, sweep::Sphere{{1, 1, 0}, 0.1});
    sweep::Swing swing({.radius = 0.03});
    swing.begin({{0, 0, 0}, {2, 0, 0}});
    for (const sweep::Hit& hit : swing.advance(world, {{0, 0, 0}, {0, 2, 0}}))
        std::printf("hit %d", static_cast<int>(hit.target));
}
"""


def loads(program):
    """Which of the libraries that matter here it loads."""
    names = set(re.findall(r"^\slib(\S+)\.so", output_of("ldd", program), re.M))
    return names & {"gestured", "gestured-sweep", "hwy", "systemd"}


def cmake_game(installed, folder, language, source, target):
    folder.mkdir()
    name = "game.c" if language == "C" else "game.cpp"
    (folder / name).write_text(source)
    (folder / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.18)
        project(game {language})
        find_package(gestured 0.2 REQUIRED)
        add_executable(game {name})
        target_link_libraries(game gestured::{target})""")
    output_of("cmake", "-G", "Ninja", "-S", folder, "-B", folder / "build",
              f"-DCMAKE_PREFIX_PATH={installed.headers.parents[1]}",
              "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--no-as-needed")
    output_of("cmake", "--build", folder / "build")
    return folder / "build/game"


def dependencies(build):
    needs = json.loads((build / "meson-info/intro-dependencies.json").read_text())
    return {need["name"] for need in needs if need.get("type") != "internal"}


def test_a_game_that_only_wants_touch_loads_no_highway(bus, installed, tmp_path):
    source = shutil.copy(EXAMPLES / "minimal.c", tmp_path)
    assert loads(installed.build(tmp_path / source)) == {"gestured", "systemd"}
    game = cmake_game(installed, tmp_path / "game", "C", (tmp_path / source).read_text(),
                      "gestured")
    assert loads(game) == {"gestured", "systemd"}
    assert first_tap(bus, game, tmp_path) == "tap at 0.25, 0.5"


@pytest.mark.parametrize("package", ["gestured", "gestured-sweep"])
def test_either_package_gives_the_hit_test_and_its_version(installed, tmp_path, package):
    (tmp_path / "game.c").write_text(SWEEP_C)
    [version] = installed.pkg_config("--modversion", package)
    game = installed.build(tmp_path / "game.c", package=package)
    assert output_of(game) == f"{version} {version} 1"


def test_a_cmake_game_links_the_sweep_alone(installed, tmp_path):
    game = cmake_game(installed, tmp_path / "game", "CXX", SWEEP_CPP, "sweep")
    assert output_of(game) == "hit 7"
    assert loads(game) == {"gestured-sweep", "hwy"}


def test_the_sweep_builds_alone_and_static(tmp_path):
    build = tmp_path / "build"
    output_of("meson", "setup", build, SOURCE, "-Dinput=disabled", "-Ddefault_library=static",
              "-Doptimization=0", "--unity=on", "--unity-size=99")
    assert dependencies(build) == {"fmt", "libhwy"}
    output_of("ninja", "-C", build)
    installed = Installed(tmp_path / "root", build)

    (tmp_path / "game.c").write_text(SWEEP_C)
    for game in (installed.build(tmp_path / "game.c", package="gestured-sweep"),
                 cmake_game(installed, tmp_path / "c", "C", SWEEP_C, "sweep")):
        assert output_of(game).endswith(" 1")
        assert loads(game) == {"hwy"}
    assert output_of(cmake_game(installed, tmp_path / "cpp", "CXX", SWEEP_CPP, "sweep")) == "hit 7"


def test_a_plain_install_puts_the_policy_where_the_bus_reads_it(tmp_path):
    output_of("meson", "setup", tmp_path, SOURCE)
    places = json.loads(output_of("meson", "introspect", "--installed", tmp_path)).values()
    assert "/etc/dbus-1/system.d/org.gestured.Gestures1.conf" in places


@pytest.fixture
def wrapping_game(tmp_path):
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
    (game / "sweep.cpp").write_text(SWEEP_C)
    (game / "meson.build").write_text("""
        project('game', 'c', 'cpp', default_options: ['cpp_eh=none', 'cpp_rtti=false'])
        add_global_arguments('-fno-exceptions', '-ffast-math', language: 'cpp')
        executable('game', 'minimal.c', dependencies: dependency('gestured'))
        executable('sweep', 'sweep.cpp', dependencies: dependency('gestured-sweep'))""")
    output_of("meson", "setup", game / "build", game, "--wrap-mode=forcefallback",
              "--unity=on", "--unity-size=99")
    return game / "build"


def optimisation_levels(build):
    commands = json.loads((build / "compile_commands.json").read_text())
    return {re.findall(r" -O(\w)", entry["command"])[-1]
            for entry in commands if "subprojects" in entry["output"]}


def test_a_wrap_is_optimised_and_builds_in_a_game_without_exceptions(bus, wrapping_game, tmp_path):
    build = wrapping_game
    assert dependencies(build) >= {"fmt", "libhwy", "libsystemd"}
    assert not dependencies(build) & {"CLI11", "libevdev", "libinput", "libudev", "nlohmann_json"}
    assert optimisation_levels(build) == {"3"}

    output_of("meson", "configure", build, "-Dgestured:optimize=false", "-Ddebug=false")
    output_of("ninja", "-C", build, "-j2")
    assert optimisation_levels(build) == {"0"}
    assert first_tap(bus, build / "game", tmp_path) == "tap at 0.25, 0.5"
    assert output_of(build / "sweep").endswith(" 1")
