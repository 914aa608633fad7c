"""Composer projects, and what --include and its kin put into an executable."""

import json
import os
import shutil

from support import CommandTest

AUTOLOADER = """<?php
require __DIR__ . '/acme/' . strrev('sloot') . '/functions.php';
spl_autoload_register(function ($class) {
    echo "[$class]";
    $folders = ['App' => '/../src/', 'Acme' => '/acme/tools/src/'];
    require __DIR__ . $folders[strtok($class, '\\\\')] . strtok('') . '.php';
});
"""


class ProjectTest(CommandTest):
    def files(self, *arguments):
        rows = [line.split("\t") for line in self.output_of(self.compiler, "build", "--emit=files", *arguments)
                .splitlines()]
        return {os.path.relpath(path, self.folder): (kind, reason) for kind, path, reason in rows}


class ComposerTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.manifest()
        self.write("bin/tool", """#!/usr/bin/env php\n<?php
            require __DIR__ . '/../vendor/autoload.php'; App\\Main::go();""")
        self.write("src/Main.php", """<?php namespace App;
            class Main { static function go() { echo \\shout(\\Acme\\Words::first()), ini_get('precision'); } }""")
        self.write("vendor/autoload.php", AUTOLOADER)
        self.write("vendor/composer/installed.json", json.dumps({"packages": [{
            "name": "acme/tools", "install-path": "../acme/tools", "require": {"ext-imagick": "*"},
            "autoload": {"psr-4": {"Acme\\": "src"}, "files": ["functions.php"]}}]}))
        self.write("packages/tools/composer.json", "{}")
        self.write("packages/tools/functions.php", "<?php function shout($text) { return strtoupper($text); }")
        self.write("packages/tools/src/Words.php", """<?php namespace Acme;
            class Words { static function first() { return file_get_contents(__DIR__ . '/../words.txt'); } }""")
        self.write("packages/tools/words.txt", "hello")
        (self.folder / "vendor/acme").mkdir()
        (self.folder / "vendor/acme/tools").symlink_to("../../packages/tools")

    def manifest(self, **members):
        self.write("composer.json", json.dumps({"bin": ["bin/tool"], "require": {"acme/tools": "*"},
                                                "autoload": {"psr-4": {"App\\": "src/"}}, **members}))

    def test_builds_the_bin_with_its_packages_and_their_data(self):
        result = self.tusk("build", "--no-eval")
        self.assertIn("warning: acme/tools requires the extension imagick", result.stderr)
        self.assertEqual(self.run_alone(self.folder / "tool"), "[App\\Main][Acme\\Words]HELLO14")

    def test_finds_the_project_above_an_entry_and_rebuilds_to_the_same_bytes(self):
        self.output_of(self.compiler, "build", "tool", cwd=self.folder / "bin")
        first = (self.folder / "bin/tool.out").read_bytes()
        self.assertTrue(first == self.build("bin/tool").read_bytes())

    def test_settings_live_under_extra_tusk_and_flags_win(self):
        self.manifest(extra={"tusk": {"output": "dist", "ini": {"precision": 5}, "exclude": ["*.md"], "no-eval": True}})
        self.write("notes.md", "")
        self.output_of(self.compiler, "build")
        self.assertTrue(self.output_of("./dist").endswith("HELLO5"))
        self.assertTrue(self.output_of(self.build("-dprecision=6")).endswith("HELLO6"))
        self.assertNotIn("notes.md", self.files())

    def test_lists_what_went_in_and_leaves_out_secrets_and_tests(self):
        for name in ".env", ".git/config", "auth.json", "tests/a.php", "src/.hidden.php", "packages/tools/.env":
            self.write(name, "secret")
        files = self.files()
        self.assertEqual(files["src/Main.php"], ("compiled", "autoloaded by composer.json (psr-4)"))
        self.assertEqual(files["packages/tools/words.txt"], ("embedded", "in the package acme/tools"))
        self.assertEqual(files["vendor/acme/tools"][0], "link")
        self.assertEqual([name for name in files if (self.folder / name).is_file()
                          and (self.folder / name).read_text() == "secret"], [])
        self.assertEqual(self.files("--embed", ".env")[".env"], ("embedded", "--embed .env"))

    def test_output_replaces_earlier_output_but_no_part_of_the_project(self):
        self.write("graph.dot", "earlier")
        self.assertIn("digraph", self.build("--emit=deps", output="graph.dot").read_text())
        for name in "composer.json", "packages/tools/words.txt":
            self.assert_fails(self.tusk("build", "-o", name), 1, "will not overwrite")

    def test_code_that_never_loads_never_fails_the_build(self):
        self.write("src/Broken.php", "<?php class {")
        self.write("src/Orphan.php", "<?php namespace App; class Orphan extends Missing {}")
        self.write("src/Twin.php", "<?php namespace App; class Main {}")
        self.assertTrue(self.output_of(self.build()).endswith("HELLO14"))

    def test_problems_are_told_in_plain_words(self):
        for members, fragments in [({"require": {"ext-imagick": "*"}}, ["requires the extension imagick"]),
                                   ({"bin": ["a", "b"]}, ["more than one", "tusk build b"]),
                                   ({"bin": []}, ["no `bin`"]),
                                   ({"extra": {"tusk": {"embd": []}}}, ["extra.tusk.embd"]),
                                   ({"extra": {"tusk": {"embed": ["gone"]}}}, ["gone", "No such file"])]:
            self.manifest(**members)
            self.assert_fails(self.tusk("build"), 1, *fragments)
        self.manifest()
        shutil.rmtree(self.folder / "vendor")
        self.assert_fails(self.tusk("build"), 1, "vendor/autoload.php is missing", "composer install")
        self.write("composer.json", "{,}")
        self.assert_fails(self.tusk("build"), 1, "composer.json is not a valid JSON")
        (self.folder / "composer.json").unlink()
        self.assert_fails(self.tusk("build"), 1, "no composer.json")


class EmbeddingTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("lib/a.php", "<?php return __FILE__;")
        self.write("lib/data/café 'x'.txt", b"\xe9\0\r\n")
        self.write("lib/data/empty.txt", "")

    def test_embedded_files_look_like_files(self):
        (self.folder / "lib/data/void").mkdir()
        program = self.compile("""
            chdir(__DIR__ . '/lib');
            set_include_path(getcwd());
            echo json_encode([include strrev('php.a'), scandir('data'), glob('d*/e*'), filesize('data/empty.txt'),
                bin2hex(fread(fopen("data/café 'x'.txt", 'r'), 9)), realpath('data/void/../../a.php'),
                is_dir('data/void'), scandir('data/void'), is_file('data'), file_get_contents('a.php'), iterator_count(
                new RecursiveIteratorIterator(new RecursiveDirectoryIterator('.', FilesystemIterator::SKIP_DOTS)))]);
            """, "--include", "lib", "--map-path", ".=/app", "--no-eval")
        self.assertEqual(json.loads(self.run_alone(program)), [
            "/app/lib/a.php", [".", "..", "café 'x'.txt", "empty.txt", "void"], ["data/empty.txt"], 0, "e9000d0a",
            "/app/lib/a.php", True, [".", ".."], False, "<?php return __FILE__;", 3])

    def test_embed_does_not_compile_and_exclude_leaves_out(self):
        self.write("main.php", "<?php ")
        self.assertEqual(self.files("main.php", "--embed=lib", "--exclude", "data/e*"), {
            "main.php": ("compiled", "the entry"), "lib/a.php": ("embedded", "--embed lib"),
            "lib/data/café 'x'.txt": ("embedded", "--embed lib")})

    def test_dangling_links_and_cycles_do_no_harm(self):
        for name, target in ("gone", "nowhere"), ("self", "self"), ("up", ".."), ("b.php", "../a.php"):
            (self.folder / "lib/data" / name).symlink_to(target)
        program = self.compile("""
            $data = __DIR__ . '/lib/' . strrev('atad');
            echo json_encode([include "$data/up/data/b.php", is_link("$data/up"), file_exists("$data/gone")]);
            """, "--include", "lib", "--map-path", ".=/app", "--no-eval")
        self.assertEqual(json.loads(self.run_alone(program)), ["/app/lib/a.php", True, False])

    def test_a_library_brings_the_data_that_it_names(self):
        self.write("share/code/library.php", """<?php
            echo file_get_contents('file://' . __DIR__ . '/../data/a.txt'), @readfile(__DIR__ . '/../.env');
            echo file_get_contents(dirname(__DIR__) . '/texts/' . strrev('txt.b')), @readfile(__DIR__ . '/../../app/c');
            """)
        for name in "share/data/a.txt", "share/texts/b.txt", "share/.env", "app/c":
            self.write(name, name[-5:])
        self.write("app/main.php", "<?php require __DIR__ . '/../share/code/library.php';")
        self.output_of(self.compiler, "build", "main.php", cwd=self.folder / "app")
        self.assertEqual(self.run_alone(self.folder / "app/main"), "a.txtb.txt")

    def test_no_eval_says_why_it_cannot(self):
        result = self.execute(self.compile("eval('echo 1;');", "--no-eval"))
        self.assertEqual(result.returncode, 255)
        self.assertIn("built without eval", result.stdout)

    def test_a_wrong_value_is_named(self):
        self.write("main.php", "<?php ")
        for flags in ["--include", "gone"], ["--with", "imagick"], ["--map-path", "lib=relative"], ["-j", "none"]:
            self.assert_fails(self.tusk("build", "main.php", *flags), 2, flags[1])
