#!/usr/bin/env python3
"""Deploys sites as docs/deploying.md says, and checks that they keep their data over a restart and an upgrade.

Each is built into its private root, and runs with its sources gone. It needs root, and the packages of the sites.
"""

import argparse
import os
import shlex
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from importlib.machinery import SourceFileLoader
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
race = SourceFileLoader("race", str(ROOT / "tools/serve-race")).load_module()
Step = race.Step


@dataclass
class Plan:
    project: str  # the folder to build in
    flags: str  # those of the table in docs/deploying.md
    written: list  # the folders that the table says it writes in, and that of its uploads
    lasting: list  # pages that show what the visit stored, to one who is still logged in


PLANS = {
    "symfony": Plan(
        ".",
        "--include var/cache/prod --exclude var/cache/prod/pools",
        ["var", "public/uploads"],
        [Step("/books/19", expect="by far"), Step("/uploads/451.txt"), Step("/books/19/review")],
    ),
    "laravel": Plan(
        ".",
        "--include bootstrap/cache",
        ["storage", "bootstrap", "public/uploads"],
        [Step("/topics/zoes-cafe", expect="on Fridays"), Step("/uploads/61.txt"), Step("/", expect='name="title"')],
    ),
    "wordpress": Plan(
        "public",
        "--web . --exclude wp-content/uploads",
        ["public/wp-content"],
        [
            Step("/2023/landfall/", expect="Ashore"),
            Step("/wp-content/uploads/w-logo-blue.png"),
            Step("/wp-admin/edit.php", expect="31 items"),
        ],
    ),
}


class Deployment:
    """The sources are where they were built only during a build. Otherwise they are at `kept`."""

    def __init__(self, options, name, scratch):
        self.options, self.plan, self.scratch = options, PLANS[name], scratch
        self.site = race.load_site(Path(__file__).resolve().parent / name)
        self.sources, self.kept, self.state = scratch / "tusk", scratch / "kept", scratch / "state"

    def prepare(self):
        race.prepare(self.site, race.choose_php(self.options, self.site), self.sources)
        self.sources.rename(self.kept)

    def build(self, release):
        (self.kept / self.site.root / "release.txt").write_text(release)
        self.kept.rename(self.sources)
        flags = shlex.split(f"{self.options.flags} {self.plan.flags}") + race.each("-d", race.INI)
        race.run(self.options.tusk, "build", *flags, "-o", self.scratch / "site", what="build",
                 cwd=self.sources / self.plan.project, seconds=race.BUILD_SECONDS)
        self.sources.rename(self.kept)

    def serve(self):
        (self.scratch / "tmp").mkdir(exist_ok=True)
        return race.daemon([str(self.scratch / "site"), "--listen", race.HOST], race.HOST, self.scratch / "site.log",
                           TUSK_STATE=str(self.state), TMPDIR=str(self.scratch / "tmp"))

    def visit(self, steps, cookies):
        with self.serve():
            race.visit(replace(self.site, visit=steps), self.kept, cookies)

    def check_writes(self):
        if self.sources.exists():
            raise race.Failure("it wrote in the folder that it was built in")
        (root,) = self.state.glob("*/files/*")
        for path in root.rglob("*"):
            if path.is_file() and not any(path.is_relative_to(root / folder) for folder in self.plan.written):
                raise race.Failure(f"it wrote {path.relative_to(root)}")


@contextmanager
def deployed(options, name):
    """The first release, and its database if it needs one."""
    with ExitStack() as stack:
        scratch = Path(options.keep or stack.enter_context(tempfile.TemporaryDirectory()), name).resolve()
        scratch.mkdir(parents=True)
        deployment = Deployment(options, name, scratch)
        if deployment.site.mariadb:
            stack.enter_context(race.mariadb(scratch))
        deployment.prepare()
        deployment.build("first")
        yield deployment


def check(deployment):
    cookies, lasting = {}, deployment.plan.lasting
    deployment.visit(deployment.site.visit, cookies)
    deployment.visit([*lasting, Step("/release.txt", expect="first")], cookies)
    deployment.build("second")
    deployment.visit([*lasting, Step("/release.txt", expect="second")], cookies)
    deployment.check_writes()


def start(parser):
    """Reads the options, in a network namespace of its own."""
    parser.add_argument("--tusk", default=ROOT / "build/tusk", type=lambda path: Path(path).absolute())
    parser.add_argument("--php", default=os.environ.get("TUSK_PHP", "php"), help="it prepares the site")
    parser.add_argument("--flags", default="-O0", help="passed to `tusk build` (default: -O0)")
    parser.add_argument("--keep", metavar="FOLDER", help="leave the executable, its state and its log there")
    parser.add_argument("--isolated", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    race.isolate(options)
    return options


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"some of {', '.join(PLANS)}")
    options = start(parser)
    names, failed = options.names or PLANS, 0
    for name in names:
        try:
            with deployed(options, name) as deployment:
                check(deployment)
        except race.Failure as failure:
            failed += 1
            print(f"{name}: {failure}", flush=True)
    print(f"{len(names) - failed} passed, {failed} failed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
