"""What a site keeps between requests: sessions, in files and in Redis, and APCu."""

import os
import secrets
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

from web_support import WebTest

ANSWER = """<?php
function answer() {
    if (isset($_GET['meet'])) {
        // Each of two requests waits for the other, so they have a worker each.
        apcu_inc('arrived');
        for ($end = time() + 10; apcu_fetch('arrived') < 2 && time() < $end;) usleep(1000);
        echo apcu_fetch('arrived'), ' ', apcu_entry('first', fn() => getmypid());
        return;
    }
    if (isset($_GET['die'])) apcu_entry('made', fn() => posix_kill(getmypid(), SIGKILL));
    if (isset($_GET['fail'])) apcu_entry('made', fn() => str_repeat('x', 1 << 40));
    if (isset($_GET['made'])) exit(apcu_entry('made', fn() => 'made'));
    if (!ini_get('session.save_path')) session_save_path(dirname(__DIR__) . '/sessions');
    session_start();
    if (isset($_GET['user'])) $_SESSION = ['user' => $_GET['user']];
    $visits = $_SESSION['visits'] ?? 0;
    usleep(1000);
    $_SESSION['visits'] = $visits + 1;
    echo $_SESSION['user'] ?? 'nobody', ' ', $_SESSION['visits'];
    if (isset($_GET['crash'])) str_repeat('x', 1 << 40);
}
"""
FILES = {
    "public/answer.php": ANSWER,
    "public/index.php": "<?php require __DIR__ . '/answer.php'; answer();",
    "public/loop.php": "<?php require __DIR__ . '/answer.php'; while (frankenphp_handle_request(answer(...)));",
    "composer.json": "{}",
    "sessions/readme.txt": "",
}


class StateTest(WebTest):
    def log_in(self, server, user):
        reply = server.fetch(f"/?user={user}")
        self.assertEqual(reply.text, f"{user} 1", server.log)
        self.assertIn("no-store", reply.headers["Cache-Control"])
        return {"Cookie": reply.headers["Set-Cookie"].partition(";")[0]}

    def assert_no_visit_is_lost(self, servers, cookie):
        with ThreadPoolExecutor(4) as pool:
            texts = pool.map(lambda n: servers[n % len(servers)].fetch("/", headers=cookie).text, range(20))
            self.assertEqual(set(texts), {f"ada {n}" for n in range(2, 22)})

    def test_state_is_shared_by_workers_and_copies(self):
        site = self.build_site(FILES)
        shutil.rmtree(self.folder / "sessions")
        shutil.rmtree(self.folder / "public")
        for check in self.check_files, self.check_worker_loop, self.check_apcu, self.check_redis, self.check_settings:
            with self.subTest(check.__name__):
                check(site)

    def check_files(self, site):
        server = self.serve(site)
        cookie = self.log_in(server, "ada")
        self.assert_no_visit_is_lost([server], cookie)
        self.assertEqual(server.fetch("/").text, "nobody 1")
        server.fetch("/?crash", headers=cookie)
        server.stop()
        self.assertEqual(self.serve(site).fetch("/", headers=cookie).text, "ada 23")

    def check_settings(self, site):
        """What is wrong with them is said once, and is no part of a response."""
        variables = {"TUSK_INI": "display_errors=1\nsession.sid_length=26"}
        server = self.serve(site, variables=variables)
        self.log_in(server, "ada")
        self.log_in(server, "brian")
        self.assertEqual(server.log.count("PHP Deprecated:  PHP Startup: session.sid_length"), 1, server.log)
        request = {"GATEWAY_INTERFACE": "CGI/1.1", "REQUEST_METHOD": "GET", "REQUEST_URI": "/"}
        done = subprocess.run([site], env=self.environment | variables | request, capture_output=True, text=True)
        self.assertRegex(done.stdout, r"(?s)Set-Cookie: PHPSESSID=\w{26};.*\n\nnobody 1$")
        self.assertIn("session.sid_length INI setting is deprecated", done.stderr)

    def check_worker_loop(self, site):
        server = self.serve(site, "--worker-script", "loop.php", workers=1)
        cookies = [self.log_in(server, user) for user in ("ada", "bob")]
        texts = [server.fetch("/", headers=cookie).text for cookie in (*cookies, {})]
        self.assertEqual(texts, ["ada 2", "bob 2", "nobody 1"])

    def check_apcu(self, site):
        server = self.serve(site)
        with ThreadPoolExecutor(2) as pool:
            first, second = pool.map(lambda _: server.fetch("/?meet").text, range(2))
        self.assertEqual((first[0], first), ("2", second))
        self.assertGreaterEqual(min(server.fetch(target).status for target in ("/?die", "/?fail")), 500)
        self.assertEqual(server.fetch("/?made").text, "made")

    def check_redis(self, site):
        if "TUSK_TEST_REDIS_PORT" not in os.environ:
            self.skipTest("it needs tools/with-servers")
        path = f"tcp://127.0.0.1:{os.environ['TUSK_TEST_REDIS_PORT']}?persistent=1&prefix={secrets.token_hex(6)}"
        settings = ["session.save_handler=redis", f'session.save_path="{path}"', "redis.session.locking_enabled=1",
                    "redis.session.lock_retries=5000"]
        copies = [self.serve(site, variables={"TUSK_INI": "\n".join(settings)}) for _ in range(2)]
        cookie = self.log_in(copies[0], "ada")
        self.assert_no_visit_is_lost(copies, cookie)
        copies[0].stop()
        self.assertEqual(copies[1].fetch("/", headers=cookie).text, "ada 22")
