"""Programs for Windows, under Wine. `./dev test-release` adds the target first, and runs this under tools/with-wine.

The values are those that PHP documents for Windows. A test is left out if it needs an extension that the target was
added without.
"""

import hashlib
import http.server
import json
import os
import re
import shutil
import ssl
import struct
import threading
import unittest
import zipfile
from pathlib import Path

from support import BUILD, CommandTest, Greeter

TRIPLE = "x86_64-windows-gnu"
TARGET = f"--target={TRIPLE}"
DATA = Path(os.environ.get("XDG_DATA_HOME", BUILD / "data"))
SYSTEM_LIBRARIES = {"advapi32", "bcrypt", "crypt32", "iphlpapi", "kernel32", "msvcrt", "ntdll", "secur32", "shell32",
                    "user32", "ws2_32"}
PRELUDE = "<?php function show(...$values) { echo json_encode($values), PHP_EOL; }\n"


def needs(*folders):
    has_all = all((DATA / "tusk" / TRIPLE / f"runtime/libext_{folder}.a").exists() for folder in folders)
    return unittest.skipUnless(has_all, f"needs {', '.join(folders)}")


def on_drive(path):
    return "Z:" + str(path).replace("/", "\\")


class WindowsTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.environment |= {"XDG_DATA_HOME": str(DATA), "TUSK_STATE": on_drive(self.state)}

    def compile(self, code, *flags):
        return self.build(self.write("project/app.php", PRELUDE + code), TARGET, *flags, output="app.exe")

    def shown_by(self, program, *arguments, **options):
        output = self.output_of("wine", program, *arguments, **options)
        try:
            return [json.loads(line) for line in output.splitlines()]
        except json.JSONDecodeError:
            self.fail(output)

    def assert_shows(self, code, *rows, flags=()):
        self.assertEqual(self.shown_by(self.compile(code, *flags)), list(rows))

    def assert_imports_only_the_system(self, program):
        imported = set(re.findall(r"dll name: (\S+)\.dll", self.output_of("llvm-objdump-19", "-p", program).lower()))
        self.assertIn("kernel32", imported)
        self.assertLessEqual(imported, SYSTEM_LIBRARIES)


class BuildTest(WindowsTest):
    def test_the_output_is_an_exe_that_may_be_replaced(self):
        self.write("app.php", "<?php echo PHP_OS; exit(3);")
        for _ in range(2):
            self.output_of(self.compiler, "build", "app.php", TARGET)
        result = self.execute("wine", "app.exe")
        self.assertEqual((result.stdout, result.returncode), ("WINNT", 3))
        self.assert_imports_only_the_system("app.exe")
        self.write("app.exe", "MZ, but not tusk's")
        self.assert_fails(self.tusk("build", "app.php", TARGET), 1, "will not replace app.exe")

    def test_beside_another_target(self):
        self.write("app.php", "<?php echo PHP_OS_FAMILY, DIRECTORY_SEPARATOR;")
        self.output_of(self.compiler, "build", "app.php", TARGET, "--target=x86_64-linux-gnu")
        self.assertEqual(self.output_of("wine", f"app-{TRIPLE}.exe"), "Windows\\")
        self.assertEqual(self.output_of("./app-x86_64-linux-gnu"), "Linux/")

    def test_from_a_pack(self):
        self.output_of(self.compiler, "target", "pack", TRIPLE)
        self.environment["XDG_DATA_HOME"] = str(self.folder / "data")
        self.output_of(self.compiler, "target", "add", *self.folder.glob("*.pack"))
        self.assert_shows("show(preg_replace('/o+/', '0', PHP_OS_FAMILY));", ["Wind0ws"])

    def test_what_is_refused(self):
        self.write("public/index.php", "<?php")
        for flags, complaint in [(["--web", "public"], "does not have the web server, which --web needs"),
                                 (["public/index.php", "--with", "pcntl"], "does not have the extension pcntl"),
                                 (["public/index.php", "--in-place"], "--map-path")]:
            self.assert_fails(self.tusk("build", TARGET, *flags), 1, complaint)

    def test_notices_and_sizes(self):
        self.write("app.php", "<?php echo md5($argv[0]);")
        notices = self.output_of(self.compiler, "build", "app.php", TARGET, "--emit=licences")
        self.assertRegex(notices, r"\n  mingw-w64 [\s\S]*\n  nettle ")
        self.assertIn("the program's code", self.output_of(self.compiler, "build", "app.php", TARGET, "--emit=size"))


class LanguageTest(WindowsTest):
    def test_what_a_program_sees_of_the_system(self):
        self.assert_shows("""
            show(PHP_OS, PHP_OS_FAMILY, PHP_EOL, DIRECTORY_SEPARATOR, PATH_SEPARATOR, php_uname('s'));
            show(constant('PHP_' . 'EOL'), eval('return PHP_OS_FAMILY;'), PHP_WINDOWS_VERSION_MAJOR >= 6);
            show(extension_loaded('posix'), function_exists('pcntl_fork'), function_exists('sys_getloadavg'),
                 function_exists('sapi_windows_vt100_support'), sapi_windows_cp_get(), stream_isatty(STDOUT));""",
                          ["WINNT", "Windows", "\r\n", "\\", ";", "Windows NT"],
                          ["\r\n", "Windows", True],
                          [False, False, False, True, 65001, False])

    def test_ints_have_64_bits(self):
        self.assert_shows("""
            $big = $argc << 40;
            show(PHP_INT_SIZE, "$big", sprintf('%d %x', -$big, $big), (int) "$big", intval('10000000000', 16),
                 unserialize(serialize($big)), json_decode("$big"), filter_var("$big", FILTER_VALIDATE_INT),
                 (int) round($big + .25), gmdate('Y', $big >> 4), strtotime('2100-01-01 UTC'));""",
                          [8, "1099511627776", "-1099511627776 10000000000", *[1 << 40] * 6, "4147", 4102444800])

    def test_doubles_cross_calls_and_fibers_in_a_release(self):
        self.assert_shows("""
            function grow(float $x): float { return $x < 100 ? grow(fmod($x, 64) * 2.5 + Fiber::suspend($x)) : $x; }
            $fiber = new Fiber(grow(...));
            for ($x = $fiber->start($argc + 0.5); $x; $x = $fiber->resume($x / 4)) $all[] = round($x, 2);
            show(...$all);
            function depth(int $n): int { return $n ? 1 + array_map(depth(...), [$n - 1])[0] : 0; }
            (new Fiber(fn() => show(depth(500))))->start();
            show(depth(20000));""",
                          [1.5, 4.13, 11.34, 31.2, 85.79, 75.91, 48.77], [500], [20000], flags=["--release"])

    def test_code_that_is_made_at_run_time_survives_collections(self):
        self.assert_shows("""
            $kept = eval('return fn($n) => "kept $n";');
            for ($i = $sum = 0; $i < 20000; $i++) $sum += eval("return strlen('$i') + count([$i, \\$i]);");
            show($kept($sum));""", ["kept 128890"])

    def test_the_time_limit(self):
        result = self.execute("wine", self.compile("set_time_limit(1); for (;;);"), timeout=60)
        self.assertIn("Maximum execution time of 1 second exceeded", result.stdout)
        self.assertEqual(result.returncode, 255)


class FileTest(WindowsTest):
    def test_paths_as_text(self):
        self.assert_shows(r"""
            foreach (['C:\a\b.txt', 'C:/a/b.txt', 'C:\a', 'C:\\', 'C:', '/a', 'a\b/', '\\\\host\share\a'] as $path)
                show(dirname($path), basename($path));""",
                          ["C:\\a", "b.txt"], ["C:/a", "b.txt"], ["C:\\", "a"], ["C:\\", "C"], ["C:", "C"],
                          ["\\", "a"], ["a", "b"], ["\\\\host\\share", "a"])

    def test_drives_slashes_and_names_in_utf8(self):
        here = on_drive(self.folder)
        self.assert_shows(r"""
            mkdir('größe/日本 語', recursive: true);
            file_put_contents('größe\日本 語/🐘.txt', "a\nb\r\n\x1a");
            show(getcwd(), realpath('größe/../größe/日本 語\🐘.txt'), scandir('größe\\'), glob('größe\*\*.txt'));
            $path = getcwd() . '/größe/日本 語/🐘.txt';
            foreach ([$path, strtr($path, '\\', '/'), lcfirst($path), substr($path, 2), "file://$path"] as $form)
                $read[] = file_get_contents($form);
            show(...array_unique($read));
            show(chdir('C:/windows'), getcwd(), realpath('\\'), realpath('C:\..\..'), file_put_contents('NUL', 'gone'));
            $long = dirname($path) . str_repeat('/' . str_repeat('n', 60), 6);
            show(mkdir($long, recursive: true), file_put_contents("$long/a", 'far'), filesize("$long/a"));""",
                          [here, f"{here}\\größe\\日本 語\\🐘.txt", [".", "..", "日本 語"], ["größe\\日本 語\\🐘.txt"]],
                          ["a\nb\r\n\x1a"], [True, "C:\\windows", "C:\\", "C:\\", 4], [True, 3, 3])
        self.assertEqual((self.folder / "größe/日本 語/🐘.txt").read_bytes(), b"a\nb\r\n\x1a")

    def test_shipped_files_and_the_state_folder(self):
        self.write("project/lib/count.php", "<?php return __FILE__;")
        self.write("project/data/count", "1")
        program = self.compile(r"""
            $count = file_get_contents(__DIR__ . '/data/count');
            file_put_contents(__DIR__ . '\data\count', $count + 1);
            show(__DIR__, require __DIR__ . '\lib\count.php', $count, array_slice(scandir(__DIR__ . '/data'), 2));
            show(shell_exec('type ' . escapeshellarg(__DIR__ . '\data\count')));""", "--embed", "project/data")
        shutil.rmtree(self.folder / "project")
        for count in 1, 2:
            self.assertEqual(self.shown_by(program),
                             [[r"B:\tusk\app", r"B:\tusk\app\lib\count.php", str(count), ["count"]], [str(count + 1)]])
        self.assertEqual((self.state / "app/files/app/data/count").read_text(), "3")

    def test_the_default_state_folder_follows_an_upgrade_and_a_move(self):
        del self.environment["TUSK_STATE"]
        code = "file_put_contents(__DIR__ . '/log', '%s', FILE_APPEND); show(file_get_contents(__DIR__ . '/log'));"
        prefix = Path(os.environ["WINEPREFIX"])
        self.addCleanup(lambda: [shutil.rmtree(path) for path in prefix.glob("drive_c/users/*/AppData/Local/tusk")])
        self.assertEqual(self.shown_by(self.compile(code % "a")), [["a"]])
        self.assertEqual(self.shown_by(self.compile(code % "b")), [["ab"]])
        self.assertEqual(self.shown_by((self.folder / "app.exe").rename(self.folder / "moved.exe")), [["abb"]])
        self.assertTrue(list(prefix.glob("drive_c/users/*/AppData/Local/tusk/app-*/files/app/log")))


class ProcessTest(WindowsTest):
    WORDS = ["", "a b", 'say "hi"', "end\\", "end \\", '\\"', "%PATH%", "a&b|c", "größe 🐘"]

    def test_arguments_input_and_the_environment(self):
        program = self.compile("show(...array_slice($argv, 1)); show(getenv('word'), bin2hex(fread(STDIN, 9)));")
        self.assertEqual(self.shown_by(program, *self.WORDS, input="\r\n\x1a\n", variables={"WORD": "été"}),
                         [self.WORDS, ["été", "0d0a1a0a"]])

    def test_a_child_gets_its_words_as_they_were(self):
        program = self.compile(r"""
            $code = 'echo json_encode([array_slice($argv, 1), getenv("NAME"), getcwd(), fgets(STDIN)]), PHP_EOL;
                     fwrite(STDERR, "oops"); exit(7);';
            $process = proc_open([PHP_BINARY, '-r', $code, '--', ...array_slice($argv, 1)],
                                 [['pipe', 'r'], ['pipe', 'w'], ['pipe', 'w']], $pipes, 'C:/windows', ['NAME' => 'é']);
            fwrite($pipes[0], "hello\n");
            [$reading, $none] = [[$pipes[1]], null];
            $ready = stream_select($reading, $none, $none, 30);
            echo stream_get_contents($pipes[1]);
            show($ready, stream_get_contents($pipes[2]), proc_close($process));
            $process = proc_open([PHP_BINARY, '-r', 'sleep(60);'], [], $pipes);
            show(proc_get_status($process)['running'], proc_terminate($process), proc_close($process));
            show(@proc_open(['no such program'], [], $pipes));""")
        self.assertEqual(self.shown_by(program, *self.WORDS),
                         [[self.WORDS, "é", "C:\\windows", "hello\n"], [1, "oops", 7], [True, True, 255], [False]])

    def test_the_shell(self):
        self.assert_shows(r"""
            show(escapeshellarg('a "b" 100% c\\'), escapeshellcmd('a & "b" %c%'));
            show(exec('echo one& echo two& exit 3', $lines, $status), $lines, $status, shell_exec('echo hi'));
            show(exec(escapeshellarg(PHP_BINARY) . ' -r "echo $argv[1];" ' . escapeshellarg('a & é')));
            $input = popen(escapeshellarg(PHP_BINARY) . ' -r "exit(strlen(fgets(STDIN)));"', 'wb');
            fwrite($input, "four");
            show(pclose($input));""",
                          ['"a  b  100  c\\\\"', 'a ^& ^"b^" ^%c^%'], ["two", ["one", "two"], 3, "hi\n"],
                          ["a & é"], [4])

    def test_sockets(self):
        self.assert_shows("""
            $server = stream_socket_server('tcp://127.0.0.1:0');
            $client = stream_socket_client('tcp://' . stream_socket_get_name($server, false));
            $peer = stream_socket_accept($server);
            stream_set_blocking($peer, false);
            show(fread($peer, 9), fwrite($client, "ping\\n"));
            [$reading, $none] = [[$peer, $server], null];
            show(stream_select($reading, $none, $none, 30), fgets($peer), gethostbyname('localhost'));""",
                          ["", 5], [1, "ping\n", "127.0.0.1"])


class LibraryTest(WindowsTest):
    def test_every_extension_links_into_one_program(self):
        program = self.compile("show(eval($argv[1]));")
        self.assert_imports_only_the_system(program)
        [[loaded]] = self.shown_by(program, "return array_map('strtolower', get_loaded_extensions());")
        built = {path.stem.removeprefix("libext_") for path in (DATA / "tusk" / TRIPLE).glob("runtime/libext_*.a")}
        self.assertLessEqual(built - {"opcache", "windows"}, set(loaded))

    @needs("pdo_sqlite")
    def test_sqlite(self):
        program = self.compile("""
            foreach (['größe.db', __DIR__ . '/private.db'] as $path) {
                $database = new PDO("sqlite:$path");
                $database->exec('pragma journal_mode = wal; create table if not exists runs (n)');
                $database->prepare('insert into runs values (? + 0)')->execute([1 << 40]);
                show($database->query('select sum(n) from runs')->fetchColumn());
            }""")
        for count in 1, 2:
            self.assertEqual(self.shown_by(program), [[count << 40]] * 2)
        self.assertTrue((self.folder / "größe.db").exists())

    @needs("phar", "zip")
    def test_archives_extract_only_below_their_folder(self):
        with zipfile.ZipFile(self.folder / "größe.zip", "w") as archive:
            archive.writestr("..\\..\\up.txt", "up")
        self.assert_shows("""
            $zip = new ZipArchive;
            show($zip->open('größe.zip'), $zip->extractTo('deep/out'), glob('deep/out/*'), glob('*.txt'));
            $tar = new PharData('a.tar');
            $tar->buildFromDirectory('deep');
            show(file_get_contents('phar://' . getcwd() . '\\a.tar\\out\\up.txt'));""",
                          [True, True, ["deep/out/up.txt"], []], ["up"])

    def start_server(self):
        self.output_of("openssl", "req", "-x509", "-newkey", "rsa:2048", "-noenc", "-subj", "/CN=localhost", "-addext",
                       "subjectAltName=DNS:localhost", "-keyout", "key.pem", "-out", "größe.pem")
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.folder / "größe.pem", self.folder / "key.pem")
        server = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0), Greeter))
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        return f"https://localhost:{server.server_port}/"

    def trust(self, certificate):
        """The registry keeps a certificate under its hash, as the property 32."""
        encoded = ssl.PEM_cert_to_DER_cert(certificate.read_text())
        name = hashlib.sha1(encoded).hexdigest().upper()
        key = rf"HKCU\Software\Microsoft\SystemCertificates\Root\Certificates\{name}"
        self.output_of("wine", "reg", "add", key, "/v", "Blob", "/t", "REG_BINARY", "/f", "/d",
                       (struct.pack("<III", 32, 1, len(encoded)) + encoded).hex())
        self.addCleanup(self.execute, "wine", "reg", "delete", key, "/f")

    @needs("curl", "openssl")
    def test_tls_trusts_the_systems_certificates_or_a_named_file(self):
        for name in "SSL_CERT_FILE", "SSL_CERT_DIR", "CURL_CA_BUNDLE":
            self.environment.pop(name, None)
        program = self.compile("""
            $curl = curl_init($argv[1]);
            curl_setopt_array($curl, [CURLOPT_RETURNTRANSFER => true, CURLOPT_PROXY => '']);
            if ($argc > 2) curl_setopt($curl, CURLOPT_CAINFO, $argv[2]);
            $context = stream_context_create($argc > 2 ? ['ssl' => ['cafile' => $argv[2]]] : []);
            show(curl_exec($curl), curl_errno($curl), @file_get_contents($argv[1], context: $context));""")
        self.assert_imports_only_the_system(program)
        address = self.start_server()
        self.assertEqual(self.shown_by(program, address), [[False, 60, False]])
        self.assertEqual(self.shown_by(program, address, "größe.pem"), [["hello", 0, "hello"]])
        self.trust(self.folder / "größe.pem")
        self.assertEqual(self.shown_by(program, address), [["hello", 0, "hello"]])
        self.assert_shows("show(openssl_x509_parse('file://' . realpath('größe.pem'))['name']);", ["/CN=localhost"])
