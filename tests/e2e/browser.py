#!/usr/bin/env python3
"""Open a local page in headless Chromium, with no network, and act on it.

usage: browser.py FILE[#FRAGMENT] [ACTION VALUE]...

  click SELECTOR   press KEY   type TEXT   scheme light|dark   size WIDTHxHEIGHT
  print EXPRESSION   screenshot FILE

It fails if the page throws, breaks its security policy or asks for anything but itself.
"""

import base64
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

KEY_CODES = {"Tab": 9, "Enter": 13, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39,
             "ArrowDown": 40}


class Browser:
    """Speaks the DevTools protocol over the pipes that Chromium expects as descriptors 3 and 4."""

    def __init__(self, profile):
        root = os.geteuid() == 0
        self.process = subprocess.Popen(
            ["unshare", "--net", *([] if root else ["--map-current-user"]),
             "sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh",
             "chromium", "--headless", "--remote-debugging-pipe", f"--user-data-dir={profile}",
             "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
             "--disable-background-networking", "--disable-component-update",
             *(["--no-sandbox"] if root else [])],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.pending = b""
        self.sent = 0
        self.events = []
        self.session = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")

    def receive(self):
        while b"\0" not in self.pending:
            chunk = self.process.stdout.read1()
            if not chunk:
                sys.exit("Chromium exited")
            self.pending += chunk
        text, _, self.pending = self.pending.partition(b"\0")
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.sent += 1
        request = {"id": self.sent, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (reply := self.receive()).get("id") != self.sent:
            pass
        if "error" in reply or "exceptionDetails" in reply["result"]:
            sys.exit(f"{method} {params}: {reply}")
        return reply["result"]

    def evaluate(self, expression):
        reply = self.call("Runtime.evaluate", expression=expression, awaitPromise=True,
                          returnByValue=True)
        return reply["result"].get("value")

    def settle(self):
        self.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def open(self, url):
        self.events.clear()
        self.call("Page.navigate", url=url)
        while not any(event["method"] == "Page.loadEventFired" for event in self.events):
            self.receive()

    def problems(self, page):
        for event in self.events:
            method, params = event["method"], event["params"]
            if method in ("Runtime.exceptionThrown", "Log.entryAdded"):
                yield params
            if method == "Network.requestWillBeSent" and params["request"]["url"] != page:
                yield params["request"]["url"]

    def close(self):
        """Chromium ends when its pipe does."""
        self.process.stdin.close()
        self.process.wait()

    def do_click(self, selector):
        self.evaluate(f"document.querySelector({json.dumps(selector)}).click()")

    def do_press(self, key):
        code = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0)}
        self.call("Input.dispatchKeyEvent", type="keyDown", text="\r" * (key == "Enter"), **code)
        self.call("Input.dispatchKeyEvent", type="keyUp", **code)

    def do_type(self, text):
        self.call("Input.insertText", text=text)

    def do_scheme(self, scheme):
        self.call("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": scheme}])

    def do_size(self, size):
        width, height = map(int, size.split("x"))
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)

    def do_print(self, expression):
        print(self.evaluate(expression))

    def do_screenshot(self, file):
        Path(file).write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))


def main(address, *actions):
    file, _, fragment = address.partition("#")
    page = Path(file).resolve().as_uri()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = Browser(profile)
        try:
            browser.do_size("1280x900")
            browser.open(f"{page}#{fragment}")
            for action, value in zip(actions[::2], actions[1::2], strict=True):
                getattr(browser, f"do_{action}")(value)
                browser.settle()
        finally:
            browser.close()
    problems = list(browser.problems(page))
    return f"the page misbehaved: {problems}" if problems else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
