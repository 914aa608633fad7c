"""An executable holds all that its program needs, and nothing that was not meant."""

import json
import os
from pathlib import Path

from test_project import ProjectTest

KEY = "-----BEGIN OPENSSH PRIVATE KEY-----\nmade up\n-----END OPENSSH PRIVATE KEY-----\n"


class ScreeningTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("app/composer.json", json.dumps({"autoload": {"psr-4": {"App\\": ""}}}))
        self.write("app/main.php", "<?php ")

    def shipped(self, *flags):
        names = {name.removeprefix("app/") for name in self.files("app/main.php", *flags)}
        return sorted(names - {"composer.json", "main.php"})

    def test_git_is_followed_as_git_reads_its_patterns(self):
        self.write(".gitignore", "*.log\r\n!keep.log\n/app/var/\n/top.txt\napp/**/deep\n\\#odd\n")
        self.write("app/sub/.gitignore", "*\n!named.txt\n")
        for name in ("a.log", "keep.log", "var/x", "top.txt", "x/y/deep", "#odd", "sub/named.txt", "sub/other.txt",
                     "tracked.log", "var/tracked", "local.txt"):
            self.write(f"app/{name}", "")
        self.output_of("git", "init", "-q")
        self.output_of("git", "add", "-f", "app/tracked.log", "app/var/tracked")
        self.write(".git/info/exclude", "local.txt")
        self.output_of("git", "config", "core.fsmonitor", "touch ran")
        self.assertEqual(self.shipped(), ["keep.log", "sub/named.txt", "top.txt", "tracked.log", "var/tracked"])
        self.assertFalse((self.folder / "ran").exists())

    def test_keys_private_files_and_links_that_lead_outside_stay_behind(self):
        self.write("app/deploy", KEY)
        self.write("app/account.json", json.dumps({"private_key": KEY}))
        self.write("app/public.pem", "-----BEGIN CERTIFICATE-----\nmade up\n")
        self.write("app/reader.js", "const start = '-----BEGIN PRIVATE KEY-----';")
        self.write("app/diary.txt", "").chmod(0o600)
        (self.folder / "app/outside").symlink_to(self.write("elsewhere/file", "").parent)
        self.assertEqual(self.shipped(), ["public.pem", "reader.js"])
        said = self.tusk("build", "app/main.php").stderr
        self.assertRegex(said, r"^tusk: left out account.json, deploy \(private keys\); diary.txt .*; outside/ .*\n"
                               r"Built .*\n$")
        self.assertIn("deploy", self.shipped("--embed", "app/deploy"))

    def test_a_strict_umask_hides_nothing(self):
        for path in self.write("app/help.txt", ""), self.folder / "app/main.php":
            path.chmod(0o600)
        self.assertEqual(self.shipped(), ["help.txt"])

    def test_a_literal_path_or_an_autoload_rule_wins_but_a_pattern_does_not(self):
        self.write("app/.gitignore", "/var\n/Generated\n*.key\nlocal.php\n")
        self.write("app/main.php", """<?php readfile(__DIR__ . '/named.key'); readfile(__DIR__ . "/var/$argv[1]");""")
        for name in "named.key", "other.key", "var/secret", "Generated/notes.txt", "local.php":
            self.write(f"app/{name}", "<?php return [];")
        self.write("app/Generated/Proxy.php", "<?php namespace App\\Generated; class Proxy {}")
        self.write("app/Tests/Helper.php", "<?php namespace App\\Tests; class Helper {}")
        self.assertEqual(self.shipped(), ["Generated/Proxy.php", "Tests/Helper.php", "named.key"])


class CompletenessTest(ProjectTest):
    def test_a_class_map_of_any_length(self):
        for number in range(5000):
            self.write(f"lib/C{number}.php", "<?php ")
        names = ", ".join(f"'C{number}.php'" for number in range(5000))
        self.write("main.php", f"""<?php class Loader {{ static $map = [{names}];
            static function load($n) {{ require 'lib/' . self::$map[$n]; }} }}""")
        self.assertEqual(len(self.files("main.php")), 5001)

    def test_a_path_into_a_sub_folder_brings_what_it_can_reach(self):
        for name in "views/a.phtml", "views/deep/b.phtml", "views/c.txt", "lang/de.json", "bare.php", "logs/.keep":
            self.write(f"app/{name}", name)
        self.write("app/bin/main.php", """<?php const TOP = __DIR__ . '/..';
            include TOP . "/views/$argv[1].phtml"; readfile(sprintf(dirname(__DIR__) . '/lang/%s.json', 'de'));
            @include TOP . "/$argv[2].php"; var_dump(is_dir(dirname(TOP . '/logs/new.log')));""")
        self.assertEqual({name: kind for name, (kind, _) in self.files("app/bin/main.php").items()}, {
            "app/bin/main.php": "compiled", "app/views/a.phtml": "compiled", "app/views/deep/b.phtml": "compiled",
            "app/lang/de.json": "embedded"})
        self.assertEqual(self.run_alone(self.build("app/bin/main.php"), "deep/b", "bare"),
                         "views/deep/b.phtmllang/de.jsonbool(true)\n")

    def test_a_vendor_folder_is_found_wherever_it_is_and_needs_no_manifest(self):
        self.write("deps/autoload.php", "<?php ")
        self.write("deps/composer/autoload_psr4.php", "<?php return ['App\\\\' => [$baseDir . '/src']];")
        self.write("deps/composer/installed.json", json.dumps({"packages": [
            {"name": "a/b", "install-path": "../a/b", "autoload": {"classmap": ["docs/*/"]}}]}))
        self.write("deps/a/b/docs/x/Old.hh", "<?php class Old {}")
        self.write("src/Own.php", "<?php ")
        self.write("main.php", "<?php require __DIR__ . '/deps/autoload.php';")
        files = self.files("main.php")
        self.assertEqual([files[name][0] for name in ("deps/a/b/docs/x/Old.hh", "src/Own.php")], ["compiled"] * 2)
        self.write("composer.json", json.dumps({"require": {"a/b": "*"}, "config": {"vendor-dir": "{$home}/deps"}}))
        self.assertIn("deps/a/b/docs/x/Old.hh", self.files("main.php"))

    def test_a_builtin_that_only_data_names_is_there(self):
        program = self.compile("echo filter_var('ab', FILTER_CALLBACK, ['options' => $argv[1]]);")
        self.assertEqual(self.output_of(program, "ucfirst"), "Ab")


class BuildTest(ProjectTest):
    def test_the_default_output_replaces_only_what_tusk_made(self):
        self.write("report.php", "<?php ")
        for contents in b"figures", Path("/bin/true").read_bytes():
            self.write("report", contents)
            self.assert_fails(self.tusk("build", "report.php"), 1, "will not replace report")
            self.assertEqual((self.folder / "report").read_bytes(), contents)
        self.build("report.php", "--release", output="report")
        self.output_of(self.compiler, "build", "report.php")

    def test_it_warns_of_an_entry_that_cannot_start(self):
        self.write("part.php", "<?php class Child extends Gone {}")
        for code, fragment in [("if ($argc < 2) exit(1); require __DIR__ . '/gone.php';", "gone.php is required"),
                               ("$tool = (new Gone)->run();", "declares the class Gone"),
                               ("require __DIR__ . '/part.php';", "part.php:1: no file"),
                               ("if (realpath($argv[0]) === __FILE__) echo 1;", "never equal __FILE__"),
                               ("if ($argc > 5) new Gone; include 'gone.php'; new Other;", None),
                               ("if (!class_exists('Gone')) exit(1); new Gone;", None),
                               ("require '/etc/app/settings.php'; configure();", None)]:
            self.write("main.php", f"<?php {code}")
            said = self.tusk("build", "main.php", "-O0", "-o", os.devnull).stderr
            self.assertIn(fragment, said) if fragment else self.assertRegex(said, r"\ABuilt .*\n\Z")
