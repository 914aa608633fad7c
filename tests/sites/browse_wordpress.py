#!/usr/bin/env python3
"""Logs in to WordPress's admin pages in Chromium, and publishes a post with an image. The site is built by tusk.

It needs root, and the packages chromium and chromium-driver beside those of the site.
"""

import argparse
import base64
import json
import os
import shutil
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import deploy
from deploy import race

DRIVER = "127.0.0.1:9515"
WAIT_SECONDS = 60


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
            Request(f"http://{DRIVER}{self.path}{path}", data, method=method), timeout=WAIT_SECONDS
        ) as reply:
            return json.load(reply)["value"]

    def wait_for(self, what, attempt):
        print(what, flush=True)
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
    browser.evaluate("document.querySelector('.editor-post-publish-panel').getAnimations()"
                     ".every(slide => slide.playState == 'finished')")
    browser.click(".editor-post-publish-panel .editor-post-publish-button")
    browser.go(browser.evaluate("document.querySelector('.post-publish-panel__postpublish-header a').href"))
    browser.evaluate(
        "document.title.startsWith('Landfall') && document.querySelector('.wp-block-image img').naturalWidth"
    )


def main():
    options = deploy.start(argparse.ArgumentParser(description=__doc__))
    with deploy.deployed(options, "wordpress") as site, site.serve(), ExitStack() as stack:
        driver = ["chromedriver", f"--port={DRIVER.partition(':')[2]}"]
        stack.enter_context(race.daemon(driver, DRIVER, site.scratch / "driver.log", HOME=str(site.scratch)))
        browser = Browser(site.scratch / "profile")
        stack.callback(browser.call, "", method="DELETE")
        publish(browser, site.kept / "public/wp-admin/images/w-logo-blue.png")
    print("1 passed, 0 failed")


if __name__ == "__main__":
    main()
