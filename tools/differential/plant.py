#!/usr/bin/env python3
"""Plants one fault at a time in the optimiser's passes, and fails unless the generated programs catch each.

    plant.py                 all of them
    plant.py loads hoist     those in two passes

The faulty compiler is linked in a temporary folder, so the sources and the build stay as they are.
"""

from __future__ import annotations

import argparse
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from compare import PROGRAMS_IN_FILE, run
from programs import generate

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Fault:
    name: str  # of the pass
    meaning: str
    right: str
    wrong: str


FAULTS = [
    Fault("facts", "a counter never grows", "grown.high = bound.high;", "grown.high = old.high;"),
    Fault("simplify", "a test settles others that it does not come before",
          "if (dominates_here(simplifier, history->truths.items[i].block))", "if (history->truths.items[i].block)"),
    Fault("loads", "a write changes nothing that was read", "if (!writer->writes) return;", "if (writer) return;"),
    Fault("loads", "a loop changes nothing that was read before it", "block->has_back_edge && known.count &&", "0 &&"),
    Fault("loads", "what one path has read holds after a join", "same && same->value == each->value", "same"),
    Fault("allocations", "a field is the same on all paths", "(!one->count || memcmp(", "(1 || memcmp("),
    Fault("allocations", "a write to a field is lost", "if (user->opcode == SSA_STORE_VALUE) contents->",
          "if (user->opcode == SSA_STORE) contents->"),
    Fault("counts", "a call frees nothing", "MAY_RUN_CODE | MAY_FREE)) secure", "MAY_FREE)) secure"),
    Fault("counts", "a borrowed array is not shared", "instruction->opcode == SSA_IS_UNSHARED", "0"),
    Fault("version", "the copy of a loop subtracts a variable that it should add", "copy->block = block;",
          "copy->block = block; if (copy->opcode == SSA_CHECKED_ADD && ssa_operand(copy, 1)->block) "
          "copy->opcode = SSA_CHECKED_SUBTRACT;"),
    Fault("hoist", "a load leaves a loop that writes there", "if (instruction->reads)", "if (!instruction->reads)"),
    Fault("hoist", "the last index is one too low", "ends->last_step = -order.truth;", "ends->last_step = -1;"),
    Fault("hoist", "the first index is not tested", "i < COUNT_OF(sides); i++) {", "++i < COUNT_OF(sides);) {"),
    Fault("hoist", "an index has no offset", "        if (offset)\n", "        if (!sum)\n"),
    Fault("frames", "a call finds the frame at an earlier line", "depth] == point) return;", "depth] < point) return;"),
    Fault("frames", "a trace lacks a changed parameter", "entry->role == ROLE_PARAMETER || state->is_whole",
          "state->is_whole"),
    Fault("exits", "a write may be done again", "ssa_has(instruction, HAS_EFFECT) &&",
          "ssa_has(instruction, HAS_EFFECT) && instruction->opcode != SSA_STORE_VALUE &&"),
    Fault("dead", "a write to a property has no effect", "return ssa_has(instruction, HAS_EFFECT);",
          "return ssa_has(instruction, HAS_EFFECT) && instruction->opcode != SSA_STORE_VALUE;"),
]


def command_for(build: Path, target: str) -> list[str]:
    listing = subprocess.check_output(["ninja", "-C", build, "-t", "commands", "-s", target], text=True)
    return [word for word in shlex.split(listing) if word not in (":", "&&")]


def link_faulty(build: Path, fault: Fault, folder: Path) -> None:
    """An object that comes before an archive takes the place of its member."""
    original, source = ROOT / f"codegen/passes/{fault.name}.c", folder / "faulty.c"
    text = original.read_text()
    if text.count(fault.right) != 1:
        sys.exit(f"{original} does not have `{fault.right}` just once")
    source.write_text(text.replace(fault.right, fault.wrong))
    compiling = command_for(build, f"codegen/CMakeFiles/codegen.dir/passes/{fault.name}.c.o")
    faulty = source.with_suffix(".o")
    subprocess.run([*compiling[:compiling.index("-MD")], "-w", "-c", source, "-o", faulty], cwd=build, check=True)
    linker, *linking = command_for(build, "tusk")
    subprocess.run([linker, faulty, *linking, "-o", folder / "tusk"], cwd=build, check=True)


def programs_to_catch(folder: Path, seeds: range) -> int | None:
    options, source = argparse.Namespace(tusk=str(folder / "tusk")), folder / "program.php"
    for start in range(0, len(seeds), PROGRAMS_IN_FILE):
        source.write_text(generate(seeds[start:start + PROGRAMS_IN_FILE]).text())
        if run(options, "-O2", source) != run(options, "interpreted", source):
            return start + PROGRAMS_IN_FILE
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("passes", nargs="*")
    parser.add_argument("--seeds", default="0:1000", metavar="FIRST:END")
    parser.add_argument("--build", default=ROOT / "build", type=lambda text: Path(text).resolve())
    options = parser.parse_args()
    counts = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for shared in "lib", "tusk-eval":
            (folder / shared).symlink_to(options.build / shared)
        for fault in (each for each in FAULTS if each.name in options.passes or not options.passes):
            link_faulty(options.build, fault, folder)
            counts.append(programs_to_catch(folder, range(*map(int, options.seeds.split(":")))))
            outcome = f"caught within {counts[-1]} programs" if counts[-1] else "MISSED"
            print(f"{fault.name}: {fault.meaning}: {outcome}", flush=True)
    print(f"{len(counts) - counts.count(None)} passed, {counts.count(None)} failed")
    return int(None in counts)


if __name__ == "__main__":
    sys.exit(main())
