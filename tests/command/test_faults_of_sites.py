"""A site meets faults on purpose. It must lose nothing that it has acknowledged, and come back by itself."""

import http.client
import json
import os
import random
import runpy
import signal
import socket
import sqlite3
import struct
import subprocess
import tempfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import count
from pathlib import Path
from urllib.parse import quote

from support import BUILD, ROOT
from web_support import WebTest, wait_for

# The query is code. Each store keeps numbers, and has a function to add one and a function to list them.
INDEX = r"""<?php
chdir(__DIR__ . '/../data');
function session() { session_id('one'); session_start() || throw new Exception; }
function lines($path) { return array_map(intval(...), file($path)); }
$stores = [
    'log' => [fn($line) => file_put_contents('log', $line, FILE_APPEND) == strlen($line), fn() => lines('log')],
    'replaced' => [
        fn($line) => flock($lock = fopen('lock', 'r'), LOCK_EX) && ($old = file_get_contents('replaced')) !== false
            && file_put_contents('fresh', $old . $line) && rename('fresh', 'replaced'),
        fn() => lines('replaced')],
    'sqlite' => [
        fn($line) => new PDO('sqlite:app.db')->prepare('insert into t values (?)')->execute([$line]),
        fn() => new PDO('sqlite:app.db')->query('select line + 0 from t')->fetchAll(PDO::FETCH_COLUMN)],
    'session' => [
        function ($line) { session(); $_SESSION['lines'][] = $line; session_write_close(); return !error_get_last(); },
        function () { session(); return array_map(intval(...), $_SESSION['lines'] ?? []); }],
];
eval(rawurldecode($_SERVER['QUERY_STRING']));
"""
STORES = ["log", "replaced", "sqlite", "session"]
UPLOAD = b'--cut\r\nContent-Disposition: form-data; name="a"; filename="a"\r\n\r\n%s\r\n--cut--'
BROKEN = (OSError, http.client.HTTPException)


def setUpModule():
    global site
    folder = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    for name, text in {"public/index.php": INDEX, "data/log": "", "data/replaced": "", "data/lock": ""}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    with closing(sqlite3.connect(folder / "data/app.db")) as database:
        database.execute("create table t (line)")
    subprocess.run([BUILD / "tusk", "build", "-O0", "--web", "public", "--embed", "data", "-o", "site"], cwd=folder,
                   check=True, capture_output=True)
    site = folder / "site"


def descriptors(process):
    return len(os.listdir(f"/proc/{process}/fd"))


def is_alive(process):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0] != "Z"


class FaultTest(WebTest):
    def setUp(self):
        super().setUp()
        self.environment |= {"TUSK_STATE": str(self.state), "TMPDIR": str(self.state)}
        self.numbers, self.acknowledged = count(1), {store: [] for store in STORES}

    def launch(self, *wrapper, workers=1, port=0, flags=()):
        self.server = self.start(*wrapper, site, "--listen", f"127.0.0.1:{port}", "--workers", workers, *flags)

    def run_code(self, code, **options):
        return self.server.fetch(f"/?{quote(code)}", **options)

    def add(self, store, before="", size=10):
        """Gives whether it was acknowledged. A line starts with a break, in case the one before was cut short."""
        number = next(self.numbers)
        with suppress(*BROKEN):
            reply = self.run_code(f"""{before} $line = str_pad("\\n{number} ", {size});
                if ($stores['{store}'][0]($line)) echo 'kept';""")
            if (reply.status, reply.text) == (200, "kept"):
                self.acknowledged[store].append(number)
                return True
        return False

    def assert_nothing_is_lost(self):
        for store in STORES:
            self.assertTrue(self.add(store), f"{store}: {self.server.log[-2000:]}")
            found = json.loads(self.run_code(f"echo json_encode($stores['{store}'][1]());").text)
            self.assertEqual(set(self.acknowledged[store]) - set(found), set(), store)


class ShortageTest(FaultTest):
    def test_a_full_disk(self):
        mounting = 'mount -t tmpfs -o size=1m none "$TUSK_STATE" && exec "$@"'
        self.launch("unshare", "--map-root-user", "--mount", "sh", "-c", mounting, "sh",
                    flags=["--access-log", self.state / "access.log"])
        filler, members = Path(f"/proc/{self.server.process.pid}/root{self.state}/filler"), self.server.children()

        def send(size):
            return self.run_code("echo $_FILES['a']['error'], ' ', $_FILES['a']['size'];", body=UPLOAD % bytes(size),
                                 headers={"Content-Type": "multipart/form-data; boundary=cut"})

        for _ in "before the state folder is made", "and after":
            with self.assertRaisesRegex(OSError, "No space"):
                filler.write_bytes(bytes(2 << 20))
            self.assertEqual((send(10_000).text, send(600_000).status), ("7 0", 503))
            for store in STORES:
                self.assertFalse(self.add(store, size=20_000), store)
            for _ in range(12):
                os.truncate(filler, filler.stat().st_size - 4096)
                for store in STORES:
                    self.add(store, size=5000)
            filler.unlink()
            self.assert_nothing_is_lost()
        self.assertEqual((send(10_000).text, self.server.children()), ("0 10000", members))

    def test_a_script_with_no_descriptors_left(self):
        self.launch("prlimit", "--nofile=64")
        members = self.server.children()
        for spare in [*range(5)] * 2:
            for store in STORES:
                self.add(store, f"""while ($all[] = @fopen('/dev/null', 'r')); array_splice($all, 0, {spare});
                    error_clear_last();""")
        self.assertLess(0, len(self.acknowledged["log"]) % 10)  # some, and not all
        self.assert_nothing_is_lost()
        self.assertEqual(self.server.children(), members)

    def test_a_server_with_no_descriptors_left(self):
        self.launch("prlimit", "--nofile=64")
        self.assert_nothing_is_lost()
        front, worker = self.server.children()
        self.output_of("prlimit", f"--pid={front}", f"--nofile={descriptors(front) + 4}:")
        with ExitStack() as stack:
            clients = [stack.enter_context(self.server.connect()) for _ in range(40)]
            os.kill(worker, signal.SIGKILL)  # and the front has no room for the pipes of the next
            wait_for(lambda: worker not in self.server.children())
            clients[-1].sendall(b"GET /?echo'late'; HTTP/1.0\r\n\r\n")
            for client in clients[:-1]:
                client.close()
            self.assertTrue(clients[-1].makefile("rb").read().endswith(b"late"))
        self.assert_nothing_is_lost()

    # Each is the library's first use in its process, and gives something that depends on all of its work.
    LIBRARIES = {
        "gmp": "gmp_strval(gmp_pow(3, 900000) % 1000003)",
        "sqlite": "new PDO('sqlite::memory:')->query('select length(hex(zeroblob(700000)))')->fetchColumn()",
        "libxml": "count(simplexml_load_string($markup) ?: throw new Exception)",
        "lexbor": "Dom\\HTMLDocument::createFromString(\"<!DOCTYPE html>$markup\")->querySelectorAll('b')->length",
        "pcre": "preg_match_all('~<(b|i)>(?:\\w)*</\\1>~', $markup) ?: throw new Exception",
        "oniguruma": "strlen(mb_ereg_replace('<(b|i)>(.)*?</.>', 'x', $markup) ?: throw new Exception)",
        "zlib": "strlen(gzencode($markup, 9))",
        "bzip2": "strlen(bzdecompress(is_string($packed = bzcompress($markup, 1)) ? $packed : throw new Exception))",
        "openssl": "openssl_encrypt('text', 'aes-128-ecb', 'key') ?: throw new Exception",
        "argon2": "strlen(password_hash('text', PASSWORD_ARGON2ID, ['memory_cost' => 1024, 'time_cost' => 1]))",
        "icu": "new IntlDateFormatter('ja', 0, 0, 'Asia/Tokyo')->format(0) . new Collator('zh')->compare('a', 'b')",
        "gd": "imagesx(imagescale(imagecreatetruecolor(500, 500), 300) ?: throw new Exception)",
        "libmagic": "new finfo(FILEINFO_MIME_TYPE)->buffer('%PDF-1.4') ?: throw new Exception",
    }

    def test_a_library_with_no_memory_left(self):
        def run(expression, spare_kilobytes=1 << 20):
            return self.run_code(f"""$markup = '<a>' . str_repeat('<b>text</b>', 9000) . '</a>';
                set_error_handler(fn($level, $message) => throw new Exception($message));
                preg_match('/VmData:\\s+(\\d+)/', file_get_contents('/proc/self/status'), $used);
                posix_setrlimit(POSIX_RLIMIT_DATA, $used[1] + {spare_kilobytes} << 10, -1);
                echo {expression};""")

        self.launch()
        expected = {name: run(expression).text for name, expression in self.LIBRARIES.items()}
        for name, expression in self.LIBRARIES.items():
            with self.subTest(name):
                self.server.stop()
                self.launch()
                for reply in [run(expression, kilobytes) for kilobytes in (0, 300, 1200)]:
                    self.assertTrue(reply.status >= 500 or reply.text == expected[name], reply.text)
                self.assertEqual(((reply := run(expression)).status, reply.text), (200, expected[name]))

    def test_fatal_errors_that_leave_memory_in_a_library(self):
        self.launch()
        code = """libxml_set_external_entity_loader(fn() => eval('class A { const B = 1, B = 2; }'));
            $text = str_repeat('<b>' . str_repeat('x', 100_000) . '</b>', 50);
            simplexml_load_string("<!DOCTYPE a [<!ENTITY e SYSTEM 'e'>]><a>$text&e;</a>", options: LIBXML_NOENT);"""
        self.assertEqual({self.run_code(code).status for _ in range(20)}, {500})
        self.assertIn("retires, since fatal errors", self.server.log)


class EndingTest(FaultTest):
    def test_a_fatal_error_in_an_output_handler(self):
        self.launch()
        for failure in "eval('class A { const B = 1, B = 2; }')", "str_repeat('x', 1 << 30)":
            self.assertEqual(self.run_code(f"ob_start(fn() => {failure});").status, 500)

    def test_a_library_does_not_keep_the_environment_of_a_request(self):
        self.launch("env", "TZ=Europe/Oslo", "LC_ALL=nb_NO")
        code = "echo IntlTimeZone::createDefault()->getID(), ' ', Locale::getDefault();"
        self.run_code(f"putenv('TZ=Asia/Tokyo'); putenv('LC_ALL=ja_JP'); {code}")
        self.assertEqual(self.run_code(code).text, "Europe/Oslo nb_NO")


class KillingTest(FaultTest):
    def test_any_process_is_killed_among_writes(self):
        chance, is_over = random.Random(0), False

        def write(store):
            while not is_over:
                time.sleep(0 if self.add(store) else 0.01)

        def await_writes():
            counts = {store: len(numbers) for store, numbers in self.acknowledged.items()}
            wait_for(lambda: all(len(self.acknowledged[store]) > counts[store] for store in STORES))

        self.launch(workers=3)
        with ThreadPoolExecutor(len(STORES)) as pool:
            writers = [pool.submit(write, store) for store in STORES]
            try:
                for victim in ["worker", "worker", "any", "supervisor"] * 4:
                    await_writes()
                    members = wait_for(lambda: len(found := self.server.children()) == 4 and found)
                    if victim == "supervisor":
                        self.server.process.kill()
                        wait_for(lambda: not any(map(is_alive, members)))
                        self.launch(workers=3, port=self.server.port)
                    else:
                        with suppress(ProcessLookupError):
                            os.kill(min(members) if victim == "any" else chance.choice(members), signal.SIGKILL)
                await_writes()
            finally:
                is_over = True
            for writer in writers:
                writer.result()
        self.assert_nothing_is_lost()
        self.assertEqual(self.run_code("echo new SQLite3('app.db')->querySingle('pragma integrity_check');").text, "ok")


class VanishingTest(FaultTest):
    def test_clients_leave_at_every_stage(self):
        self.launch()
        self.assert_nothing_is_lost()
        members = self.server.children()
        usual = [descriptors(member) for member in members]

        def request(code, body=b"", length=0):
            return (f"POST /?{quote(code)} HTTP/1.1\r\nHost: a\r\nContent-Length: {length or len(body)}\r\n"
                    "Content-Type: multipart/form-data; boundary=cut\r\n\r\n").encode() + body

        upload = UPLOAD % bytes(500_000)
        stubborn = """ignore_user_abort(true); for (; !connection_aborted(); usleep(1000)) { echo '.'; flush(); }
            $stores['log'][0]("\\n-1");"""
        # What is sent, and whether the client waits for the start of a response.
        stages = [(b"", False), (b"GET / HT", False), (request("touch('ran');", upload, 600_000), False),
                  (request("usleep(9000);", upload), False), (request("echo str_repeat('x', 9 << 20);"), True),
                  (request("session(); for (;; usleep(1000)) { echo '.'; flush(); }", upload), True),
                  (request(stubborn), True), (b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\4\0\0\0\0\0\0\0\x09\1", True)]
        for resets in False, True:
            for sent, waits in stages:
                with self.server.connect() as client:
                    client.sendall(sent)
                    self.assertTrue(not waits or client.recv(1))
                    client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", resets, 0))
        self.assert_nothing_is_lost()
        self.assertEqual(self.run_code("echo substr_count(file_get_contents('log'), '-1'), is_file('ran');").text, "2")
        wait_for(lambda: all(descriptors(member) <= most for member, most in zip(members, usual)))
        self.assertEqual((self.server.children(), list(self.state.glob("php*"))), (members, []))


class DatabaseTest(FaultTest):
    # Each connects persistently, adds one to a count, and prints that.
    MYSQL, PGSQL = "'mysql:host=127.0.0.1;port=PORT;dbname=test'", "'pgsql:host=127.0.0.1;port=PORT;dbname=test'"
    PDO = "echo new PDO(%s, 'tusk', 'secret', [PDO::ATTR_PERSISTENT => true])->query(SQL)->fetchColumn();"
    CLIENTS = {
        "mariadb": [PDO % MYSQL,
                    "echo new mysqli('p:127.0.0.1', 'tusk', 'secret', 'test', PORT)->query(SQL)->fetch_column();"],
        "postgres": [PDO % PGSQL,
                     "$link = pg_pconnect('host=127.0.0.1 port=PORT dbname=test user=tusk password=secret');"
                     "echo pg_fetch_result(pg_query($link, SQL), 0, 0);"],
        "redis": ["$link = new Redis; $link->pconnect('127.0.0.1', PORT); echo $link->incr('count'); $link->save();"],
    }
    COUNTING = "'insert into t select count(*) + 1 from t returning n'"

    def test_it_restarts(self):
        tool = runpy.run_path(str(ROOT / "tools/with-servers"))
        self.folder.chmod(0o755)
        servers = tool["Servers"](self.folder)
        self.addCleanup(servers.stop)
        self.launch()
        members = self.server.children()
        for name, clients in self.CLIENTS.items():
            with self.subTest(name):
                tool["STARTERS"][name](servers)
                self.check(servers, name.upper(), clients)
        self.assertEqual(self.server.children(), members)

    def check(self, servers, name, clients):
        port, expected = servers.environment[f"TUSK_TEST_{name}_PORT"], count(1)

        def ask(client, statement=self.COUNTING):
            return self.run_code(client.replace("PORT", port).replace("SQL", statement))

        def assert_counts_on():
            for client in clients:
                self.assertEqual(ask(client).text, str(next(expected)), self.server.log[-2000:])

        if name != "REDIS":
            ask(clients[0], "'create table t (n int)'")
        assert_counts_on()
        with servers.stopped(int(port)):
            pass  # so the first sign of it is a connection that has been closed
        assert_counts_on()
        with servers.stopped(int(port)):
            self.assertEqual({ask(client).status for client in clients}, {500})
        assert_counts_on()
