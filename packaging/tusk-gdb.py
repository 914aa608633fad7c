"""Shows PHP values and PHP backtraces in gdb, for programs built with `tusk build -g`.

    gdb -x tusk-gdb.py PROGRAM

The layouts come from the program's own debug information; see codegen/llvm/debug.c.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import gdb

DEPTH_LIMIT = 4
STRING_HASH_BIT = 0x80000000


def element_limit() -> int | None:
    return gdb.parameter("print elements") or None


def text_of(string: Any) -> str:
    length = int(string["length"])
    shown = min(length, element_limit() or length)
    data = bytes(gdb.selected_inferior().read_memory(string["bytes"].address, shown)) if shown else b""
    return data.decode("utf-8", "surrogateescape") + ("..." if shown < length else "")


def escaped(character: str) -> str:
    if character in '"\\$\n\t':
        return "\\" + {"\n": "n", "\t": "t"}.get(character, character)
    if character.isprintable():
        return character
    return "".join(f"\\x{byte:02x}" for byte in character.encode("utf-8", "surrogateescape"))


def quoted(string: Any) -> str:
    return '"' + "".join(map(escaped, text_of(string))) + '"'


def values_at(address: Any) -> Any:
    return address.cast(gdb.lookup_type("struct php_Value").pointer())


def elements(array: Any) -> Iterator[tuple[str, Any]]:
    for position in range(int(array["used"])):
        if array["packed_used"]:
            yield str(position), values_at(array["buckets"])[position]
            continue
        bucket = array["buckets"][position]
        value = values_at(bucket["value"].address)[0]
        if str(value["tag"]) != "UNDEFINED":
            yield quoted(bucket["string"]) if bucket["hash"] & STRING_HASH_BIT else str(int(bucket["index"])), value


def properties(instance: Any) -> Iterator[tuple[str, Any]]:
    for slot in range(int(instance["class"]["slot_count"])):
        yield text_of(instance["class"]["slot_properties"][slot]["name"]), values_at(instance["slots"].address)[slot]
    if instance["dynamic"]:
        yield from ((name.strip('"'), value) for name, value in elements(instance["dynamic"]))


def listed(members: Iterable[tuple[str, Any]], separator: str, depth: int) -> str:
    defined = ((name, value) for name, value in members if str(value["tag"]) != "UNDEFINED")
    first = islice(defined, element_limit() if depth < DEPTH_LIMIT else 0)
    parts = [f"{name}{separator}{describe(value, depth + 1)}" for name, value in first]
    return ", ".join(parts + ["..."] * any(True for _ in defined))


def describe_object(instance: Any, depth: int) -> str:
    name = text_of(instance["class"]["name"]).partition("\0")[0]
    return f"{name}#{int(instance['id'])} {{{listed(properties(instance), ': ', depth)}}}"


def describe(value: Any, depth: int) -> str:
    match str(value["tag"]):
        case "INT":
            return str(int(value["integer"]))
        case "FLOAT":
            return repr(float(value["real"]))
        case "STRING":
            return quoted(value["string"])
        case "ARRAY":
            return f"[{listed(elements(value['array']), ' => ', depth)}]"
        case "OBJECT":
            return describe_object(value["object"], depth)
        case "RESOURCE":
            return f"resource({int(value['resource']['id'])})"
        case "REFERENCE":
            return "&" + describe(values_at(value["reference"]["value"].address)[0], depth)
        case "INDIRECT":
            return describe(values_at(value["reference"])[0], depth)
        case tag:
            return tag.lower()


class Printer:
    def __init__(self, value: Any) -> None:
        self.value = value

    def to_string(self) -> str:
        return describe(self.value, 0) if self.value.type.tag == "php_Value" else describe_object(self.value, 0)


def find_printer(value: Any) -> Printer | None:
    is_object = value.type.code == gdb.TYPE_CODE_PTR and value.type.target().tag == "php_Object" and value
    return Printer(value) if is_object or value.type.tag == "php_Value" else None


class PhpFrames:
    """Leaves the runtime out of backtraces, apart from where it stopped. `bt -no-filters` shows it."""

    name, priority, enabled = "php", 100, True

    def filter(self, frames: Iterable[Any]) -> Iterator[Any]:
        return (frame for frame in frames if frame.inferior_frame().function() or not frame.inferior_frame().newer())


def is_in_runtime_under_php() -> bool:
    frame = gdb.newest_frame() if gdb.selected_thread() else None
    if not frame or frame.function():
        return False
    while frame and not frame.function():
        frame = frame.older()
    return frame is not None


class PhpStep(gdb.Command):  # type: ignore[misc]
    """Go to the next line of PHP that runs, entering any function that this line calls."""

    def invoke(self, argument: str, from_terminal: bool) -> None:
        entry = gdb.Breakpoint("debugger_note_entry", internal=True)
        entry.silent = True
        try:
            gdb.execute("next")
        finally:
            entry.delete()
        if is_in_runtime_under_php():
            while is_in_runtime_under_php():
                gdb.execute("with suppress-cli-notifications on -- finish", to_string=True)
            gdb.execute("frame")


gdb.pretty_printers.append(find_printer)
gdb.frame_filters[PhpFrames.name] = PhpFrames()
PhpStep("php-step", gdb.COMMAND_RUNNING)
