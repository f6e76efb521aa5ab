"""Keeps the man pages and the completions in step with what gesturectl itself offers."""

import json
import os
import pty
import re
import select
import subprocess
import time

import pytest
from commands import Commands
from programs import GESTURECTL, PATIENCE, SOURCE

COMPLETION = SOURCE / "client/gesturectl/completion"
COMMON = {"--session", "--help"}
OPTION = r"--[a-z][a-z-]*"


def ctl(*arguments, text=None):
    return subprocess.run([GESTURECTL, *arguments], input=text, capture_output=True, text=True)


def help_section(text, heading):
    return next((part for part in text.split("\n\n") if part.startswith(f"{heading}:")), "")


def options_in(text):
    return set(re.findall(rf"^  (?:-h, )?({OPTION})", help_section(text, "Options"), re.MULTILINE))


@pytest.fixture(scope="module")
def helps():
    verbs = re.findall(r"^  (\S+)", help_section(ctl("--help").stdout, "Verbs"), re.MULTILINE)
    assert {"monitor", "bind"} <= set(verbs)
    return {verb: ctl(verb, "--help").stdout for verb in verbs}


@pytest.fixture(scope="module")
def expected_completions(helps):
    """Each command line that can be completed, with the words to offer for it."""
    lines = {"": set(helps), "--": options_in(ctl("--help").stdout), "--session ": set(helps)}
    for verb, text in helps.items():
        lines[f"{verb} --"] = options_in(text)
        for name, choices in re.findall(r"^  (\S+).*\n {3,}\((.*)\)$", text, re.MULTILINE):
            before = f"{verb} {name} " if name.startswith("-") else f"{verb} "
            lines[before] = set(choices.split(", "))
    assert "wait --direction " in lines
    return lines


def sections(page, mark):
    parts = re.split(rf"^{mark} (.*)\n", (SOURCE / "man" / page).read_text(), flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2]))


def terms(text):
    """The bold words that head the entries of a man page's section."""
    headings = re.findall(r"^(\*.*)\n\t", text, re.MULTILINE)
    return set(re.findall(r"\*([^*]+)\*", " ".join(headings)))


def test_the_man_page_has_exactly_the_verbs_and_their_options(helps):
    assert terms(sections("gesturectl.1.scd", "#")["OPTIONS"]) == (
        options_in(ctl("--help").stdout) | {"-h"})
    documented = sections("gesturectl.1.scd", "##")
    assert list(documented) == list(helps)
    for verb, text in helps.items():
        section = documented[verb].split("\n# ")[0]
        assert {term for term in terms(section) if term.startswith("--")} == (
            options_in(text) - COMMON), verb


def test_every_verbs_help_has_examples_that_use_its_own_options(helps):
    for verb, text in helps.items():
        calls = re.findall(rf"gesturectl {verb}\b([^|&\n]*)", help_section(text, "Examples"))
        assert calls, verb
        assert set(re.findall(OPTION, " ".join(calls))) <= options_in(text), verb


@pytest.mark.parametrize("section, file", [
    ("THE FILE", {"?": 0}),
    ("A BINDING", {"bindings": [{"?": 0}]}),
    ("CONDITIONS", {"bindings": [{"on": {"?": 0}}]}),
    ("A ZONE", {"zones": [{"?": 0}]}),
])
def test_the_bindings_page_has_exactly_the_keys_that_are_accepted(section, file):
    refusal = ctl("bind", "--check", "-", text=json.dumps(file)).stderr
    accepted = set(re.findall(r"\w+", refusal.split("the keys here are")[1]))
    assert terms(sections("gestured-bindings.json.5.scd", "#")[section]) == accepted


def test_wait_has_every_condition_of_a_binding(helps):
    conditions = terms(sections("gestured-bindings.json.5.scd", "#")["CONDITIONS"]) - {"type"}
    assert {"--" + key.replace("_", "-") for key in conditions} <= options_in(helps["wait"])


def test_the_bindings_pages_examples_are_valid(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", Commands(tmp_path, "notify-send", "xterm", "pactl").env["PATH"])
    page = (SOURCE / "man/gestured-bindings.json.5.scd").read_text()
    examples = re.findall(r"```\n({.*?)```", page, re.DOTALL)
    assert [ctl("bind", "--check", "-", text=text).returncode for text in examples] == [0, 0]


def test_bash_completes_every_verb_option_and_choice(expected_completions):
    script = f"""source {COMPLETION}/gesturectl.bash
        for line; do
            read -ra COMP_WORDS <<<"gesturectl $line"
            [[ $line == *- ]] || COMP_WORDS+=('')
            COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _gesturectl
            echo "${{COMPREPLY[*]}}"
        done"""
    replies = subprocess.check_output(["bash", "-c", script, "-", *expected_completions], text=True)
    offered = [set(reply.split()) for reply in replies.splitlines()]
    assert dict(zip(expected_completions, offered)) == expected_completions


# zsh completes only in its line editor. This has Tab log the candidates and clear the line.
ZSHRC = f"""
fpath=({COMPLETION} $fpath)
autoload -U compinit && compinit -u -D
compadd() {{
    local -a found
    (( ${{@[(I)-[OAD]]}} )) || builtin compadd -O found "$@"
    offered+=($found)
    builtin compadd "$@"
}}
log_completions() {{
    offered=()
    zle complete-word
    print -r -- "$offered" >> $ZDOTDIR/log
    BUFFER=
}}
zle -N log_completions
bindkey '^I' log_completions
unsetopt auto_list
PS1=ready
"""


def test_zsh_completes_every_verb_option_and_choice(expected_completions, tmp_path):
    (tmp_path / ".zshrc").write_text(ZSHRC)
    log = tmp_path / "log"
    log.touch()
    ours, theirs = pty.openpty()
    with subprocess.Popen(["zsh", "-d", "-i"], stdin=theirs, stdout=theirs, stderr=theirs,
                          env=os.environ | {"ZDOTDIR": str(tmp_path), "TERM": "vt100"},
                          start_new_session=True) as zsh:
        try:
            screen = b""
            deadline = time.monotonic() + PATIENCE
            typing = "".join(f"gesturectl {line}\t" for line in expected_completions).encode()
            while log.read_text().count("\n") < len(expected_completions):
                assert time.monotonic() < deadline, screen
                if select.select([ours], [], [], 0.01)[0]:
                    screen += os.read(ours, 65536)
                if typing and b"ready" in screen:
                    typing = typing[os.write(ours, typing):]
        finally:
            zsh.kill()
            os.close(ours)
            os.close(theirs)
    offered = [set(reply.split()) for reply in log.read_text().splitlines()]
    assert dict(zip(expected_completions, offered)) == expected_completions
