"""Every file that gesturectl writes is written whole or not at all, and destroys nothing."""

import os
import resource
import signal
import stat
import subprocess

import pytest
from analysis import gesturectl
from fingers import Panel
from programs import GESTURECTL, SOURCE, wait_until

RECORDING = SOURCE / "tests/support/samples/evtest.log"
SCENE = SOURCE / "tests/fuzz/corpus/scenes/three-shapes.json"
PICTURES = [lambda path: ["analyze", "--svg", path, RECORDING],
            lambda path: ["sweep", "--svg", path, SCENE]]
OLD_PICTURE = '<?xml version="1.0"?>\n<!-- a > b -->\n<!DOCTYPE svg>\n<svg/>'


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize("command", PICTURES)
@pytest.mark.parametrize("text", [RECORDING.read_text(), "{}", "<html><svg/></html>"], ids=range(3))
def test_a_picture_replaces_nothing_else(command, text, tmp_path):
    (tmp_path / "a.svg").write_text(text)
    result = gesturectl(*command(tmp_path / "a.svg"))
    assert (result.returncode, result.stdout) == (2, "") and "not an SVG" in result.stderr
    assert contents(tmp_path) == {"a.svg": text}


@pytest.mark.parametrize("command", PICTURES)
@pytest.mark.parametrize("text", ["", OLD_PICTURE])
def test_a_picture_replaces_a_picture_through_a_link(command, text, tmp_path):
    (tmp_path / "a.svg").write_text(text)
    (tmp_path / "link").symlink_to("a.svg")
    for _ in range(2):
        assert gesturectl(*command(tmp_path / "link")).returncode == 0
    assert (tmp_path / "link").is_symlink() and "<path" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize("command", PICTURES)
def test_a_picture_may_go_to_a_pipe_but_not_nowhere(command, tmp_path):
    assert "</svg>" in gesturectl(*command("/dev/stderr")).stderr
    for path in tmp_path, tmp_path / "no/a.svg", "/dev/full":
        assert "cannot write" in gesturectl(*command(path)).stderr


def test_a_recording_replaces_nothing(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    old.write_text("precious")
    for command in (["convert", RECORDING], ["record", "--device", "/dev/null"]):
        assert "already exists" in gesturectl(*command, old).stderr
    assert gesturectl("convert", old, new).returncode == 1
    assert "not an input device" in gesturectl("record", "--device", "/dev/null", new).stderr
    assert contents(tmp_path) == {"old": "precious"}


@pytest.mark.parametrize("command", [*PICTURES, lambda path: ["convert", RECORDING, f"{path}.new"]])
def test_a_full_disk_leaves_things_as_they_were(command, tmp_path):
    (tmp_path / "a.svg").write_text(OLD_PICTURE)
    result = gesturectl(*command(tmp_path / "a.svg"),
                        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)))
    assert result.returncode == 1 and "cannot write" in result.stderr
    assert contents(tmp_path) == {"a.svg": OLD_PICTURE}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interruption_leaves_no_file(number, tmp_path):
    with subprocess.Popen([GESTURECTL, "convert", "-", tmp_path / "new"], stdin=subprocess.PIPE,
                          preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
        process.stdin.write(Panel().tap(9, 9).text().encode())
        process.stdin.flush()
        wait_until(lambda: any(contents(tmp_path).values()), "the first frames")
        process.send_signal(number)
        assert process.wait() == -number
    assert contents(tmp_path) == {}


def test_the_picture_is_drawn_though_nobody_reads_the_events(tmp_path):
    source, sink = os.pipe()
    os.close(source)
    assert subprocess.run([GESTURECTL, *PICTURES[0](tmp_path / "a.svg")],
                          stdout=sink).returncode == 0
    os.close(sink)
    assert (tmp_path / "a.svg").read_text().endswith("</svg>\n")
    assert stat.S_IMODE((tmp_path / "a.svg").stat().st_mode) == 0o600


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize("folders_owner", [1234, 0])
def test_under_sudo_the_file_is_the_users_if_the_folder_is(folders_owner, tmp_path):
    os.chown(tmp_path, folders_owner, 0)
    result = gesturectl("convert", RECORDING, tmp_path / "new",
                        env=os.environ | {"SUDO_UID": "1234", "SUDO_GID": "1235"})
    status = (tmp_path / "new").stat()
    assert (status.st_uid, stat.S_IMODE(status.st_mode)) == (folders_owner, 0o600)
    assert ("only root" in result.stderr) == (folders_owner == 0)
