"""What the tools in this folder share: their options, building, shrinking, and what a process holds."""

import argparse
import re
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
WAIT_SECONDS = 20


def make_parser(description, count):
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=count, help=f"how many in all (default: {count})")
    parser.add_argument("--tusk", default=HERE.parents[1] / "build/tusk", type=lambda path: Path(path).absolute())
    return parser


def build(options, *arguments):
    done = subprocess.run([options.tusk, "build", *arguments], capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)


def shrink(items, fails):
    """Drops items, the last first, for as long as what is left fails."""
    size = len(items)
    while size := size // 2:
        for start in reversed(range(0, len(items), size)):
            if fails(fewer := items[:start] + items[start + size:]):
                items = fewer
    return items


def children(process):
    return [int(word) for word in Path(f"/proc/{process}/task/{process}/children").read_text().split()]


@dataclass
class Holdings:
    kilobytes: int  # not of files, whose pages the system brings in and drops as it likes
    descriptors: int

    @classmethod
    def of(cls, process):
        sizes = re.findall(r"^(?:Anonymous|Swap): +(\d+)", Path(f"/proc/{process}/smaps_rollup").read_text(), re.M)
        return cls(sum(map(int, sizes)), len(list(Path(f"/proc/{process}/fd").iterdir())))

    @classmethod
    def settled(cls, process):
        """A process may still be cleaning up after its client has had the response."""
        time.sleep(0.3)
        return cls.of(process)

    def __str__(self):
        return f"{self.kilobytes / 1024:.1f} MB and {self.descriptors} descriptors"
