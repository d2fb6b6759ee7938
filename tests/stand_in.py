"""A stand-in for both puzzle sites, on loopback. It keeps state and can misbehave on request.

To try the command by hand against it: `python tests/stand_in.py` prints the variables to set.
"""

import html
import json
import re
import socket
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

from stand_in_quests import QUEST_TOKEN, ROUTES, Quests

TOKEN = "5eed" * 24
OTHER_TOKEN = "beef" * 24
VIEW_KEY = "0ddba11c"
INPUTS = {TOKEN: "10\n20\n30\n", OTHER_TOKEN: "7\n8\n"}
ANSWERS = {TOKEN: {1: "60", 2: "6000"}, OTHER_TOKEN: {1: "15", 2: "56"}}
PART_ONE = """<h2>--- Day {day}: {title} ---</h2>
<p>The lighthouse keeps a <em>list of lamps</em>. For example:</p>
<pre><code>2
3
4
</code></pre>
<ul><li>Each line is a lamp.</li><li>No lamp is dark.</li></ul>
<p>In this example, the lamps add up to <code><em>9</em></code>.</p>
<p><em>What is the sum of your lamps?</em></p>"""
PART_TWO = """<h2 id="part2">--- Part Two ---</h2>
<p>Lamps multiply. In the example above, the product is <code><em>24</em></code>.</p>
<p><em>What is the product of your lamps?</em></p>"""
ANSWER_FIELD = '<input type="text" name="answer" autocomplete="off"/>'
CLOSING_FIELD = '<input type="hidden" name="answer" value="0"/>'
LOG_IN = '<header><a href="/auth/login">[Log In]</a></header>'


@dataclass
class Request:
    method: str
    path: str
    headers: dict
    form: dict
    time: float
    body: str


@dataclass
class Site:
    url: str = ""
    title: str = "Lamp List"
    articles: tuple = (PART_ONE, PART_TWO)
    inputs: dict = field(default_factory=lambda: dict(INPUTS))
    answers: dict = field(default_factory=lambda: {t: dict(a) for t, a in ANSWERS.items()})
    stars: dict = field(default_factory=dict)  # by token, year and day
    penalty: str = ""  # as in "one minute"
    may_finish: bool = True
    last_day_has_part_two: bool = False
    missing_stars: int = 0  # as the last day's page shows them
    board: dict | None = None
    faults: dict = field(default_factory=dict)  # by the end of a path; each is used once
    requests: list = field(default_factory=list)
    quests: Quests = field(default_factory=Quests)

    @property
    def posts(self):
        return [(r.form["level"], r.form["answer"]) for r in self.requests if "level" in r.form]

    def asked(self, ending):
        return [request for request in self.requests if request.path.endswith(ending)]

    def solve(self, year, day, stars, token=TOKEN):
        self.stars[token, year, day] = stars

    def start(self, tls=None):
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.site = self
        if tls:
            self.server.socket = tls.wrap_socket(self.server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def stop(self):
        self.server.shutdown()
        self.server.server_close()

    def reply(self, request):
        if ROUTES.fullmatch(request.path):
            return self.quests.reply(request)
        token = request.headers.get("Cookie", "").removeprefix("session=")
        known = token in self.inputs
        if request.path == "/settings":
            user = 7 if token == OTHER_TOKEN else 4242
            return (200, f"<code>ownerproof-{user}-1-abc</code>") if known else (302, "")
        if "/leaderboard/" in request.path:
            known = known or request.path.endswith(f".json?view_key={VIEW_KEY}")
            return (200, json.dumps(self.board)) if known and self.board else (302, "")
        match = re.fullmatch(r"/(\d+)/day/(\d+)(/input|/answer)?", request.path)
        if match is None:
            return 404, "Not found"
        year, day = int(match[1]), int(match[2])
        if match[3] == "/input":
            denied = "Puzzle inputs differ by user.  Please log in to get your puzzle input.\n"
            return (200, self.inputs[token]) if known else (400, denied)
        if match[3] is None:
            return 200, self.page(year, day, token)
        return 200, article(self.verdict(token, year, day, request.form)) if known else LOG_IN

    def closes(self, year, day):
        return is_last(year, day) and not self.last_day_has_part_two

    def page(self, year, day, token=None):
        stars = self.stars.get((token, year, day), 0)
        body = "" if token in self.inputs else LOG_IN
        for part, text in enumerate(self.articles[: stars + 1], 1):
            text = text.replace("{day}", str(day)).replace("{title}", html.escape(self.title))
            body += f'<article class="day-desc">{text}</article>'
            if part <= stars and not (part == 2 and self.closes(year, day)):
                body += f"<p>Your puzzle answer was <code>{self.answers[token][part]}</code>.</p>"
        if stars == 1 and is_last(year, day) and self.missing_stars:
            body += "<p>You don't have enough stars to light the lamp, though. "
            body += f'You need <span class="star">{self.missing_stars}</span> more.</p>'
        elif stars < 2 and token in self.inputs:
            field = CLOSING_FIELD if stars == 1 and self.closes(year, day) else ANSWER_FIELD
            body += f'<form method="post" action="{day}/answer">{field}</form>'
        if stars == 2:
            body += "<p>Both parts of this puzzle are complete!</p>"
        title = f"<title>Day {day} - Advent of Code {year}</title>"
        return f"<!DOCTYPE html><html><head>{title}</head><body><main>{body}</main></body></html>"

    def verdict(self, token, year, day, form):
        level, answer = int(form["level"]), form["answer"]
        finishing = level == 2 and self.closes(year, day)
        if level != self.stars.get((token, year, day), 0) + 1 or (
            finishing and not self.may_finish
        ):
            return "You don't seem to be solving the right level."
        right = "0" if finishing else self.answers[token][level]
        if answer == right:
            self.stars[token, year, day] = level
            if finishing:
                return f"You've finished every puzzle in Advent of Code {year}!"
            return "That's the right answer!"
        text = "That's not the right answer"
        if any(answer == answers[level] for answers in self.answers.values()):
            text += ". Curiously, it's the right answer for someone else"
        elif answer.isdigit() and right.isdigit():
            text += f"; your answer is too {'high' if int(answer) > int(right) else 'low'}"
        return text + (f".  Please wait {self.penalty}\nbefore trying again." * bool(self.penalty))


def is_last(year, day):
    return day == (25 if year < 2025 else 12)


def article(text):
    return f"<html><body><main><article><p>{text}</p></article></main></body></html>"


class Handler(BaseHTTPRequestHandler):
    def serve(self):
        site = self.server.site
        length = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(length).decode()
        if len(body) < length:
            return  # the client died while sending, and a server acts on whole requests only
        form = {name: values[0] for name, values in parse_qs(body).items()}
        request = Request(self.command, self.path, dict(self.headers), form, time.monotonic(), body)
        site.requests.append(request)
        ending = next((each for each in site.faults if self.path.endswith(each)), None)
        fault = site.faults.pop(ending, None)
        if callable(fault):
            fault = fault()
        if fault == "hang":
            self.rfile.read(1)  # until the client gives up
            return
        if fault == "drop":
            return
        status, text = fault if isinstance(fault, tuple) else site.reply(request)
        if fault == "judge, then drop":
            self.connection.shutdown(socket.SHUT_RDWR)
            return
        data = text.encode()
        self.send_response(status)
        if status == 302:
            self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", str(len(data) + 100 * (fault == "cut short")))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = serve

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    url = Site(penalty="one minute", quests=Quests(penalty=60)).start().url
    print(f"export AOC_URL={url} AOC_SESSION={TOKEN} EC_SESSION={QUEST_TOKEN}", flush=True)
    threading.Event().wait()
