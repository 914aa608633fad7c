#!/usr/bin/env python3
"""Does generated file operations in a program's private root and in a real folder, and wants the same results.

A sequence starts from the files as they were shipped. Now and then the program is started again, or replaced by
another release with the same files. A sequence that differs is shrunk, and printed.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from itertools import groupby, zip_longest
from pathlib import Path

from soaking import HERE, WAIT_SECONDS, build, make_parser, shrink

FILES = {
    "a": "first", "b/a": "", "b/b/a": "deep " * 30_000, "b/b/c.php": "<?php return 'deep';",
    "b/c.php": "<?php return 1;", "c.php": "<?php return __FILE__;", "d/a": "#!/bin/sh\n", "d/d/d/a": "deepest",
}
NAMES = ["a", "b", "c.php", "d", "e"]
COMMANDS = ["cat %s", "cd %s && ls", "rm %s", "echo more >> %s"]
LENGTH, MOST_REPORTS = 50, 10
RELEASES = ["first", "second"]


def make_tree(folder):
    for number, (name, text) in enumerate(FILES.items()):
        path = folder / "tree" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o755 if text.startswith("#!") else 0o644)
        os.utime(path, (1_000_000 + number,) * 2)


class Generator:
    """Each ".." is followed by a name, and no link leads to the top. So nothing gets above the folder of the tree."""

    def __init__(self, chance):
        self.chance = chance
        self.known = sorted({str(path) for name in FILES for path in [Path(name), *Path(name).parents][:-1]})
        self.shipped_count = len(self.known)

    def name(self):
        """As often as not, it is one that was used lately, or near one."""
        pick = self.chance.choice
        known = Path(pick(pick([self.known[:self.shipped_count], self.known[-5:]])))
        near = [known, known / pick(NAMES), known.parent / pick(NAMES), known.parent]
        name = self.chance.choices(near, [6, 1, 2, 1])[0]
        self.known.append(str(name) if name.name else pick(NAMES))
        return self.known[-1]

    def path(self):
        form = self.chance.choices(["@/tree/%s", "%s", "./%s", "@/tree/%s/", "@/tree//%s", "@/tree/b/../%s"],
                                   [16, 4, 1, 2, 1, 1])[0]
        return form % self.name()

    def new_path(self):
        self.known.append(str(Path(self.name()).with_name(self.chance.choice("efg"))))
        return f"@/tree/{self.known[-1]}"

    def target(self):
        pick = self.chance.choice
        return pick([f"@/tree/{self.name()}", pick(NAMES), f"../{pick(NAMES)}"])

    def operation(self):
        pick, path = self.chance.choice, self.path
        file, text = pick([0, 1]), f"<?php return {self.chance.randrange(10)};"
        weights, makers = zip(
            (6, lambda: ["file_put_contents", path(), text, pick([0, 8, 2])]),
            (8, lambda: [pick(["unlink", "rmdir"]), path()]),
            (4, lambda: ["mkdir", path(), 0o750, pick([False, True])]),
            (8, lambda: ["rename", path(), pick([path, self.new_path])()]),
            (4, lambda: [pick(["copy", "link"]), path(), pick([path, self.new_path])()]),
            (6, lambda: ["symlink", self.target(), self.new_path()]),
            (2, lambda: ["touch", path(), 2_000_000]),
            (2, lambda: ["chmod", path(), pick([0o700, 0o755])]),
            (2, lambda: ["chdir", path()]),
            (16, lambda: [pick(["file_get_contents", "stat", "lstat", "test", "readlink", "realpath", "scandir",
                                "include"]), path()]),
            (2, lambda: ["glob", pick(["*", "@/tree/*/*", "@/tree/*/*/a", f"@/tree/{self.name()}/*"])]),
            (6, lambda: ["fopen", file, path(), pick(["r", "r", "r", "r+", "w", "a", "x", "c+"])]),
            (8, lambda: pick([["fread", file, pick([2, 70_000])], ["fwrite", file, text], ["fseek", file, pick([0, 3])],
                              ["ftruncate", file, 2], ["fstat", file], ["flock", file, 6], ["fclose", file]])),
            (0.5, lambda: ["child", f"@/tree/{self.name()}", pick(COMMANDS)]),
            (1, lambda: ["tree", "@/tree"]),
            (3, lambda: ["restart", pick(RELEASES)]),
        )
        return self.chance.choices(makers, weights)[0]()


class Trial:
    def __init__(self, options, scratch):
        self.options, self.scratch = options, scratch
        self.script = scratch / "project/file_operations.php"
        make_tree(self.script.parent)
        shutil.copy(HERE / self.script.name, self.script)
        for release in RELEASES:
            self.script.with_name("release.php").write_text(f"<?php const RELEASE = '{release}';")
            build(options, "-O0", self.script, "--include", self.script.parent, "-o", scratch / release)

    def play(self, operations, command_for):
        """Gives a line for each operation, and then one for all that a last run finds."""
        lines, release = [], RELEASES[0]
        for is_restart, run in groupby([*operations, ["restart", release], ["tree", "@/tree"]],
                                       lambda operation: operation[0] == "restart"):
            run = list(run)
            if is_restart:
                release = run[-1][1]
                lines += [""] * len(run)
                continue
            done = subprocess.run(command_for(release), input=json.dumps(run), capture_output=True, text=True,
                                  env={"TUSK_STATE": str(self.scratch / "work/state"), "PATH": "/bin"},
                                  timeout=WAIT_SECONDS)
            lines += (done.stdout + done.stderr).splitlines()
            if done.returncode:
                lines.append(f"exit {done.returncode} from {command_for(release)}")
        return lines

    def difference(self, operations):
        """The first pair of lines that differ, and their index; or None."""
        real = self.scratch / "work/real"
        make_tree(real)
        php = self.options.php and [self.options.php, "-n", self.script]
        expected = self.play(operations, lambda release: [*(php or [self.scratch / release]), real])
        actual = self.play(operations, lambda release: [self.scratch / release])
        shutil.rmtree(real.parent)
        pairs = enumerate(zip_longest(expected, actual, fillvalue=""))
        return next(((index, *pair) for index, pair in pairs if pair[0] != pair[1]), None)

    def agrees(self, operations):
        if not (found := self.difference(operations)):
            return True
        operations = shrink(operations[:found[0] + 1], self.difference)
        _, expected, actual = self.difference(operations) or found
        start = max(len(os.path.commonprefix([expected, actual])) - 100, 0)
        print(*map(json.dumps, operations), f"real:    {expected[start:start + 300]}",
              f"private: {actual[start:start + 300]}", "", sep="\n", flush=True)
        return False


def main():
    parser = make_parser(__doc__, 1000)
    parser.add_argument("--php", help="let this PHP work in the real folder")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    os.umask(0o022)
    right = wrong = 0
    with tempfile.TemporaryDirectory() as scratch:
        trial = Trial(options, Path(scratch).resolve())
        while right + wrong * LENGTH < options.count and wrong < MOST_REPORTS:
            generator = Generator(random.Random(f"{options.seed} {right} {wrong}"))
            operations = [generator.operation() for _ in range(LENGTH)]
            if trial.agrees(operations):
                right += sum(operation[0] != "restart" for operation in operations)
            else:
                wrong += 1
    print(f"{right} operations agree, and {wrong} sequences differ")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
