"""The page's main path in Firefox, driven over WebDriver BiDi: drop, views, an edit and the export."""

import itertools
import json
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from websockets.sync.client import connect

PAGE = Path(__file__).parents[2] / "dist" / "index.html"
PATIENCE_SECONDS = 90
ARROW_DOWN, TAB = "\ue015", "\ue004"


class Firefox:
    def __init__(self, socket):
        self.socket, self.ids = socket, itertools.count()
        self.call("session.new", capabilities={})
        self.context = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        number = next(self.ids)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(PATIENCE_SECONDS))).get("id") != number:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def evaluate(self, script):
        outcome = self.call("script.evaluate", expression=script, target={"context": self.context}, awaitPromise=True)
        assert outcome["type"] == "success", outcome
        return outcome["result"]

    def wait_for(self, script):
        """The script's value, once it is truthy."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := self.evaluate(script)).get("value"):
            assert time.monotonic() < deadline, (script, self.evaluate("document.body.innerText"))
            time.sleep(0.1)
        return found

    def click(self, script):
        element = {"type": "element", "element": {"sharedId": self.wait_for(script)["sharedId"]}}
        steps = [{"type": "pointerMove", "x": 0, "y": 0, "origin": element}]
        steps += [{"type": kind, "button": 0} for kind in ["pointerDown", "pointerUp"]]
        self.call(
            "input.performActions", context=self.context, actions=[{"type": "pointer", "id": "mouse", "actions": steps}]
        )


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Install Firefox, for instance Debian's firefox-esr"
    assert PAGE.exists(), "Build the page first: npm run build"
    (profile := tmp_path / "profile").mkdir()
    preferences = {
        "network.dns.disabled": True,
        "browser.download.folderList": 2,
        "browser.download.dir": str(tmp_path),
    }
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()]
    (profile / "user.js").write_text("".join(lines))
    words = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with open(log := tmp_path / "firefox.log", "w") as errors, subprocess.Popen(words, stderr=errors) as process:
        try:
            while not (address := re.search(r"ws://\S+\n", log.read_text())):
                assert process.poll() is None, log.read_text()
                time.sleep(0.1)
            with connect(f"{address[0].strip()}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def button(name):
    is_named = f"(b) => (b.ariaLabel ?? b.textContent).trim().startsWith('{name}')"
    return f"[...document.querySelectorAll('button')].find({is_named})"


def test_a_recording_is_drawn_edited_and_exported(firefox, simulate, turnscope, tmp_path):
    wav = simulate("meeting", "--people", 3, "--seconds", 30)
    firefox.call("browsingContext.setViewport", context=firefox.context, viewport={"width": 1440, "height": 900})
    firefox.call("browsingContext.navigate", context=firefox.context, url=PAGE.as_uri(), wait="complete")
    chooser = {"sharedId": firefox.wait_for("document.querySelector('input[type=file]')")["sharedId"]}
    firefox.call("input.setFiles", context=firefox.context, element=chooser, files=[str(wav)])
    firefox.wait_for("document.body.dataset.state === 'ready'")
    for view in ["correlogram", "lag space", "waveform", "timeline"]:
        canvas = f"document.querySelector('canvas[aria-label*=\"{view}\" i]')"
        firefox.wait_for(
            f"((c) => new Set(c.getContext('2d').getImageData(0, 0, c.width, c.height).data).size > 20)({canvas})"
        )

    def export():
        firefox.click(button("Download RTTM"))
        deadline, saved = time.monotonic() + PATIENCE_SECONDS, tmp_path / "meeting.rttm"
        while not (saved.exists() and saved.stat().st_size):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        return saved.replace(tmp_path / "page.rttm")

    def speakers(rttm):
        return {line.split()[7] for line in rttm.read_text().splitlines()}

    turnscope("diarize", wav, "-o", tmp_path / "command.rttm")
    assert json.loads(turnscope("score", tmp_path / "command.rttm", export(), "--json").stdout)["der"] < 0.005
    before = speakers(tmp_path / "page.rttm")
    firefox.click("document.querySelector('[aria-label=\"Speakers and turns\"] input')")
    keys = [{"type": kind, "value": key} for key in [ARROW_DOWN, TAB] for kind in ["keyDown", "keyUp"]]
    firefox.call(
        "input.performActions", context=firefox.context, actions=[{"type": "key", "id": "keys", "actions": keys}]
    )
    firefox.wait_for(f"!{button('Undo')}.disabled")
    assert len(speakers(export())) == len(before) - 1
