"""Chromium and Firefox behind one small interface. Keys, the mouse and touches are real input.

Playwright cannot drive a stock Firefox, so that one is spoken to in WebDriver BiDi.
"""

import json
import re
import subprocess
from itertools import count

lazy from websockets.sync.client import connect

KEYS = {"Tab": "\ue004", "Enter": "\ue007", "Backspace": "\ue003", "Home": "\ue011"}
KEYS |= {"End": "\ue010", "ArrowLeft": "\ue012", "ArrowRight": "\ue014", "ArrowDown": "\ue015"}
WATCH = "() => addEventListener('error', (event) => (window.trouble = event.message))"


class Browser:
    def open(self, path, state="", width=360):
        self.visit("about:blank", width)
        self.visit(f"{path.resolve().as_uri()}#{state}", width)

    def js(self, expression):
        value, trouble = json.loads(
            self.evaluate(f"(async () => JSON.stringify([await ({expression}), window.trouble]))()")
        )
        assert not trouble
        return value

    def each(self, selector, expression="e.textContent"):
        return self.js(f"[...document.querySelectorAll({selector!r})].map((e) => {expression})")

    def focus(self, selector, k=0):
        self.js(f"document.querySelectorAll({selector!r})[{k}].focus()")

    def type(self, selector, k, text):
        self.js(f"(e => (e.focus(), e.select()))(document.querySelectorAll({selector!r})[{k}])")
        self.press(*text)

    def centre(self, selector, k=0):
        return self.js(
            f"""(e => {{ e.scrollIntoView({{block: 'nearest'}});
            const r = e.getBoundingClientRect();
            return [r.x + r.width / 2, r.y + r.height / 2].map(Math.round) }})
            (document.querySelectorAll({selector!r})[{k}])"""
        )

    def click(self, selector, k=0, kind="mouse"):
        self.drag([self.centre(selector, k)], kind)

    def button(self, text, kind="mouse"):
        self.click("button", self.each("button").index(text), kind)

    def clipped(self):
        """Whatever is wider than its room."""
        too_wide = "e.scrollWidth > e.clientWidth + 1 && e.textContent.slice(0, 60)"
        return [text for text in self.each("html, .fit, .columns > div", too_wide) if text]


class Chromium(Browser):
    def __init__(self, driver, program):
        self.page = driver.chromium.launch(executable_path=program).new_page(has_touch=True)
        self.page.add_init_script(f"({WATCH})()")
        self.protocol, self.requests = self.page.context.new_cdp_session(self.page), []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.evaluate = self.page.evaluate

    def visit(self, url, width):
        self.page.set_viewport_size({"width": width, "height": 740})
        self.page.goto(url)
        assert all(request.startswith(("file:", "data:")) for request in self.requests)

    def back(self):
        self.page.go_back()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def drag(self, path, kind="mouse"):
        if kind == "mouse":
            self.page.mouse.move(*path[0])
            self.page.mouse.down()
            for point in path[1:]:
                self.page.mouse.move(*point)
            self.page.mouse.up()
        elif len(path) == 1:
            self.page.touchscreen.tap(*path[0])
        else:
            events = [("touchStart", path[:1]), *(("touchMove", [p]) for p in path[1:])]
            for event, points in [*events, ("touchEnd", [])]:
                touches = [{"x": x, "y": y} for x, y in points]
                self.protocol.send(
                    "Input.dispatchTouchEvent", {"type": event, "touchPoints": touches}
                )


class Firefox(Browser):
    def __init__(self, program, profile, stack):
        command = [program, "--headless", "--remote-debugging-port", "0", "--profile", profile]
        process = stack.enter_context(
            subprocess.Popen([*command, "about:blank"], stderr=subprocess.PIPE, text=True)
        )
        stack.callback(process.terminate)
        address = next(
            found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line))
        )
        self.socket = stack.enter_context(connect(f"{address}/session", max_size=None, proxy=None))
        self.numbers = count()
        self.send("session.new", capabilities={})
        self.send("script.addPreloadScript", functionDeclaration=WATCH)
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        answer = json.loads(self.socket.recv(60))
        assert answer["type"] == "success", answer
        return answer["result"]

    def visit(self, url, width):
        size = {"width": width, "height": 740}
        self.send("browsingContext.setViewport", context=self.context, viewport=size)
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def back(self):
        self.send("browsingContext.traverseHistory", context=self.context, delta=-1)

    def evaluate(self, expression):
        target = {"context": self.context}
        answer = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return answer["result"]["value"]

    def act(self, **source):
        self.send("input.performActions", context=self.context, actions=[source])

    def press(self, *keys):
        strokes = [{"type": t, "value": KEYS.get(k, k)} for k in keys for t in ("keyDown", "keyUp")]
        self.act(type="key", id="keys", actions=strokes)

    def drag(self, path, kind="mouse"):
        first, *rest = ({"type": "pointerMove", "x": x, "y": y} for x, y in path)
        down, up = ({"type": t, "button": 0} for t in ("pointerDown", "pointerUp"))
        actions = [first, down, *rest, up]
        self.act(type="pointer", id=kind, parameters={"pointerType": kind}, actions=actions)
