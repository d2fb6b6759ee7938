"""The Everybody Codes half of the stand-in: its API at the root, and its assets under /assets."""

import json
import re
import time
from dataclasses import dataclass, field

from cryptography.hazmat.primitives import padding
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

QUEST_TOKEN = "eyJhbGciOiJIUzI1NiJ9.eyJpZCI6MTd9.c3RhbmQtaW4_c2lnbmF0dXJl-b25l"
OTHER_QUEST_TOKEN = "eyJhbGciOiJIUzI1NiJ9.eyJpZCI6OTl9.c3RhbmQtaW4_c2lnbmF0dXJl-dHdv"
SEEDS = {QUEST_TOKEN: 42, OTHER_QUEST_TOKEN: 7}
NOTES = {42: ("10\n20\n30", "4\n5\n60", "ash\nelm\noak"), 7: ("7\n8", "9\n9", "fir\nyew")}
ANSWERS = {42: ("60", "1200", "oak elm ash"), 7: ("15", "81", "yew fir")}
APP = "<!doctype html><html><head><title>Everybody Codes</title></head><body></body></html>"
ROUTES = re.compile(r"/user/me|/event/.*|/assets/.*")


def part_text(heading, story, note, explanation, question):
    return f"""<svg viewBox="0 0 9 9"><style>.a {{ fill: red }}</style><text>rune</text></svg>
<h2>{heading}</h2>
<div class="p">{story}</div>
<div class="example">
    <b>Example based on the following notes:</b>
    <pre class="note">
{note}
</pre>
    <div class="p">{explanation}</div>
</div>
<div class="p"><b>{question}</b></div>""".replace("\n", "\r\n")


TEXTS = (
    part_text(
        "Part I",
        "The ferry keeps a <b>list of bells</b>.",
        "2\n3\n4",
        "These add up to <pre> <b>9</b> </pre>.",
        "What is the sum of your bells?",
    ),
    part_text(
        "Part II",
        "At dusk, bells multiply.",
        "2\n5\n7",
        "Together they ring <b>70 times</b>.",
        "What is the product of your bells?",
    ),
    part_text(
        "Part III",
        "The ferry sails home past the same trees.",
        "bay\nfig",
        "It passes <pre> <b>fig bay</b> </pre>.",
        "In what order does it pass your trees?",
    ),
)


def key_of(event, quest, part):
    return f"k{part}~{event}/{quest}!".ljust(32, "z")


def encrypt(data, key):
    padder = padding.PKCS7(128).padder()
    encryptor = Cipher(algorithms.AES(key.encode()), modes.CBC(key[:16].encode())).encryptor()
    padded = padder.update(data.encode() if isinstance(data, str) else data) + padder.finalize()
    return (encryptor.update(padded) + encryptor.finalize()).hex()


@dataclass
class Quests:
    title: str = "The Ferry Bells"
    texts: tuple = TEXTS
    seeds: dict = field(default_factory=lambda: dict(SEEDS))  # by token
    notes: dict = field(default_factory=lambda: dict(NOTES))  # by seed
    answers: dict = field(default_factory=lambda: dict(ANSWERS))  # by seed
    stars: dict = field(default_factory=dict)  # by seed, event and quest
    out: dict = field(default_factory=lambda: {2024: 20, 2025: 20, 1: 3, 2: 3})  # quests, by event
    penalty: float = 0  # seconds
    locked_until: dict = field(default_factory=dict)  # by seed
    old_api: bool = False  # seed 0 for a dead token, nulls, numbers as strings, other statuses
    posts: list = field(default_factory=list)

    def solve(self, event, quest, stars, token=QUEST_TOKEN):
        self.stars[self.seeds[token], event, quest] = stars

    def reply(self, request):
        status, body = self.route(request)
        return status, body if isinstance(body, str) else json.dumps(body)

    def route(self, request):
        seed = self.seeds.get(request.headers.get("Cookie", "").removeprefix("everybody-codes="))
        number = "([1-9][0-9]*)"
        if request.path == "/user/me":
            signed_out = {"id": None, "seed": 0} if self.old_api else {"id": None}
            return 200, {"id": 1000 + seed, "name": "ferry", "seed": seed} if seed else signed_out
        if found := re.fullmatch(f"/event/{number}/quest/{number}", request.path):
            return self.state(seed, *map(int, found.groups()))
        if found := re.fullmatch(
            f"/event/{number}/quest/{number}/part/([123])/answer", request.path
        ):
            return self.judge(seed, *map(int, found.groups()), json.loads(request.body)["answer"])
        pattern = f"/assets/{number}/{number}/(?:description|input/{number}).json"
        if found := re.fullmatch(pattern, request.path):
            return 200, self.asset(int(found[1]), int(found[2]), found[3] and int(found[3]))
        return (200, APP) if request.path.startswith("/assets") else (404, "")

    def is_out(self, event, quest):
        return quest <= self.out.get(event, 0)

    def asset(self, event, quest, seed):
        texts = self.notes.get(seed) if seed else self.texts
        if not texts or not self.is_out(event, quest):
            return APP
        asset = {str(n): encrypt(text, key_of(event, quest, n)) for n, text in enumerate(texts, 1)}
        return asset if seed else asset | {"title": encrypt(self.title, key_of(event, quest, 1))}

    def penalty_left(self, seed):
        return max(0, round(1000 * (self.locked_until.get(seed, 0) - time.monotonic())))

    def state(self, seed, event, quest):
        if not self.is_out(event, quest):
            return (422, {"message": "not yet"}) if self.old_api else (404, "")
        stars = self.stars.get((seed, event, quest), 0)
        names = [f"{name}{part}" for name in ("key", "answer") for part in (1, 2, 3)]
        state = dict.fromkeys(names) if self.old_api else {}
        state |= {f"key{n}": key_of(event, quest, n) for n in (1, 2, 3) if n <= stars + 1}
        state |= {f"answer{n}": self.answers[seed][n - 1] for n in range(1, stars + 1)}
        if left := self.penalty_left(seed):
            write = str if self.old_api else int
            state |= {"penaltyLeftMs": write(left), "penaltyUntil": write(time.time() * 1e3 + left)}
        return 200, state

    def judge(self, seed, event, quest, part, answer):
        self.posts.append((part, answer))
        stars = self.stars.get((seed, event, quest), 0)
        if seed is None:
            return 418, "I'm a teapot"
        if not self.is_out(event, quest):
            return 425, ""
        if part != stars + 1:
            return (409, {"message": "done"}) if part <= stars else (412, APP)
        if self.penalty_left(seed):
            return 423, ""
        answer, right = str(answer), self.answers[seed][part - 1]
        if answer == right:
            self.stars[seed, event, quest] = part
            return 200, {"correct": True, "lengthCorrect": True, "firstCorrect": False}
        self.locked_until[seed] = time.monotonic() + self.penalty
        return 200, {
            "correct": False,
            "lengthCorrect": len(answer) == len(right),
            "firstCorrect": answer[:1] == right[:1],
            "penaltyLeftMs": round(1000 * self.penalty),
        }
