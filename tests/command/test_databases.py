"""A SQLite database that is shipped in an executable, and what is written to it."""

import shutil
import sqlite3
from contextlib import closing

from support import CommandTest

# Each argument is a query, after the name of the database that it is for. Connections stay open to the end.
PROGRAM = """<?php
chdir(__DIR__);
foreach (array_slice($argv, 1) as $step) {
    [$name, $sql] = explode(' ', $step, 2);
    try {
        $open[$name] ??= new PDO("sqlite:$name", options: [PDO::ATTR_TIMEOUT => 0]);
        echo implode(',', $open[$name]->query($sql)->fetchAll(PDO::FETCH_COLUMN)), ';';
    } catch (PDOException $e) {
        echo $e->errorInfo[2], ';';
    }
}
"""
COUNT, INSERT = "select count(*) from t", "insert into t values ('new')"


class ShippedDatabaseTest(CommandTest):
    def test_it_opens_and_what_is_written_lasts(self):
        self.write("src/main.php", PROGRAM)
        for name, journal in ("plain", "delete"), ("wal", "wal"), ("other", "delete"):
            with closing(sqlite3.connect(self.folder / f"src/{name}.db")) as database, database:
                database.execute(f"pragma journal_mode = {journal}")
                database.execute("create table t (a)")
                database.executemany("insert into t values (?)", [("row " * 50,)] * 1000)
        program = self.build("src/main.php", "-O0", "--embed", "src")
        shutil.rmtree(self.folder / "src")

        def says(*steps, **options):
            return self.output_of(program, *steps, **options)

        # Reading needs no state folder, and makes none.
        self.assertEqual(says(f"plain.db {COUNT}", f"wal.db {COUNT}", f"plain.db {INSERT}",
                              variables={"TUSK_STATE": "/dev/null"}),
                         "1000;1000;attempt to write a readonly database;")
        self.assertEqual(says(f"file:plain.db?mode=ro {COUNT}", "plain.db select file from pragma_database_list"),
                         "1000;/tusk/main/plain.db;")
        self.assertEqual(list(self.state.iterdir()), [])

        # A connection that was reading the executable sees what another writes, and is locked out by it.
        self.assertEqual(says(f"plain.db {COUNT}", "./plain.db begin", f"./plain.db {INSERT}", f"plain.db {INSERT}",
                              "./plain.db commit", f"plain.db {COUNT}"), "1000;;;database is locked;;1001;")
        # It may not write on the strength of what it read before.
        self.assertEqual(says("other.db begin", f"other.db {COUNT}", f"./other.db {INSERT}", f"other.db {INSERT}"),
                         ";1000;;database is locked;")
        says(f"wal.db {INSERT}", "plain.db attach 'other.db' as other", "plain.db insert into other.t values (1)",
             "plain.db vacuum into 'copy.db'", "plain.db begin", f"plain.db {INSERT}")
        self.assertEqual(says(*(f"{name}.db {COUNT}" for name in ("plain", "wal", "other", "copy"))),
                         "1001;1001;1002;1001;")
        self.assertEqual(sorted(path.name for path in self.state.rglob("*.db*")),
                         ["copy.db", "other.db", "plain.db", "wal.db"])
