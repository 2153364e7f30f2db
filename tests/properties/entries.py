"""Random homebrew, drawn from the whole format."""

import random

from chevet import Refusal
from chevet.open_campaign import OpenCampaign

HAZARDS, CONDITIONS, TOXINS = ("h1", "h2"), ("c1", "c2"), ("t1",)
IDS = (*HAZARDS, *CONDITIONS, *TOXINS)
PARTIES = {
    "brigandyne": ("add A pv=5/7 END=40 armour=1 sf=4", "add B pv=6 END=60"),
    "guerre-astrale": (
        "add A pv=5/7 robustesse=3 health=1d2 move=9 sleep=8h pc=3",
        "add B pv=6 robustesse=6 health=2 move=6 fatigue=8",
    ),
}
_WORDS = {
    "brigandyne": {
        "condition": ("affaibli", "essouffle", "endormi"),
        "stat": ("VOL", "MOU", "Or"),
        "adjustable": ("sf", "END", "armour"),
        "number": ("END", "VOL", "armour"),
        "type": ("feu", "normal", "temporaire", "psychique"),
        "difficulty": (-20, 10, "-10 x ticks", "-5 x Folie"),
    },
    "guerre-astrale": {
        "condition": ("extenue",),
        "stat": ("vitesse", "Folie"),
        "adjustable": ("fatigue", "pc", "robustesse"),
        "number": ("robustesse", "temperature"),
        "type": ("feu", "physique"),
        "difficulty": (10, 16, "10 + 2 x ticks", "10 + Folie + fatigue / 3"),
    },
}
_SPANS = ("3h", "5h", "8h", "1 day", "1d2 x 4h")
_AMOUNTS = (1, 1, 2, "1d2", "1 + ticks / 2", "Folie", "pv / 3", "2 - Or")


class Writer:
    """With `reckless`, it also writes what can only fail in play."""

    def __init__(self, game, chance, reckless):
        self.game, self.chance, self.words, self.pick = game, chance, _WORDS[game], chance.choice
        self.amounts = _AMOUNTS + ("2 / Folie", "600000 x ticks") * reckless

    def some(self, odds, **makers):
        return {key.replace("_", "-"): make() for key, make in makers.items() if self.chance.random() < odds}

    def word(self, pool, *others):
        return self.pick((*self.words[pool], *others))

    def span(self):
        return self.pick(_SPANS)

    def steps(self, moves, depth=0):
        return [self.step(moves, depth) for _ in range(self.pick((1, 1, 2)))]

    def step(self, moves, depth):
        def inner():
            return self.steps(moves, depth + 1)

        flat = ["damage"] * 4 + ["heal", "adjust", "adjust", "apply", "apply", "remove", "show", *moves]
        do = self.pick(flat + (["save"] * 6 + ["roll", "roll", "count"] if depth < 2 else ["die", "reset"]))
        match do:
            case "save":
                keys = {"failure": inner(), "difficulty": self.word("difficulty")}
                keys |= self.some(0.3, success=inner, stat=lambda: self.word("stat"))
            case "damage":
                keys = {"amount": self.pick(self.amounts)}
                keys |= self.some(0.3, type=lambda: self.word("type"), armour=lambda: True)
            case "heal":
                keys = {"amount": self.pick(self.amounts)}
            case "adjust":
                stat = self.word("adjustable", "Folie", "Folie", "Folie", "Or", "pv-max")
                keys = {
                    "stat": stat,
                    "amount": -1 if stat == "pv-max" else self.pick((1, 2, -1, "1 - ticks")),
                }
            case "apply":
                keys = {"id": self.word("condition", *IDS)} | (
                    {"for": self.span()} if self.pick((0, 1)) else {}
                )
            case "remove":
                keys = {"id": self.word("condition", *IDS)}
            case "roll":
                rows = [{"from": 1, "steps": inner()}, {"from": 3, "to": 4, "steps": inner()}]
                keys = {"dice": self.pick(("1d4", "1d2 + Folie")), "rows": rows}
            case "count":
                keys = {"needed": 2, "then": inner()}
            case "go":
                keys = {"to": "first"}
            case "show":
                keys = {"symptoms": "toux"}
            case _:
                keys = {}
        return {"do": do, **keys}

    def trigger(self, moves):
        when = self.pick(("every",) * 5 + ("at", "start", "end", "hurt", "action"))
        timing = {
            "every": {"every": self.span()},
            "at": {"at": self.pick(("06:00", "12:00"))},
            "action": {"when": "action", "label": "Lutter", "delay": "7h"},
        }
        return timing.get(when, {"when": when}) | {"steps": self.steps(moves)}

    def holds(self):
        def bonuses():
            return [{"to": self.word("number", "tests", "pv-max", "Or"), "amount": self.pick((-3, 2))}]

        held = self.some(
            0.25,
            bonuses=bonuses,
            conditions=lambda: [self.word("condition", *CONDITIONS)],
            restless=lambda: True,
        )
        held |= self.some(
            0.1,
            resistant=lambda: [self.word("type")],
            immune=lambda: [self.word("type")],
            spared=lambda: [self.pick(IDS)],
        )
        return held | self.some(0.15 * (self.game == "brigandyne"), edges=lambda: [{"edge": -1}])

    def phase(self, *moves):
        return self.holds() | {"triggers": [self.trigger(moves) for _ in range(self.pick((1, 1, 2)))]}

    def condition(self):
        own = self.some(0.3, duration=self.span, out=lambda: True)
        own |= self.some(0.1, replaces=lambda: [self.word("condition")], laid_up=lambda: True)
        return {"kind": "condition", **self.phase("end"), **own}

    def peril(self, kind):
        phases = [
            self.phase("end", "go")
            | self.some(0.6, duration=self.span)
            | self.some(0.12, latent=lambda: True, then=lambda: "first", absorbs=lambda: 2)
            for _ in range(self.pick((1, 2)))
        ]
        phases[0]["id"] = "first"
        own = self.some(0.2, aftermath=lambda: self.steps(()))
        return {"kind": kind, "phases": phases, **own}

    def entries(self):
        entries = {id: self.peril("hazard") for id in HAZARDS} | {id: self.condition() for id in CONDITIONS}
        entries |= {id: self.peril(self.pick(("poison", "disease"))) for id in TOXINS}
        return {id: entry | {"name": f"Nom {id[::-1]}"} for id, entry in entries.items()}

    def levels(self):
        return [{"from": 2, **self.holds()}, {"from": 1, "to": 2, **self.holds()}]

    def line(self):
        who, pick = self.pick(("A", "A", "all")), self.pick
        return pick(
            (
                *[f"apply {who} {pick((*HAZARDS, *CONDITIONS))}{pick(('', '', ' for=9h'))}"] * 4,
                f"apply {who} {pick(HAZARDS)} secret",
                f"apply {who} t1 save=no",
                f"effect {who} Voile conditions={pick(CONDITIONS)} for=11h",
                f"set {who} Folie={pick((1, 2, 3))}",
                "stock party Citrons=1",
                f"later in 4h damage {who} 1",
                f"later in 7h remove {who} {pick(IDS)}",
                f"later in 6h apply {who} {pick(IDS)}",
                f'every in 10h roll 1d2 1="apply {who} {pick(IDS)}"',
            )
        )


def table(game, seed, *, reckless=False):
    """A campaign with random homebrew, some of it running; its writer; and all that was played."""
    writer, campaign = Writer(game, random.Random(seed), reckless), OpenCampaign.create(game, seed=seed)
    played = []

    def do(order):
        try:
            campaign.do(order)
        except Refusal as refusal:
            return refusal
        played.append(order)
        return None

    secret = writer.pick((False, False, True))
    folie = {"verb": "field", "name": "Folie", "kind": "gauge", "default": "0/3", "secret": secret}
    for order in (folie, "field Or number", *PARTIES[game]):
        assert not do(order)
    while refusal := do({"verb": "brew", "entries": writer.entries()}):
        assert refusal.params["problem"].code in ("entries-loop", "timeless-loop"), refusal.params
    do(folie | {"levels": writer.levels()})
    assert not do("supply Citrons lack=h2")
    for _ in range(writer.pick((2, 3, 4))):
        do(writer.line())
    return campaign, writer, played
