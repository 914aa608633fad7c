#!/usr/bin/env python3
"""Logs in to WordPress's admin pages in Chromium, and publishes a post with an image. The site is built by tusk.

    browse_wordpress.py [FLAG...]    for `tusk build`; the default is -O0

It needs root, and the packages chromium and chromium-driver beside those of the site.
"""

import base64
import json
import os
import shlex
import shutil
import sys
import tempfile
import time
from argparse import Namespace
from contextlib import ExitStack
from importlib.machinery import SourceFileLoader
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parents[2]
DRIVER = "127.0.0.1:9515"
WAIT_SECONDS = 120
race = SourceFileLoader("race", str(ROOT / "tools/serve-race")).load_module()


class Browser:
    """Speaks WebDriver."""

    def __init__(self, profile):
        flags = [
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--window-size=1280,900",
            f"--user-data-dir={profile}",
        ]
        options = {"binary": shutil.which("chromium"), "args": flags + ["--no-sandbox"] * (os.geteuid() == 0)}
        self.path = "/session"
        self.path += (
            "/" + self.call("", {"capabilities": {"alwaysMatch": {"goog:chromeOptions": options}}})["sessionId"]
        )

    def call(self, path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        with build_opener(ProxyHandler({})).open(
            Request(f"http://{DRIVER}{self.path}{path}", data, method=method)
        ) as reply:
            return json.load(reply)["value"]

    def wait_for(self, what, attempt):
        deadline = time.monotonic() + WAIT_SECONDS
        while time.monotonic() < deadline:
            try:
                if result := attempt():
                    return result
            except HTTPError:
                pass  # it is not there yet, or cannot be used yet
            time.sleep(0.3)
        Path("failure.png").write_bytes(base64.b64decode(self.call("/screenshot")))
        sys.exit(f"gave up waiting for {what}; see failure.png")

    def act(self, selector, action, body):
        def attempt():
            (element,) = self.call("/element", {"using": "css selector", "value": selector}).values()
            return self.call(f"/element/{element}/{action}", body) is None

        self.wait_for(selector, attempt)

    def click(self, selector):
        self.act(selector, "click", {})

    def type(self, selector, text):
        self.act(selector, "value", {"text": text})

    def evaluate(self, expression):
        return self.wait_for(
            expression, lambda: self.call("/execute/sync", {"script": f"return {expression}", "args": []})
        )

    def go(self, url):
        self.call("/url", {"url": url})


def publish(browser, image):
    browser.go(f"http://{race.HOST}/wp-admin/")
    browser.evaluate("document.activeElement.id == 'user_login'")
    browser.type("#user_login", "admin")
    browser.type("#user_pass", "correct horse")
    browser.click("#wp-submit")
    browser.evaluate("document.title.startsWith('Dashboard')")
    browser.go(f"http://{race.HOST}/wp-admin/post-new.php")
    browser.click(".edit-post-welcome-guide .components-modal__header button")
    browser.type(".editor-post-title__input", "Landfall\n")
    browser.type("p.wp-block-paragraph", "/image")
    browser.click(".components-autocomplete__result.is-selected")
    browser.type(".wp-block-image input[type=file]", str(image))
    browser.evaluate("document.querySelector('.wp-block-image img').src.includes('/uploads/')")
    browser.click(".editor-post-publish-panel__toggle")
    browser.evaluate("!document.querySelector('.editor-post-publish-panel').getAnimations().length")
    browser.click(".editor-post-publish-panel .editor-post-publish-button")
    browser.go(browser.evaluate("document.querySelector('.post-publish-panel__postpublish-header a').href"))
    browser.evaluate(
        "document.title.startsWith('Landfall') && document.querySelector('.wp-block-image img').naturalWidth"
    )


def main():
    if not os.environ.get("TUSK_ISOLATED"):
        os.execvpe("unshare", ["unshare", "--net", sys.executable, *sys.argv], os.environ | {"TUSK_ISOLATED": "1"})
    race.run("ip", "link", "set", "lo", "up")
    options = Namespace(
        tusk=str(ROOT / "build/tusk"),
        php="/usr/bin/php8.2",
        flags=shlex.join(sys.argv[1:] or ["-O0"]),
        workers=4,
        fastcgi=False,
        self_test=False,
    )
    site = race.load_site(ROOT / "tests/sites/wordpress")
    php = race.choose_php(options, site)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(race.mariadb(scratch))
        race.prepare(site, php, scratch / "tusk")
        race.build(options, site, scratch)
        stack.enter_context(race.serve(options, site, php, scratch, "tusk", race.PORT))
        stack.enter_context(
            race.daemon(
                ["chromedriver", f"--port={DRIVER.split(':')[1]}"], DRIVER, scratch / "driver.log", HOME=str(scratch)
            )
        )
        browser = Browser(scratch / "profile")
        stack.callback(browser.call, "", method="DELETE")
        publish(browser, scratch / "tusk/public/wp-admin/images/w-logo-blue.png")
    print("1 passed, 0 failed")


if __name__ == "__main__":
    main()
