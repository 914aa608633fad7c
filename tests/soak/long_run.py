#!/usr/bin/env python3
"""Sends many requests to a site of tests/sites, with logins and writes among them, and watches its processes.

Every response must be the one that PHP gave to the same step. Where that depends on earlier writes, it is masked, and
must show the visitor's own write. After the first thousand, no process may gain a descriptor or more than 2 MB, and
none may be replaced. It needs the packages of the site.
"""

import argparse
import math
import os
import sqlite3
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, nullcontext
from dataclasses import dataclass, field, replace
from importlib.machinery import SourceFileLoader
from pathlib import Path
from string import Template

from soaking import HERE, Holdings, children, make_parser

race = SourceFileLoader("race", str(HERE.parents[1] / "tools/serve-race")).load_module()
Step = race.Step

WARMING_COUNT, MOST_GROWTH_KILOBYTES = 1000, 2048


@dataclass
class Plan:
    """A round is one visitor, who reads all the pages some times over, and then logs in and writes."""
    reading: list  # pages that no write changes
    repeats: int
    writing: list  # in these, ${round} is the round's number, and ${book} one of fifty
    masks: list  # beside the site's own, for what depends on the rounds before
    # By SQLite file, what keeps the data from growing. Pages read all of it, so memory and time would grow with it.
    triggers: dict = field(default_factory=dict)
    writer: object = nullcontext()  # a lock, where the site itself cannot bear two visitors who write at once


TOKEN = {"token": r'\[_token\]" value="(.+?)"'}
JSON = {"Content-Type": "application/json", "X-WP-Nonce": "${nonce}"}
PLANS = {
    "symfony": Plan(
        [Step("/"), Step("/?page=2"), Step("/books/19"), Step("/books/7"), Step("/api/books"),
         Step("/books/999", status=404), Step("/books/19/review", status=302)],
        100,  # checking a password takes as long as that many pages
        [Step("/login", take=TOKEN),
         Step("/login", form={"form[name]": "ada", "form[password]": "correct horse", "form[_token]": "${token}"},
              status=302),
         Step("/books/${book}/review", take=TOKEN),
         Step("/books/${book}/review", files={"form[notes]": "public/style.css"}, status=303,
              form={"form[stars]": "5", "form[text]": "In round ${round}.", "form[_token]": "${token}"}),
         Step("/books/${book}", expect="In round ${round}.", take={"review": r"Review (\d+) is saved"}),
         Step("/uploads/${review}.txt", static=True)],
        [r"(?s)Review (\d+ is saved.*)", r"<title>(.*?) \|", r"<h1>Review (.*?)<", r"/books/(\d+)"],
        {"var/data/shop.sqlite": "CREATE TRIGGER forget AFTER INSERT ON review BEGIN "
                                 "DELETE FROM review WHERE id < new.id - 50 AND text LIKE 'In round %'; END"},
    ),
    "wordpress": Plan(
        [Step("/"), Step("/2023/log-entry-12/"), Step("/?p=12", status=301), Step("/no-such-page/", status=404),
         Step("/?s=ferry+caf%C3%A9"), Step("/category/weather/feed/"), Step("/wp-json/wp/v2/posts/12")],
        6,
        [Step("/wp-login.php"),
         Step("/wp-login.php", form={"log": "admin", "pwd": "correct horse", "testcookie": "1"}, status=302),
         Step("/wp-admin/admin-ajax.php?action=rest-nonce", take={"nonce": r"\n\n(\w+)$"}),
         Step("/wp-json/wp/v2/pages?_fields=id", headers=JSON, status=201, take={"page": r'"id":(\d+)'},
              body='{"title": "In round ${round}.", "status": "draft"}'),
         Step("/wp-json/wp/v2/pages/${page}?_fields=title", headers=JSON, expect="In round ${round}."),
         Step("/wp-login.php?action=logout", status=403, take={"leaving": r"_wpnonce=(\w+)"}),
         Step("/wp-login.php?action=logout&_wpnonce=${leaving}", status=302)],
        [r"In round (\d+)", r'"id":(\d+)}', r"(?:/pages/|page_id=)(\d+)"],
        writer=threading.Lock(),  # it rewrites one row with all of a user's sessions, so a login can undo another
    ),
}


def play_round(site, plan, copy, number, repeats):
    """Gives the responses to the reading, and those to the writing."""
    def fill(value):
        if isinstance(value, dict):
            return {name: fill(text) for name, text in value.items()}
        return Template(value).safe_substitute(round=number, book=51 + number % 50)

    writing = [replace(step, **{name: fill(getattr(step, name)) for name in ("path", "form", "body", "expect")})
               for step in plan.writing]
    read = race.visit(replace(site, visit=plan.reading * repeats), copy)
    with plan.writer:
        return read, race.visit(replace(site, visit=writing, masks=site.masks + plan.masks), copy)


def soak(options, site, plan, copy, expected, supervisor):
    steps, round_count = plan.reading * plan.repeats + plan.writing, 0
    deadline = time.monotonic() + 60 * options.minutes

    def check_round(number):
        if time.monotonic() > deadline:
            return False
        reading, writing = play_round(site, plan, copy, number, plan.repeats)
        race.compare(replace(site, visit=steps), expected[0] * plan.repeats + expected[1], reading + writing)
        return True

    def advance(goal):
        nonlocal round_count
        with ThreadPoolExecutor(options.workers) as pool:
            round_count += sum(pool.map(check_round, range(round_count, math.ceil(goal / len(steps)))))
        holdings = {process: Holdings.settled(process) for process in children(supervisor)}
        print(f"{round_count * len(steps):>8}", *holdings.values(), sep="   ", flush=True)
        return holdings

    print("requests   the front, and then each worker")
    first = advance(WARMING_COUNT)
    while round_count * len(steps) < options.count and time.monotonic() < deadline:
        holdings = advance(min(2 * round_count * len(steps), options.count))
        if holdings.keys() != first.keys():
            raise race.Failure("a process was replaced")
        for process, held in holdings.items():
            if (held.descriptors > first[process].descriptors
                    or held.kilobytes > first[process].kilobytes + MOST_GROWTH_KILOBYTES):
                raise race.Failure(f"a process has grown from {first[process]} to {held}")
    print(f"{round_count * len(steps)} responses are right, with {round_count} logins that wrote")


def main():
    parser = make_parser(__doc__, 20_000)
    parser.add_argument("name", choices=PLANS)
    parser.add_argument("--php", default=os.environ.get("TUSK_PHP", "php"), help="as for tools/serve-race")
    parser.add_argument("--flags", default="-O1", help="passed to `tusk build` (default: -O1)")
    parser.add_argument("--workers", type=int, default=2, help="and as many clients (default: 2)")
    parser.add_argument("--minutes", type=float, default=math.inf, help="stop sooner, after sending for so long")
    parser.add_argument("--isolated", action="store_true", help=argparse.SUPPRESS)
    parser.set_defaults(fastcgi=False, self_test=False)
    options = parser.parse_args()
    race.isolate(options)
    site, plan = race.load_site(HERE.parent / "sites" / options.name), PLANS[options.name]
    php = race.choose_php(options, site)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory())).resolve()
        if site.mariadb:
            stack.enter_context(race.mariadb(scratch))
        for side in "php", "tusk":
            race.prepare(site, php, scratch / side)
            for path, trigger in plan.triggers.items():
                with closing(sqlite3.connect(scratch / side / path, isolation_level=None)) as database:
                    database.execute(trigger)
        with race.serve(options, site, php, scratch, "interp", race.PORT):
            expected, again = (play_round(site, plan, scratch / "php", number, 1) for number in range(2))
        race.compare(replace(site, visit=plan.reading + plan.writing), sum(expected, []), sum(again, []))
        race.build(options, site, scratch)
        (supervisor,) = stack.enter_context(race.serve(options, site, php, scratch, "tusk", race.PORT))
        soak(options, site, plan, scratch / "tusk", expected, supervisor)


if __name__ == "__main__":
    try:
        main()
    except race.Failure as failure:
        sys.exit(f"FAILED {failure}")
