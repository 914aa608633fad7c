"""Running a site: its protocols, its logs, its processes, and the servers for development."""

import http.client
import json
import os
import shutil
import signal
import socket
import struct
import unittest
from concurrent.futures import ThreadPoolExecutor

from support import BUILD
from web_support import WebTest, wait_for

ECHO = """<?php echo "$_SERVER[SCRIPT_NAME] ", $_SERVER['PATH_INFO'] ?? '-', " $_SERVER[SERVER_PROTOCOL] ",
    $_SERVER['HTTPS'] ?? '-', ' ', getenv('HTTP_PROXY') ?: '-', ' ', strlen(file_get_contents('php://input'));"""
SLOW = """<?php if (isset($_GET['die'])) posix_kill(getmypid(), SIGKILL);
    if (isset($_GET['wait'])) for (touch("$_GET[wait]/started"); !file_exists("$_GET[wait]/go");) usleep(1000);
    echo 'version %d';"""


class Protocols(WebTest):
    def test_tls_and_http2(self):
        self.output_of("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc",
                       "-subj", "/CN=localhost", "-keyout", "key.pem", "-out", "cert.pem")
        large = os.urandom(1 << 20).hex()
        program = self.build_site({"public/index.php": ECHO, "public/large.txt": large})
        self.assert_fails(self.execute(program, "--tls-cert", "key.pem"), 1, "cannot use the certificate key.pem")
        secure, plain = self.serve(program, "--tls-cert", "cert.pem", "--tls-key", "key.pem"), self.serve(program)
        for flag, url, expected in [("--http1.1", f"https://localhost:{secure.port}", "HTTP/1.1 on"),
                                    ("--http2", f"https://localhost:{secure.port}", "HTTP/2.0 on"),
                                    ("--http2-prior-knowledge", f"http://localhost:{plain.port}", "HTTP/2.0 -")]:
            curl = ["curl", "--silent", "--show-error", "--ipv4", "--noproxy", "*", "--cacert", "cert.pem", flag]
            self.assertEqual(self.output_of(*curl, "--data-binary", "@public/large.txt", url),
                             f"/index.php - {expected} - {len(large)}")
            self.assertEqual(self.output_of(*curl, f"{url}/large.txt"), large)
            self.assertEqual(self.output_of(*curl, "--request", "M" * 32, url), "400 Bad Request\n")

    def test_fastcgi(self):
        def record(kind, content):
            return struct.pack(">BBHHBx", 1, kind, 1, len(content), 0) + content

        def ask(connection, stream, script):
            variables = {
                "SCRIPT_FILENAME": f"/var/www{script}",
                "DOCUMENT_ROOT": "/var/www",
                "SCRIPT_NAME": script,
                "PATH_INFO": "/a",
                "REQUEST_METHOD": "POST",
                "SERVER_PROTOCOL": "HTTP/1.1",
                "HTTP_PROXY": "evil",
                "LONG": "x" * 300
            }
            pairs = b"".join(
                struct.pack(">BI", len(name),
                            len(value) | 1 << 31) + (name + value).encode() for name, value in variables.items())
            connection.sendall(
                record(1, b"\0\1\1\0\0\0\0\0") + record(4, pairs[:9]) + record(4, pairs[9:]) + record(4, b"") +
                record(5, b"body") + record(5, b""))
            output = b""
            while (header := struct.unpack(">BBHHBx", stream.read(8)))[1] != 3:
                output += stream.read(header[3] + header[4])
            stream.read(8)
            return output.decode()

        self.write("uploaded.php", "<?php echo 'ran';")
        server = self.start(self.build_site({"public/index.php": ECHO}), "--fastcgi", "127.0.0.1:0",
                            label="FastCGI on ")
        with server.connect() as connection, connection.makefile("rb") as stream:
            self.assertTrue(ask(connection, stream, "/index.php").endswith("\r\n\r\n/index.php /a HTTP/1.1 - - 4"))
            self.assertTrue(ask(connection, stream, f"/../..{self.folder}/uploaded.php").startswith("Status: 400"))

    def test_cgi(self):
        program = self.build_site({"public/index.php": ECHO, "public/a.txt": "text"})
        variables = {
            "GATEWAY_INTERFACE": "CGI/1.1",
            "SCRIPT_FILENAME": str(program),
            "SCRIPT_NAME": "/cgi-bin/site",
            "PATH_INFO": "/x",
            "REQUEST_METHOD": "POST",
            "SERVER_PROTOCOL": "HTTP/1.0",
            "CONTENT_LENGTH": "2",
            "HTTP_PROXY": "evil"
        }
        self.assertTrue(
            self.output_of(program, "--help", input="ab",
                           variables=variables).endswith("\n\n/cgi-bin/site /x HTTP/1.0 - - 2"))
        self.assertTrue(
            self.output_of(program, variables=variables | {
                "REQUEST_METHOD": "GET",
                "PATH_INFO": "/a.txt"
            }).endswith("\n\ntext"))


class Processes(WebTest):
    def start_waiting(self, pool, server):
        pending = pool.submit(server.fetch, f"/?wait={self.folder}")
        wait_for((self.folder / "started").exists)
        return pending

    def test_stopping_finishes_what_is_under_way(self):
        server = self.serve(self.build_site({"public/index.php": SLOW % 1}))
        with ThreadPoolExecutor() as pool, server.connect():
            pending = self.start_waiting(pool, server)
            server.process.terminate()
            wait_for(lambda: self.enterContext(socket.socket()).connect_ex(("127.0.0.1", server.port)))
            self.write("go", "")
            self.assertEqual((pending.result().text, server.process.wait(20)), ("version 1", 0))

    def test_an_upgrade_drops_nothing(self):
        def load():
            seen, connection = [], http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
            while seen[-20:] != [b"version 2"] * 20:
                connection.request("GET", "/")
                seen.append(connection.getresponse().read())
            connection.close()
            return set(seen)

        program = self.build_site({"public/index.php": SLOW % 1})
        server = self.serve(program)
        program.unlink()
        self.write("site", "#!/bin/sh\n").chmod(0o755)
        server.process.send_signal(signal.SIGHUP)
        wait_for(lambda: "cannot take over" in server.log)
        self.build_site({"public/index.php": SLOW % 2})
        with ThreadPoolExecutor() as pool:
            pending, loads = self.start_waiting(pool, server), [pool.submit(load) for _ in range(3)]
            server.process.send_signal(signal.SIGHUP)
            self.assertLessEqual(set.union(*(each.result() for each in loads)), {b"version 1", b"version 2"})
            self.write("go", "")
            self.assertEqual(pending.result().text, "version 1")
        wait_for(lambda: len(server.children()) == 3)
        self.assertEqual(server.stop(), 0)

    def test_what_dies_is_replaced_and_counted(self):
        server = self.serve(self.build_site({"public/index.php": SLOW % 1}), "--metrics", "127.0.0.1:0", "--access-log",
                            "access.log", "--log-format", "json", workers=1)
        self.assertEqual([server.fetch(target).status for target in ("/?die", "/")], [502, 200])
        metrics = server.port_after("metrics on ")
        self.assertEqual(server.fetch("/health", port=metrics).text, "ok\n")
        self.assertRegex(
            server.fetch("/metrics", port=metrics).text,
            r'(?s)tusk_requests_total\{code="502"\} 1\n.*\ntusk_workers_lost_total 1\n')
        self.assertEqual(server.fetch("/metrics").text, "version 1")
        os.kill(server.children()[0], signal.SIGKILL)
        wait_for(lambda: "the front" in server.log)
        self.assertEqual(server.fetch('/"\\', headers={"User-Agent": '\xff"\t'}).status, 200)
        self.assertEqual(server.stop(), 0)
        last = json.loads((self.folder / "access.log").read_text().splitlines()[-1])
        self.assertEqual((last["target"], last["user_agent"], last["status"]), ('/"\\', '\xff"', 200))

    @unittest.skipUnless(os.geteuid() == 0, "only root can change user")
    def test_another_user(self):
        program = self.build_site(
            {"public/index.php": "<?php echo posix_geteuid(), ' ', implode(',', posix_getgroups());"})
        self.assertEqual(self.serve(program, "--user", "4321:8765").fetch("/").text, "4321 8765")

    def test_a_profile_counts_across_workers(self):
        server = self.serve(self.build_site({"public/index.php": "<?php function page() { usleep(2000); } page();"},
                                            "--profile-generate=site.profile"))
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(server.fetch, ["/"] * 40))
        self.assertEqual(server.stop(), 0)
        runs = (self.folder / "site.profile").read_text().split("tusk-profile")[1:]
        self.assertEqual((len(runs), sum(int(run.split(" page ")[1].split("\n")[1].split()[3]) for run in runs)),
                         (2, 40))


class Development(WebTest):
    def test_serve_picks_up_edits(self):
        self.write("public/index.php", "<?php echo ini_get('precision');")
        self.write("public/.env", "SECRET")
        server = self.start(BUILD / "tusk", "serve", "--listen", "127.0.0.1:0", "-d", "precision=5", "--workers=1")
        self.assertEqual((server.fetch("/any").text, server.fetch("/.env").status), ("5", 404))
        self.write("public/index.php", "<?php echo $missing;")
        self.write("public/new.php", "<?php echo 'new';")
        self.assertIn("Undefined variable", server.fetch("/").text)
        self.assertEqual(server.fetch("/new.php").text, "new")

    def test_the_server_of_php_binary(self):
        php = self.output_of(self.compile("echo PHP_BINARY, function_exists('getallheaders') ? '!' : '';"))
        self.write(
            "router.php",
            "<?php if ($_SERVER['REQUEST_URI'] != '/routed') return false; echo PHP_SAPI, count(getallheaders());")
        self.write("www/a.txt", "text")
        self.write("www/sub/index.php", "<?php echo $_SERVER['PATH_INFO'];")
        server = self.start(php, "-S", "127.0.0.1:0", "-t", "www", "router.php")
        self.assertRegex(
            server.log,
            r"^\[\w{3} \w{3} .\d \d\d:\d\d:\d\d \d{4}\] PHP 8\.5\.\d+ "
            r"Development Server \(http://127\.0\.0\.1:\d+\) started\n"
        )
        self.assertEqual([server.fetch(target).text for target in ("/routed", "/a.txt", "/sub/x/y")],
                         ["cli-server2", "text", "/x/y"])
        self.assertEqual(server.fetch("/none").status, 404)
        shutil.rmtree(self.folder / "www")
        self.assert_fails(self.execute(php, "-S", "127.0.0.1:0", "-t", "www"), 1, "Directory www does not exist.")
