"""What a site's executable answers: routes, files, PHP's web side, and what it must refuse."""

import gzip
import json
import os
import shutil
import timeit

from web_support import WebTest, wait_for

DUMP = """<?php echo json_encode(['server' => $_SERVER, 'get' => $_GET, 'post' => $_POST, 'cookie' => $_COOKIE,
    'request' => $_REQUEST, 'input' => file_get_contents('php://input'), 'headers' => getallheaders(),
    'folder' => getcwd(), 'sapi' => PHP_SAPI, 'console' => defined('STDIN'), 'proxy' => getenv('HTTP_PROXY')],
    JSON_INVALID_UTF8_SUBSTITUTE);"""
STYLE = "".join(f".rule-{n} {{ margin: {n}px }}\n" for n in range(20000))


def multipart(*parts):
    body = b"".join(b"--XX\r\nContent-Disposition: form-data; %s\r\n\r\n%s\r\n" % part
                    for part in parts) + b"--XX--\r\n"
    return {"body": body, "headers": {"Content-Type": "multipart/form-data; boundary=XX"}}


class Routes(WebTest):
    def test_scripts_folders_and_the_front_controller(self):
        server = self.serve(
            self.build_site({
                "public/index.php": DUMP,
                "public/a b/index.php": DUMP,
                "public/a b/x.php": DUMP,
                "public/docs/index.html": "<p>docs"
            }))
        shutil.rmtree(self.folder / "public")
        for target, script, rest in [("/", "/index.php", None), ("/no/such?x=1", "/index.php", None),
                                     ("/index.php/a/b", "/index.php", "/a/b"), ("/a%20b/", "/a b/index.php", None),
                                     ("//docs/../a%20b/./x.php/", "/a b/x.php", "/"),
                                     ("http://other/?q", "/index.php", None)]:
            variables = json.loads(server.fetch(target).body)["server"]
            self.assertEqual((variables["SCRIPT_NAME"], variables.get("PATH_INFO")), (script, rest), target)
        seen = json.loads(server.fetch("/a%20b/x.php").body)
        self.assertEqual((seen["folder"], seen["sapi"], seen["console"]), ("/tusk/index/a b", "fpm-fcgi", False))
        self.assertEqual(server.fetch("/docs/").text, "<p>docs")
        self.assertEqual(server.fetch("//a%20b?x=1").headers["Location"], "/a%20b/?x=1")

    def test_one_script_answers_everything(self):
        self.write("secret.txt", "secret")
        server = self.serve(self.build("--web", self.write("app.php", "<?php echo $_SERVER['REQUEST_URI'];")))
        self.assertEqual(server.fetch("/secret.txt").text, "/secret.txt")

    def test_a_composer_project_needs_no_flag_and_runs_its_commands(self):
        self.write("composer.json", '{"name": "acme/shop"}')
        self.write("public/index.php", "<?php echo @file_get_contents(__DIR__ . '/../note');")
        self.write("bin/console", "#!/usr/bin/env php\n<?php file_put_contents(__DIR__ . '/../note', $argv[1]);"
                                  "fwrite(STDOUT, PHP_SAPI); exit(3);")
        program = self.build("--no-eval")
        shutil.rmtree(self.folder / "bin")
        result = self.execute(program, "--run", "bin/console", "--listen")
        self.assertEqual((result.stdout, result.returncode), ("cli", 3))
        self.assertEqual(self.start(program, variables={"TUSK_LISTEN": "0"}).fetch("/").text, "--listen")
        self.assertIn("--workers", self.output_of(program, "--help"))
        self.assert_fails(self.execute(program, "--workers", "0"), 2, "--workers needs a number")
        both = {"TUSK_INI": "output_handler=ob_gzhandler\nzlib.output_compression=1"}
        self.assert_fails(self.execute(program, "--listen", "127.0.0.1:0", variables=both), 1, "Cannot use both")

    def test_what_is_never_sent_or_run(self):
        self.write("outside.txt", "SECRET")
        self.write("storage/app/public/photo.txt", "photo")
        self.write("public/index.php", "<?php echo 'front';")
        (self.folder / "public/link.txt").symlink_to("../outside.txt")
        (self.folder / "public/up").symlink_to("..")
        (self.folder / "public/storage").symlink_to("../storage/app/public")
        server = self.serve(
            self.build_site(
                {
                    "public/.env": "SECRET",
                    "public/.git/config": "SECRET",
                    "public/lib.inc": "<?php // SECRET",
                    "public/config.php.bak": "SECRET",
                    "public/tool": "#!/usr/bin/php\n<?php // SECRET",
                    "public/private/.htaccess": "\ufeff<IfModule x>\r\n  Require  ALL denied\r\n</IfModule>\r\n",
                    "public/private/a.txt": "SECRET",
                    "public/private/run.php": "SECRET",
                    "public/some/.htaccess": "<Files x>\nDeny from all\n</Files>",
                    "public/some/a.txt": "open",
                    "public/.well-known/a.txt": "known"
                }, "--in-place"))
        for name in "uploads/evil.php", "uploads/EVIL.PHP", "uploads/index.php":
            self.write(f"public/{name}", "<?php echo 'SEC', 'RET'; // SECRET")
        for target, status in [("/.env", 404), ("/%2egit/config", 404), ("/lib.inc", 404), ("/config.php.bak", 404),
                               ("/tool", 404), ("/private/a.txt", 403), ("/some/../private//run.php", 403),
                               ("/link.txt", 404), ("/up/outside.txt", 404), ("/../outside.txt", 400),
                               ("/%2e%2e%2foutside.txt", 400), ("/index.php%00.txt", 400), ("/uploads/evil.php", 404),
                               ("/uploads/EVIL.PHP", 404), ("/uploads/evil.php/x", 200), ("/uploads/", 200)]:
            reply = server.fetch(target)
            self.assertEqual((reply.status, "SECRET" in reply.text), (status, False), target)
        for target, text in ("/some/a.txt", "open"), ("/.well-known/a.txt", "known"), ("/storage/photo.txt", "photo"):
            self.assertEqual(server.fetch(target).text, text)

    def test_a_path_of_many_scripts_is_routed_quickly(self):
        server = self.serve(self.build_site({"public/index.php": "front", "public/a.php/b.php": "inner"}))
        self.assertEqual(server.fetch("/a.php/b.php/c.php").text, "inner")

        def least_time(segment):
            return min(timeit.repeat(lambda: server.fetch(segment * 600), number=1, repeat=10))

        self.assertLess(least_time("/a.php"), 20 * least_time("/a.txt"))

    def test_forms_with_no_boundary_or_no_limit(self):
        server = self.serve(self.build_site({"public/index.php": "<?php echo json_encode($_POST);"}),
                            variables={"TUSK_INI": f"max_input_vars={2**63 - 1}"})
        form = multipart((b'name="a"', b"1"))
        self.assertEqual(server.fetch("/", **form).text, '{"a":"1"}')
        form["headers"]["Content-Type"] = "multipart/form-data"
        self.assertEqual(server.fetch("/", **form).text, "[]")
        self.assertIn("Missing boundary in multipart/form-data POST data", server.log)

    def test_static_files(self):
        program = self.build_site({
            "public/index.php": "<?php file_put_contents('new.css', file_get_contents('style.css'));",
            "public/style.css": STYLE
        })
        server = self.serve(program)
        server.fetch("/")
        for target in "/style.css", "/new.css":
            whole = server.fetch(target)
            self.assertEqual((whole.text, whole.headers["Content-Type"]), (STYLE, "text/css"))
            packed = server.fetch(target, headers={"Accept-Encoding": "br, gzip"})
            self.assertEqual((gzip.decompress(packed.body), packed.headers["Vary"]), (whole.body, "Accept-Encoding"))
            self.assertNotEqual(packed.headers["ETag"], whole.headers["ETag"])
            for headers, status, body in [({
                    "Accept-Encoding": "gzip;q=0"
            }, 200, STYLE), ({
                    "If-None-Match": "W/" + whole.headers["ETag"]
            }, 304, ""), ({
                    "If-Modified-Since": whole.headers["Last-Modified"]
            }, 304, ""), ({
                    "Range": "bytes=-5"
            }, 206, STYLE[-5:]), ({
                    "Range": "bytes=100000-300000"
            }, 206, STYLE[100000:300001]), ({
                    "Range": "bytes=9999999-"
            }, 416, None), ({
                    "Range": "bytes=1-2",
                    "If-Range": '"old"'
            }, 200, STYLE), ({
                    "If-Match": '"old"'
            }, 412, None)]:
                reply = server.fetch(target, headers=headers)
                self.assertEqual((reply.status, reply.text if body is not None else None), (status, body), headers)
            self.assertEqual(server.fetch(target, "HEAD").headers["Content-Length"], str(len(STYLE)))
            self.assertEqual(server.fetch(target, "DELETE").status, 405)


class Requests(WebTest):
    def test_input(self):
        server = self.serve(self.build_site({"public/index.php": DUMP}))
        seen = json.loads(
            server.fetch(
                "/?a[]=1&a[]=2&b.c=%20", body="a[2]=3&d=e+f", headers={
                    "Content-Type": "application/x-www-form-urlencoded",
                    "Cookie": "k=1+%202; k=2; ..Host-x=1",
                    "X-Two": "a",
                    "X_Two": "b",
                    "Authorization": "Basic YTpi",
                    "Proxy": "evil",
                    "X-Forwarded-For": "10.1.1.1",
                    "X-Forwarded-Proto": "https"
                }).body)
        self.assertEqual(seen["get"], {"a": ["1", "2"], "b_c": " "})
        self.assertEqual(seen["request"], {"a": ["1", "2", "3"], "b_c": " ", "d": "e f", "k": "1+ 2"})
        self.assertEqual((seen["input"], seen["headers"]["X-Two"], seen["proxy"]), ("a[2]=3&d=e+f", "a", False))
        self.assertEqual([
            seen["server"].get(name)
            for name in ("PHP_AUTH_PW", "REMOTE_ADDR", "HTTPS", "HTTP_PROXY", "HTTP_X_FORWARDED_FOR")
        ], ["b", "127.0.0.1", None, None, None])
        body = os.urandom(1 << 20).hex()
        self.assertEqual(json.loads(server.fetch("/", "PUT", iter([body.encode()] * 2)).body)["input"], body * 2)

    def test_a_named_proxy_is_believed(self):
        server = self.serve(self.build_site({"public/index.php": DUMP}), "--trusted-proxy", "127.0.0.1,10.0.0.0/9")
        variables = json.loads(
            server.fetch(
                "/", headers={
                    "X-Forwarded-For": "1.1.1.1, 10.128.0.1, 10.0.0.2",
                    "X-Forwarded-Proto": "https",
                    "X-Forwarded-Host": "shop.example"
                }).body)["server"]
        self.assertEqual([variables[name] for name in ("REMOTE_ADDR", "HTTPS", "HTTP_HOST", "SERVER_PORT")],
                         ["10.128.0.1", "on", "shop.example", "443"])

    def test_uploads(self):
        (self.folder / "tmp").mkdir()
        server = self.serve(
            self.build_site(
                {
                    "public/index.php":
                    """<?php
            if ($_SERVER['REQUEST_METHOD'] == 'PUT') [$_POST, $_FILES] = request_parse_body();
            $files = $_FILES['f'];
            echo json_encode([$_POST, $files['name'], $files['error'], $files['size'],
                move_uploaded_file(__FILE__, 'x.txt'), move_uploaded_file($files['tmp_name'][0], 'kept.txt')]);"""
                }, "-d", "upload_max_filesize=100", "-d", f"upload_tmp_dir={self.folder}/tmp"))
        form = multipart((b'name="a[b]"', b"1\r\n2"), (b'name="f[]"; filename="C:\\x\\one;.txt"', b"one"),
                         (b'name="f[]"; filename="big"', b"x" * 101), (b'name="f[]"; filename=""', b""),
                         (b'name="f[]"; filename="left"', b"2"))
        for method in "POST", "PUT":
            self.assertEqual(json.loads(server.fetch("/", method, **form).body), [{
                "a": {
                    "b": "1\r\n2"
                }
            }, ["one;.txt", "big", "", "left"], [0, 1, 4, 0], [3, 0, 0, 1], False, True])
        self.assertEqual(server.fetch("/kept.txt").text, "one")
        self.assertEqual(list((self.folder / "tmp").iterdir()), [])

    def test_framing(self):
        server = self.serve(
            self.build_site(
                {"public/index.php": "<?php echo $_SERVER['REQUEST_METHOD'], file_get_contents('php://input');"}),
            "--max-body", "1K")
        start = b"POST / HTTP/1.1\r\nHost: a\r\n"
        chunked = start + b"Transfer-Encoding: chunked\r\n"
        for request, status in [(chunked + b"Content-Length: 5\r\n\r\n0\r\n\r\n", 400),
                                (start + b"Content-Length: 1\r\nContent-Length: 2\r\n\r\nab", 400),
                                (start + b"Content-Length: +1\r\n\r\na", 400),
                                (start + b"Transfer-Encoding: chunked, identity\r\n\r\n", 400),
                                (start + b"Transfer-Encoding : chunked\r\n\r\n0\r\n\r\n", 400),
                                (chunked + b"Transfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 400),
                                (start + b"Transfer-Encoding:\r\n\r\n", 400), (chunked + b"\r\n1\r\naXX0\r\n\r\n", 400),
                                (chunked + b"\r\n1\na\r\n0\r\n\r\n", 400),
                                (chunked + b"\r\nfffffffffffffffff\r\n", 400), (start + b"A: b\r\n c\r\n\r\n", 400),
                                (start + b"A: b\rc: d\r\n\r\n", 400), (start + b"A: b\0\r\n\r\n", 400),
                                (start + b"Host: b\r\n\r\n", 400), (b"GET / HTTP/1.1\r\n\r\n", 400),
                                (b"GET / HTTP/1.1\nHost: a\n\n", 400),
                                (b"POST / HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 400),
                                (b"\x16\x03\x01", 400), (start + b"Transfer-Encoding: gzip, chunked\r\n\r\n", 501),
                                (b"GET / HTTP/3.0\r\n\r\n", 505), (start + b"Content-Length: 1025\r\n\r\n", 413),
                                (chunked + b"\r\n401\r\n" + b"x" * 1025, 413),
                                (b"GET /" + b"x" * 20000 + b" HTTP/1.1\r\n", 414),
                                (start + b"A: b\r\n" * 201 + b"\r\n", 431), (start + b"A: " + b"x" * 70000, 431),
                                (start + b"Expect: more\r\n\r\n", 417)]:
            with self.subTest(request=request[:100]):
                reply = server.send(request + b"GET / HTTP/1.1\r\nHost: a\r\n\r\n")
                self.assertEqual((int(reply[9:12]), reply.count(b"HTTP/1.1 ")), (status, 1))
        reply = server.send(
            chunked +
            b"\r\n2;x=y\r\nab\r\n0\r\nTrailer: t\r\n\r\n\r\nHEAD /\xc3\xa9 HTTP/1.1\r\nHost: a\r\nEmpty:\r\n\r\n"
            b"BREW / HTTP/1.1\r\nHost: a\r\nConnection: upgrade\r\nUpgrade: h2c\r\nContent-Length: 1\r\n\r\nc"
            b"GET / HTTP/1.0\r\n\r\n")
        self.assertEqual([part.partition(b"\r\n\r\n")[2] for part in reply.split(b"HTTP/1.1 200")[1:]],
                         [b"POSTab", b"", b"BREWc", b"GET"], reply)
        with server.connect() as connection:
            connection.sendall(start + b"Expect: 100-continue\r\nContent-Length: 1\r\n\r\n")
            self.assertEqual(connection.recv(100), b"HTTP/1.1 100 Continue\r\n\r\n")


class Responses(WebTest):
    def test_headers_and_errors(self):
        server = self.serve(
            self.build_site({
                "public/index.php":
                """<?php
            switch ($_GET['case']) {
            case 'fatal': missing();
            case 'warning': echo $nothing, 'fine'; break;
            case 'split': header("A: $_GET[a]"); header('No colon'); header('Transfer-Encoding: gzip'); break;
            case 'status': header('HTTP/1.1 418 Short and stout'); header('Content-Type: text/plain');
                setcookie('a', 'b c'); break;
            case 'long': header('Content-Length: 2'); echo 'abc'; flush(); echo 'def'; break;
            case 'empty': http_response_code(204); echo 'x'; break;
            case 'state': static $count = 0; define('ONCE', ++$count); ini_set('precision', 3);
                echo ONCE, ini_get('memory_limit');
            }"""
            }), workers=1, variables={"TUSK_INI": "memory_limit=7M"})
        reply = server.fetch("/?case=fatal")
        self.assertEqual((reply.status, reply.text), (500, ""))
        self.assertEqual(server.fetch("/?case=warning").text, "fine")
        self.assertRegex(server.log, r"(?s)undefined function missing\(\).*Undefined variable \$nothing")
        self.assertEqual(sorted(server.fetch("/?case=split&a=%0d%0aB:%20c").headers),
                         ["Content-Length", "Content-type", "Date", "X-Powered-By"])
        self.assertRegex(
            server.send(b"GET /?case=status HTTP/1.0\r\n\r\n").decode(),
            "(?s)^HTTP/1.1 418 Short and stout\r\n.*Content-type: text/plain;charset=UTF-8\r\nSet-Cookie: a=b%20c\r\n")
        self.assertTrue(server.send(b"GET /?case=long HTTP/1.0\r\n\r\n").endswith(b"\r\n\r\nab"))
        self.assertTrue(server.send(b"GET /?case=empty HTTP/1.0\r\n\r\n").endswith(b"\r\n\r\n"))
        self.assertEqual([server.fetch("/?case=state").text for _ in range(2)], ["17M", "17M"])

    def test_streaming_finishing_early_and_aborts(self):
        server = self.serve(
            self.build_site({
                "public/index.php":
                """<?php
            function await(string $name) { while (!file_exists("$_SERVER[MARKS]/$name")) usleep(1000); }
            switch ($_GET['case']) {
            case 'stream': echo 'first'; flush(); await('seen'); echo 'second'; break;
            case 'finish': echo 'done'; fastcgi_finish_request(); echo 'lost'; await('answered');
                touch("$_SERVER[MARKS]/later"); break;
            case 'large': for ($i = 0; $i < 200; $i++) echo str_repeat(chr(65 + $i % 26), 100000); break;
            case 'abort':
                register_shutdown_function(fn() => touch("$_SERVER[MARKS]/status-" . connection_status()));
                for (;; usleep(1000)) { echo 'x'; flush(); }
            }"""
            }), workers=1, variables={"MARKS": str(self.folder)})
        with server.connect() as connection, connection.makefile("rb") as stream:
            connection.sendall(b"GET /?case=stream HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n")
            while stream.readline() != b"first\r\n":
                pass
            self.write("seen", "")
            self.assertEqual(stream.read(), b"6\r\nsecond\r\n0\r\n\r\n")
        self.assertEqual(server.fetch("/?case=finish").text, "done")
        self.write("answered", "")
        wait_for((self.folder / "later").exists)
        with server.connect() as unread, server.connect() as unfinished:  # neither holds the one worker
            unread.sendall(b"GET /?case=large HTTP/1.0\r\n\r\n")
            unfinished.sendall(b"POST / HTTP/1.0\r\nContent-Length: 9\r\n\r\nx")
            self.assertEqual(server.fetch("/?case=none").status, 200)
            with unread.makefile("rb") as stream:
                self.assertEqual(stream.read().partition(b"\r\n\r\n")[2],
                                 b"".join(bytes([65 + i % 26]) * 100000 for i in range(200)))
        with server.connect() as connection:
            connection.sendall(b"GET /?case=abort HTTP/1.0\r\n\r\n")
            connection.recv(1)
        wait_for((self.folder / "status-1").exists)

    def test_a_changed_file_shows_in_every_worker(self):
        server = self.serve(
            self.build_site({
                "public/index.php":
                "<?php if ($_GET) file_put_contents('value.php', '<?php return 2;');"
                "else echo require __DIR__ . '/value.php';",
                "public/value.php": "<?php return 1;"
            }))
        self.assertEqual(server.fetch("/").text, "1")
        server.fetch("/?write")
        self.assertEqual(server.fetch("/").text, "2")

    def test_a_worker_loop(self):
        server = self.serve(self.build_site({"public/other.php": "<?php echo 'other';", "public/index.php": """<?php
            $count = 0;
            $answer = function () use (&$count) {
                if (isset($_GET['throw'])) throw new Exception('broken');
                if (isset($_GET['exit'])) exit('bye');
                if ($_POST) header('X-Posted: 1');
                echo ++$count, $_SERVER['FRANKENPHP_WORKER'], json_encode($_REQUEST);
            };
            while (frankenphp_handle_request($answer));"""}), "--worker-script", "index.php", workers=1)
        reply = server.fetch("/a?b=1", body="c=2", headers={"Content-Type": "application/x-www-form-urlencoded"})
        self.assertEqual((reply.text, reply.headers["X-Posted"]), ('11{"b":"1","c":"2"}', "1"))
        reply = server.fetch("/")
        self.assertEqual((reply.text, reply.headers["X-Posted"]), ("21[]", None))
        self.assertEqual(server.fetch("/?throw").status, 500)
        self.assertEqual([server.fetch(target).text for target in ("/other.php", "/?exit", "/")],
                         ["other", "bye", "11[]"])
        self.assertEqual(server.stop(), 0)
