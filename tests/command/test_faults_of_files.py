"""Each system call by which a program changes its private root is made to fail in turn, or to be its last."""

import json
import re
import shutil
from collections import Counter

from test_files import EVALUATOR, ShippedTest

CALLS = "?mkdir,mkdirat,openat,write,?rename,?renameat,renameat2,?unlink,unlinkat,?symlink,symlinkat,fdatasync"
# The exit status is 100 and the number of steps that succeeded, or 99 if the first one read something outdated.
STEPS = """$text = @file_get_contents("$d/data/a.txt");
    if ($text !== false && $text !== getenv('TEXT')) exit(99);
    if (!@file_put_contents("$d/data/a.txt", '+', FILE_APPEND)) exit(100);
    if (!@unlink("$d/data/b.txt")) exit(101);
    exit(@rename("$d/data", "$d/moved") ? 103 : 102);"""
LISTING = """foreach (glob("$d/*/*") as $path) $all[substr($path, strlen($d) + 1)] = file_get_contents($path);
    echo json_encode($all);"""


class InterruptedChangeTest(ShippedTest):
    def sweep(self, first, second, third):
        """The three are what the files hold at the start, which is the state folder as it is now."""
        states = [{"data/a.txt": first, "data/b.txt": second, "data/c.txt": third},
                  {"data/a.txt": f"{first}+", "data/b.txt": second, "data/c.txt": third},
                  {"data/a.txt": f"{first}+", "data/c.txt": third},
                  {"moved/a.txt": f"{first}+", "moved/c.txt": third}]
        start = shutil.copytree(self.state, self.cache / "start", symlinks=True)

        def run(*options):
            shutil.rmtree(self.state)
            shutil.copytree(start, self.state, symlinks=True)
            return self.execute("strace", "-qq", f"--trace={CALLS}", *options, "./program", STEPS,
                                variables={"TEXT": first})

        whole = run()
        self.assertEqual(whole.returncode, 103, whole.stderr)
        for call, count in Counter(re.findall(r"^(\w+)\(", whole.stderr, re.M)).items():
            error = "EMFILE" if call == "openat" else "ENOSPC"
            forms = ["signal=KILL:when=%d"] + ([] if "unlink" in call else [f"error={error}:when=%d+"])
            for fault in (form % number for number in range(1, count + 1) for form in forms):
                with self.subTest(call=call, fault=fault):
                    status = run(f"--inject={call}:{fault}").returncode
                    self.assertIn(status, [-9] if "KILL" in fault else [100, 101, 102, 103, 255])
                    self.assertIn(json.loads(self.says(LISTING)),
                                  states if status < 0 else [states[status - 100 if status < 255 else 0]])

    def test_a_first_change(self):
        self.write("src/data/c.txt", "three")
        self.ship()
        self.sweep("one", "two", "three")

    def test_an_upgrade_that_moves_the_root(self):
        self.write("src/data/c.txt", "three")
        self.ship()
        self.says("""file_put_contents("$d/data/a.txt", 'own'); fopen("$d/data/c.txt", 'r+');""")
        for name in "abc":
            self.write(f"src/data/{name}.txt", "new")
        self.write("library.php", "<?php ")
        self.write("src/main.php", EVALUATOR + "require dirname(__DIR__) . '/library.php';")
        self.ship()
        self.sweep("own", "new", "new")
