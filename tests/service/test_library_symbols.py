"""The headers, the .sym lists and the libraries name the same symbols."""

import re

import pytest
from installed import output_of, plain_build_only
from programs import BUILD, SOURCE

pytestmark = plain_build_only
OBJECTS = {"gestured": ["client/input/libinput.a", "protocol/libprotocol.a"],
           "gestured-sweep": ["client/sweep/libsweep.a"],
           "gestured-replay": ["client/replay/libreplay.a"]}


def list_name(symbol):
    return re.sub(r"[^\w:]", "?", re.sub(r"\[abi:\w+]|(?<!operator)\(.*", "", symbol))


def exported(library):
    symbols = output_of("nm", "--dynamic", "--defined-only", "--demangle", "--just-symbols",
                        "--without-symbol-versions", BUILD / f"client/lib{library}.so")
    return {list_name(line) for line in symbols.splitlines() if not line.startswith("GESTURED_")}


def listed(library):
    text = (SOURCE / f"client/lib{library}.sym").read_text()
    return set(re.findall(r"^ +(gestured[\w:?]+)\*?;", text, re.M))


def declared():
    """The classes and functions that the public headers mark."""
    headers = [*SOURCE.glob("client/include/gestured/*"), *SOURCE.glob("protocol/include/*/*")]
    text = re.sub(r"/\*.*?\*/|//[^\n]*|#define[^\n]*", "",
                  "".join(header.read_text() for header in headers), flags=re.S)
    return {*re.findall(r"(?:class|struct) GESTURED_EXPORT (\w+)", text),
            *re.findall(r"GESTURED_EXPORT[^;{(]*?(\w+)\(", text)}


def owner(name):
    """A function's name, or a member's class; None for a member of a class within a class."""
    match = re.fullmatch(r"(?:gestured::(?:sweep::|controls::)?)?(\w+)(::[^:]+)?", name)
    return match and match[1]


@pytest.mark.parametrize("library", OBJECTS)
def test_it_exports_exactly_its_list(library):
    assert exported(library) == listed(library)


def test_the_lists_hold_what_the_headers_declare():
    # The libraries share the text of the last error.
    names = set().union(*map(listed, OBJECTS)) - {"gestured_error_text"}
    assert {owner(name) for name in names} == declared()


@pytest.mark.parametrize("library", OBJECTS)
def test_no_member_of_an_exported_class_is_left_out(library):
    table = output_of("readelf", "--syms", "--wide", "--demangle",
                      *(BUILD / archive for archive in OBJECTS[library]))
    visible = {list_name(symbol)
               for symbol in re.findall(r"FUNC +GLOBAL +DEFAULT +\d+ (.*)", table)}
    assert visible
    assert {name for name in visible if owner(name)} <= listed(library)
