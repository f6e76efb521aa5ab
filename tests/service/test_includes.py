"""Each folder includes only what the table in docs/architecture.md allows it."""
import re

import pytest
from programs import SOURCE

PUBLIC = ["protocol/include", "client/include"]
ENGINE = ["protocol", "daemon/engine"]
MAY_INCLUDE = {
    "protocol/include": [],
    "protocol/model": ["protocol/include"],
    "protocol/base": [],
    "protocol/wire": ["protocol"],
    "daemon/engine/recognition": ["protocol"],
    "daemon/engine/arbiter": ["protocol", "daemon/engine/config"],
    "daemon/engine": ENGINE,
    "daemon/devices": ENGINE,
    "daemon/access": ENGINE,
    "daemon/service": [*ENGINE, "daemon/devices", "daemon/access"],
    "daemon/filter": ENGINE,
    "client/include": PUBLIC,
    "client/c_boundary": ["protocol/include/gestured/export"],
    "client/shapes": ["protocol", *PUBLIC, "client/c_boundary"],
    "client/input": [*ENGINE, *PUBLIC, "client/c_boundary", "client/shapes"],
    "client/controls": [*PUBLIC, "protocol/base", "client/c_boundary", "client/input/c_types"],
    "client/replay": [*ENGINE, *PUBLIC, "client/input/c_types", "client/input/recorded_frame"],
    "client/sweep": ["client/include/gestured/sweep", "protocol/include/gestured/export",
                     "client/c_boundary"],
    "client/gesturectl": [*ENGINE, *PUBLIC, "client/shapes"],
    "client/examples": PUBLIC,
}
PURE = ["protocol/include", "protocol/model", "daemon/engine/recognition", "client/sweep",
        "daemon/engine/arbiter", "client/shapes"]
SYSTEM = re.compile(r"systemd/|linux/|sys/|libevdev|libinput|libudev|unistd\.h|fcntl\.h")


def includes():
    """(file, header), with our own headers as paths from the root."""
    for top in "protocol", "daemon", "client":
        for path in (SOURCE / top).rglob("*.[ch]*"):
            for header in re.findall(r'^#include [<"](.+)[>"]', path.read_text(), re.M):
                places = [SOURCE / folder / header for folder in (".", *PUBLIC)]
                found = next((p for p in [*places, path.parent / header] if p.is_file()), None)
                ours = found and str(found.resolve().relative_to(SOURCE.resolve()))
                yield str(path.relative_to(SOURCE)), ours or header, bool(ours)


def test_includes_run_one_way():
    wrong = []
    for file, header, ours in includes():
        folder = next(folder for folder in MAY_INCLUDE if file.startswith(folder + "/"))
        if ours and not header.startswith((folder + "/", *MAY_INCLUDE[folder])):
            wrong.append(f"{file} includes {header}")
    assert wrong == []


@pytest.mark.parametrize("folder", PURE)
def test_pure_code_includes_nothing_of_the_system(folder):
    headers = {header for file, header, _ in includes() if file.startswith(folder)}
    assert headers
    assert [header for header in headers if SYSTEM.search(header)] == []


def test_nothing_includes_what_fmt_12_left_without_format():
    assert [file for file, header, _ in includes() if header == "fmt/core.h"] == []
