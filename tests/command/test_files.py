"""The private root, the state folder, running in place, and PHP_BINARY."""

import json
import os
import resource
import shutil
import signal
import subprocess

from support import CommandTest

# Runs its argument, so that one executable serves many steps.
EVALUATOR = "<?php require __DIR__ . '/part.php'; $d = __DIR__; eval($argv[1]);"


class ShippedTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("src/main.php", EVALUATOR)
        self.write("src/part.php", "<?php const PART = 'built';")
        self.write("src/data/a.txt", "one")
        self.write("src/data/b.txt", "two")

    def ship(self, *flags, output="program"):
        return self.build("src/main.php", "-O0", "--include", "src", *flags, output=output)

    def says(self, code, program="./program", **options):
        return self.output_of(program, code, **options)


class PrivateRootTest(ShippedTest):
    def test_it_is_the_same_everywhere_and_hides_nothing(self):
        fixed = {"SOURCE_DATE_EPOCH": "1000"}
        shutil.copytree(self.folder / "src", self.folder / "other")
        for name in "src", "other":
            self.output_of(self.compiler, "build", "main.php", "--embed", "data", "-o", f"../{name}.out",
                           cwd=self.folder / name, variables=fixed)
        self.assertTrue((self.folder / "src.out").read_bytes() == (self.folder / "other.out").read_bytes())
        self.write("src/data/a.txt", "edited")
        self.assertEqual(self.says("echo $d, filemtime(__DIR__ . '/part.php'), file_get_contents('src/data/a.txt'),"
                                   "file_get_contents(\"$d/data/a.txt\"); chdir($d); scandir('.');", "./src.out"),
                         "/tusk/main1000editedone")
        self.assertEqual(list(self.state.iterdir()), [])

    def test_changes_last_and_a_changed_file_is_run(self):
        self.ship()
        shutil.rmtree(self.folder / "src")
        self.says("""file_put_contents("$d/data/a.txt", '+', FILE_APPEND); unlink("$d/data/b.txt");
            rename("$d/data", "$d/moved"); mkdir("$d/data"); symlink("$d/moved/a.txt", "$d/link");
            file_put_contents("$d/part.php", '<?php const PART = "changed";'); touch("$d/../beside");""")
        seen = self.says("""echo json_encode([PART, file_get_contents("$d/link"), scandir("$d/data"),
            readlink("$d/link"), realpath("$d/link"), glob("$d/moved/*"), is_file("$d/../beside")]);""")
        moved = "/tusk/main/moved/a.txt"
        self.assertEqual(json.loads(seen), ["changed", "one+", [".", ".."], moved, moved, [moved], True])
        self.assertFalse((self.folder / "src").exists())
        self.assertEqual((self.state / "tusk").stat().st_mode & 0o077, 0)

    def test_a_reader_sees_a_change_but_not_a_replacement(self):
        self.ship()
        self.assertEqual(self.says("""$a = fopen("$d/data/a.txt", 'r'); $b = fopen("$d/data/b.txt", 'r');
            file_put_contents("$d/data/a.txt", 'new'); file_put_contents("$d/t", 'new');
            rename("$d/t", "$d/data/b.txt");
            rewind($b); echo fread($a, 9), fread($b, 9);"""), "newtwo")

    def test_an_open_file_has_no_links_once_it_is_removed(self):
        self.ship()
        self.assertEqual(self.says("""$a = fopen("$d/data/a.txt", 'r'); mkdir("$d/folder");
            @rename("$d/folder", "$d/data/a.txt"); echo fstat($a)['nlink'];
            unlink("$d/data/a.txt"); echo fstat($a)['nlink'], fread($a, 9);"""), "10one")

    def test_a_slash_does_not_lead_a_change_through_a_link(self):
        self.ship()
        self.assertEqual(self.says("""chdir($d); mkdir('empty'); symlink('empty', 'link');
            echo json_encode([@rmdir('link/'), @rename('link/', 'moved'), @rename('data', 'link/'),
                is_dir('link/')]);"""), "[false,false,false,true]")

    def test_a_working_folder_that_is_removed_has_no_path(self):
        self.ship()
        self.assertEqual(self.says("""mkdir("$d/made"); chdir("$d/made"); echo getcwd(); rmdir("$d/made");
            echo json_encode(getcwd());"""), "/tusk/main/madefalse")

    def test_a_child_gets_real_paths_whatever_the_folder_is_called(self):
        self.write("src/run.sh", "#!/bin/sh\ncat \"$(dirname \"$0\")/data/b.txt\"").chmod(0o755)
        self.ship()
        state = {"TUSK_STATE": str(self.state / "it's $a \"b\"")}
        self.assertEqual(self.says("""passthru("cat $d/data/a.txt '$d/data/a.txt' \\"$d/data/a.txt\\"; $d/run.sh");
            chdir("$d/data"); passthru('rm a.txt'); echo json_encode(glob('*')), getcwd();""", variables=state),
                         'oneoneonetwo["b.txt"]/tusk/main/data')

    def test_without_a_state_folder_a_write_says_why(self):
        self.ship()
        output = self.says("""var_dump(is_writable($d), flock(fopen(__DIR__ . '/part.php', 'r'), LOCK_EX));
            file_put_contents("$d/data/a.txt", 'x'); unlink("$d/data/a.txt"); readfile("$d/data/a.txt");""",
                           variables={"TUSK_STATE": "/dev/null/state"})
        self.assertRegex(output, r"(?s)^bool\(false\)\nbool\(true\)\n.*Failed to open stream: Not a directory.*"
                                 r"unlink\(.*Not a directory.*one$")

    def test_a_large_file_is_compressed_and_read_in_part(self):
        size_without = self.ship().stat().st_size
        self.write("src/data/large", b"".join(b"%09d\n" % number for number in range(3_000_000)))
        self.assertLess(self.ship().stat().st_size - size_without, 10_000_000)
        self.assertEqual(self.says("""ini_set('memory_limit', '4M');
            echo file_get_contents("$d/data/large", offset: 13107 * 10, length: 20), md5_file("$d/data/large");"""),
                         "000013107\n000013108\n" + self.output_of("md5sum", "src/data/large")[:32])

    def test_small_sources_share_blocks(self):
        texts = [f"<?php // {number}" + " and so on" * (number * 37 % 900) for number in range(150)]
        for number, text in enumerate(texts):
            self.write(f"src/many/{number:03}.php", text)
        self.ship()
        self.assertNotIn(b" and so on" * 20, (self.folder / "program").read_bytes())
        seen = self.says("""$open = array_map(fn ($path) => fopen($path, 'r'), glob("$d/many/*"));
            $starts = array_map(fn ($file) => fread($file, 7), array_reverse($open));
            echo json_encode(array_map(fn ($file) => stream_get_contents($file, offset: 0), $open));""")
        self.assertEqual(json.loads(seen), texts)

    def test_sources_can_be_left_out(self):
        self.write("src/lib/code.php", "<?php /* only in the source */ return 'ran';")
        self.write("src/lib/tail.php", "<?php __halt_compiler();tail")
        self.assertNotIn(b"only in the source", self.ship("--no-sources").read_bytes())
        shutil.rmtree(self.folder / "src")
        for mode in "r", "a":
            self.assertIn("code.php): Failed to open stream: The program was built with --no-sources",
                          self.says(f"""fopen("$d/lib/code.php", '{mode}');"""))
        seen = self.says("""echo json_encode([@rename("$d/lib", "$d/moved"), exec("ls $d/lib"),
            filesize("$d/lib/code.php"), require "$d/lib/code.php", substr(file_get_contents("$d/lib/tail.php"), -4),
            file_get_contents("$d/data/a.txt"), unlink("$d/lib/code.php"), is_file("$d/lib/code.php")]);""")
        self.assertEqual(json.loads(seen), [False, "tail.php", 44, "ran", "tail", "one", True, False])


class FirstWriteTest(ShippedTest):
    CONTENTS = bytes(range(256)) * 20_000

    def setUp(self):
        super().setUp()
        self.write("src/data/log", self.CONTENTS)
        self.ship()

    def assert_log_ends_with(self, ending):
        self.says("copy(\"$d/data/log\", 'log');")
        self.assertTrue((self.folder / "log").read_bytes() == self.CONTENTS + ending)

    def test_writers_at_once_leave_it_whole(self):
        for _ in range(5):
            shutil.rmtree(self.state / "tusk", ignore_errors=True)
            code = "fgets(STDIN); exit(file_put_contents(\"$d/data/log\", 'x', FILE_APPEND) - 1);"
            writers = [subprocess.Popen([self.folder / "program", code], stdin=subprocess.PIPE, env=self.environment)
                       for _ in range(6)]
            for writer in writers:
                writer.stdin.close()
            self.assertEqual([writer.wait(60) for writer in writers], [0] * 6)
            self.assert_log_ends_with(b"x" * 6)

    def test_one_killed_in_the_middle_leaves_it_whole(self):
        def limit():
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (len(self.CONTENTS) // 2,) * 2)

        append = "file_put_contents(\"$d/data/log\", 'x', FILE_APPEND);"
        self.assertEqual(self.execute("./program", append, preexec_fn=limit).returncode, -signal.SIGXFSZ)
        self.assert_log_ends_with(b"")
        self.says(append)
        self.assert_log_ends_with(b"x")


class UpgradeTest(ShippedTest):
    LISTING = """foreach (glob("$d/data/*") as $path) echo basename($path), '=', file_get_contents($path), ' ';
        echo PART;"""

    def test_untouched_files_are_the_new_releases_and_its_own_are_kept(self):
        for name in "deleted", "dropped":
            self.write(f"src/data/{name}", "old")
        self.ship()
        self.says("""chdir($d); exec('true'); file_put_contents('data/a.txt', 'own'); unlink('data/deleted');
            file_put_contents('data/made', 'own');""")
        for name in "a.txt", "b.txt", "deleted", "added":
            self.write(f"src/data/{name}", "new")
        (self.folder / "src/data/dropped").unlink()
        self.write("src/part.php", "<?php const PART = 'newer';")
        self.ship()
        self.assertEqual(self.says(self.LISTING), "a.txt=own added=new b.txt=new made=own newer")

    def test_a_folder_of_version_1_opens(self):
        files = {"format": "tusk-state 1\n", "release": "0123456789abcdef /tusk/main", "staging/.keep": "",
                 "files/main/data/a.txt": "own", "files/main/part.php": "<?php const PART = 'older';",
                 "taken/990ed7727940d3ce": "0000000000000001 ./data/b.txt",
                 "taken/9e7598631283c5d9": "8f8380dbf3583995 ./part.php"}
        for name, contents in files.items():
            self.write(f"kept/main/{name}", contents)
        self.ship("--state", self.folder / "kept")
        self.assertEqual(self.says(self.LISTING), "a.txt=own built")
        self.write("kept/main/format", "tusk-state 2\n")
        self.assertIn("later version of tusk", self.execute("./program", "").stdout)

    def test_a_damaged_record_leads_nowhere_else(self):
        files = {"main/format": "tusk-state 1\n", "main/release": "0123456789abcdef /tusk/../../other",
                 "main/staging/.keep": "", "main/taken/.keep": "", "main/files/main/data/a.txt": "own",
                 "other/kept.txt": "another program's"}
        for name, contents in files.items():
            self.write(f"kept/{name}", contents)
        self.ship("--state", self.folder / "kept")
        self.assertIn("a.txt=own", self.says(self.LISTING))
        self.assertTrue((self.folder / "kept/other/kept.txt").exists())

    def test_data_follows_a_root_that_has_grown(self):
        self.ship()
        self.says("""file_put_contents("$d/data/a.txt", 'own'); unlink("$d/data/b.txt"); touch("$d/../beside");""")
        self.write("library.php", "<?php ")
        self.write("src/main.php", EVALUATOR + "require dirname(__DIR__) . '/library.php';")
        self.ship()
        self.assertEqual(self.says(self.LISTING + "echo $d, is_file(\"$d/../beside\");"),
                         "a.txt=own built/tusk/main/src1")

    def test_a_program_keeps_its_folder_when_moved_and_shares_it_with_no_other(self):
        self.ship()
        self.says("file_put_contents(\"$d/data/a.txt\", 'own');")
        os.rename(self.folder / "program", self.folder / "moved")
        self.write("src/part.php", "<?php const PART = 'other';")
        self.ship(output="namesake")
        self.assertEqual([self.says(self.LISTING, name) for name in ("./moved", "./namesake")],
                         ["a.txt=own b.txt=two built", "a.txt=one b.txt=two other"])


class InPlaceTest(ShippedTest):
    def test_the_disk_wins_and_the_shipped_files_fill_in(self):
        self.ship("--in-place")
        self.write("src/part.php", "<?php const PART = 'there';")
        (self.folder / "src/data/a.txt").unlink()
        self.assertEqual(self.says("echo $d, PART; readfile('src/data/a.txt'); unlink('src/data/b.txt');"),
                         f"{self.folder}/srcthereone")
        self.assertEqual(self.says("echo json_encode(scandir('src/data'));"), '[".","..","a.txt"]')
        self.write("src/main.php", "<?php echo 'edited';")
        self.assertEqual(self.says(""), "edited")

    def test_a_file_named_by_its_absolute_path_is_still_found(self):
        self.write("elsewhere/far.php", "<?php echo 'far';")
        near = self.write("src/near.php", f"<?php require '{self.folder}/elsewhere/far.php';")
        program = self.build(near, "--no-eval")
        self.assertEqual(self.run_alone(program), "far")

    def test_generated_code_finds_the_paths_that_it_has_written_down(self):
        self.write("src/data/note.txt", "shipped")
        data = f"{self.folder}/src/data"
        main = self.write("src/main.php", f"""<?php [$note, $folder] = ['{data}/note.txt', '{data}'];
            file_put_contents("$folder/new.txt", ' written');
            echo file_get_contents($note), file_get_contents(__DIR__ . '/data/new.txt');""")
        self.assertEqual(self.run_alone(self.build(main, "--embed", "src/data")), "shipped written")

    def test_a_replaced_file_wrapper_sees_compiled_files_too(self):
        self.write("src/late.php", "<?php echo 'compiled';")
        self.ship()
        self.assertEqual(self.says("""class Changer { public $context, $text = '<?php echo "changed";';
                function stream_open() { return true; } function stream_eof() { return !$this->text; }
                function stream_read() { [$all, $this->text] = [$this->text, '']; return $all; }
                function stream_stat() { return []; } function stream_set_option() { return false; } }
            stream_wrapper_unregister('file'); stream_wrapper_register('file', 'Changer'); include "$d/late.php";
            stream_wrapper_restore('file'); include "$d/late.php";"""), "changedcompiled")


class PhpBinaryTest(ShippedTest):
    STEPS = """if (getenv('NESTED')) exit('main ran again'); putenv('NESTED=1');
        $php = escapeshellarg(realpath(PHP_BINARY));
        file_put_contents('own.ini', 'precision=4');
        file_put_contents('bad.php', '<?php function f() {} function f() {}');
        passthru("echo '<?php echo \\$argv[1];' | $php -- in; $php -n -c own.ini -r 'echo M_PI;'");
        passthru("$php -d precision=2 -f " . __DIR__ . "/worker.php -- -x");
        passthru("$php -m | grep -x json; $php -v | cut -c 1-7");
        passthru("$php -l bad.php own.ini | grep -v '^Fatal\\|^Stack\\|^#\\|^$'; $php gone.php 2>&1; echo $?");"""
    EXPECTED = ("in3.1423.1-xjson\nPHP 8.5\nCompile\nErrors parsing bad.php\nNo syntax errors detected in own.ini\n"
                "Could not open input file: gone.php\n1\n")

    def isolated(self, *command, **options):
        return self.output_of("unshare", "--map-root-user", "--pid", "--fork", "--kill-child", "--mount-proc", *command,
                              timeout=120, **options)

    def setUp(self):
        super().setUp()
        self.write("src/worker.php", "<?php echo M_PI, $argv[1];")
        self.write("src/main.php", "<?php " + self.STEPS)

    def test_it_takes_phps_command_line(self):
        self.ship()
        self.assertEqual(self.isolated("./program"), self.EXPECTED)
        self.assertEqual(self.isolated(self.compiler, "run", "-O0", "src/main.php"), self.EXPECTED)
        self.assertEqual(self.isolated("./program", variables={"TUSK_STATE": "/dev/null/state"}), self.EXPECTED)

    def test_with_argv_it_restarts_the_program_over_the_same_state(self):
        self.write("src/main.php", """<?php if ($argc > 1) exit(file_get_contents(__DIR__ . '/note'));
            file_put_contents(__DIR__ . '/note', 'again');
            pcntl_exec(PHP_BINARY, [...$argv, 1], ['PATH' => getenv('PATH')]);""")
        self.ship()
        self.assertEqual(self.isolated("program", variables={"PATH": f"{self.folder}:{os.environ['PATH']}"}), "again")

    def test_tusk_run_takes_code_and_standard_input(self):
        self.assertEqual(self.output_of(self.compiler, "run", "-r", "echo __FILE__, json_encode($argv);", "--", "-a"),
                         'Command line code["Standard input code","-a"]')
        for word in "one", "two":
            self.assertEqual(self.output_of(self.compiler, "run", "-", "b",
                                            input=f"{word}<?php echo __DIR__, $argv[1];"),
                             f"{word}{self.folder}b")


class OutputTest(CommandTest):
    def test_it_is_written_when_it_is_printed(self):
        program = self.compile("echo 'first'; posix_kill(getmypid(), SIGKILL);")
        self.assertEqual(self.execute(program).stdout, "first")

    def test_work_stops_where_it_cannot_be_written(self):
        program = self.compile("echo 'report'; touch('done');")
        self.assertEqual(self.execute("sh", "-c", '"$0" >/dev/full', program).returncode, 255)
        self.assertFalse((self.folder / "done").exists())

    def test_a_time_limit_given_to_the_build_stops_a_fast_loop(self):
        program = self.compile("function spin() { for ($x = 0;; $x = ($x + 1) % 7); } spin();",
                               "-dmax_execution_time=1")
        self.assertIn("Maximum execution time of 1 second", self.execute(program).stdout)
