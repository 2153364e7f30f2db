"""Reading a poison's or a disease's stat block, as the chapter writes them, into phases."""

import re
import unicodedata

from chevet.core.notation.clock import UNITS, is_forever, parse_span
from chevet.core.notation.dice import parse_amount
from chevet.core.notation.numbers import parse_integer
from chevet.core.notation.text import fold, pick, slug
from chevet.core.refusal import Refusal
from chevet.effects.model.definition import Adjust, Damage, Definition, End, Phase, Save, Show, Step, Trigger

MODES = {"immediat": "immediate", "immediate": "immediate", "diffus": "diffuse", "diffuse": "diffuse"}
KEYS = {
    "force": "force",
    "strength": "force",
    "virulence": "virulence",
    "latence": "latency",
    "latency": "latency",
    "incubation": "incubation",
    "durée": "duration",
    "duration": "duration",
    "effet": "effect",
    "effets": "effect",
    "effect": "effect",
    "effects": "effect",
}
_STATS = {
    "pv": "pv",
    "hp": "pv",
    "points? de vie": "pv",
    "(?:points? de )?(?:degats?|dommages?)": "pv",
    "(?:(?:niveaux?|points?) de )?fatigue": "fatigue",
    "pc": "pc",
    "pm": "pm",
    "(?:en )?robustesse": "robustesse",
    "(?:en )?vitesse": "vitesse",
}
_STAT = "|".join(_STATS)
_AMOUNT = r"[-+]? ?[0-9d(][0-9d+\-x×*() ]*?"
_PERIOD = r"(?: ?(?:/|par |per |chaque |each |every |tous les |toutes les ) ?(?P<period>.+))?"
_EFFECTS = (
    re.compile(rf"(?P<amount>{_AMOUNT}) ?(?P<stat>{_STAT}){_PERIOD}"),
    re.compile(rf"(?P<stat>{_STAT}) ?:? ?(?P<amount>{_AMOUNT}){_PERIOD}"),
)
_DAILY = "1 day"
_AT_ONCE = "0s"
_NO_WAIT = ("", "0", "-", "aucune", "nulle", "immediate", "none")
_GAUGE = "pv|hp|points? de vie|pc|pm|fatigue"
_VERB = re.compile(
    r"(?:(?P<loses>perd|perte de|perte d'|loses?)|(?P<gains>gagne|gains?)|subit|takes?) ?(?=[0-9d(])"
)
_COUNTS = {
    "un": 1,
    "une": 1,
    "one": 1,
    "two": 2,
    "three": 3,
    "sept": 7,
    "neuf": 9,
    "deux": 2,
    "trois": 3,
    "quatre": 4,
    "cinq": 5,
    "six": 6,
    "huit": 8,
    "dix": 10,
    "douze": 12,
}

Mode = dict[str, str]


class _Effects:
    """The items of one `effet(…)`."""

    def __init__(self, text: str) -> None:
        self.once: list[Step] = []
        self.recurring: dict[str, list[Step]] = {}
        self.symptoms: list[str] = []
        self.contagion: list[str] = []
        for item in filter(None, (item.strip(" .") for item in re.split(r"(?<![0-9]),|,(?![0-9])|;", text))):
            self.read(item)

    def read(self, item: str) -> None:
        plain = _in_signs(fold(item))
        match = next(filter(None, (pattern.fullmatch(plain) for pattern in _EFFECTS)), None)
        if match is None:
            # Taking "-1d6 PW par heure" for a symptom would silently make the poison harmless.
            if re.search(
                rf"[0-9]d[0-9]|^[-+] ?[0-9d]|\b(?:{_STAT})\b.*[0-9]|[0-9].*\b(?:{_STAT})\b|\b(?:{_GAUGE})\b",
                plain,
            ):
                raise Refusal("block-effect", word=item)
            (self.contagion if plain.startswith("contagi") else self.symptoms).append(item)
            return
        stat = next(name for pattern, name in _STATS.items() if re.fullmatch(pattern, match["stat"]))
        sign = match["amount"][0]
        amount = parse_amount(match["amount"].lstrip("+- ")).text
        if stat == "pv" and sign == "+":
            raise Refusal("block-effect", word=item)
        gains = sign == "+" or (sign != "-" and stat == "fatigue")
        step = Damage(amount) if stat == "pv" else Adjust(stat, amount if gains else f"-({amount})")
        if period := match["period"]:
            self.recurring.setdefault(_period(period, self.recurring), []).append(step)
        else:
            self.once.append(step)


def _in_signs(item: str) -> str:
    """« perd un PV par heure » is `-1 pv par heure`."""
    item = re.sub(rf"\b({'|'.join(_COUNTS)}) (?=(?:{_STAT})\b)", lambda match: f"{_COUNTS[match[1]]} ", item)
    if not (match := _VERB.match(item)):
        return item
    # The book's « perd 4 niveaux de Fatigue » is a gain, so a loss of Fatigue could mean either.
    if match["loses"] and "fatigue" in item:
        return item
    return ("-" if match["loses"] else "+" if match["gains"] else "") + item[match.end() :]


def _in_figures(duration: str) -> str:
    """« heure » is 1 hour, and « deux jours » is 2 days."""
    count, _, unit = fold(duration).rpartition(" ")
    return f"{_COUNTS.get(count, 1)} {unit}" if unit in UNITS and count in ("", *_COUNTS) else duration


def _period(text: str, known: dict[str, list[Step]]) -> str:
    """Two spellings of one rhythm are one rhythm."""
    text = _in_figures(text.removesuffix(" de combat"))
    span = parse_span(text)
    if span.amount.lowest <= 0:
        raise Refusal("zero-period")
    return next((other for other in known if parse_span(other) == span), text)


def _split(text: str) -> tuple[str, dict[str, Mode]]:
    """The title, and each mode's keys. A disease's keys have no mode."""
    title, mode, position = "", "", 0
    modes: dict[str, Mode] = {}
    while match := re.compile(r"[\s,;.]*([^:(]*)([:(])").match(text, position):
        word, position = match[1].strip(), match.end()
        if match[2] == ":":
            if name := MODES.get(slug(word).removeprefix("mode-")):
                mode = name
            elif modes or mode or title:
                pick(word, [("Immédiat", None), ("Diffus", None)], "block-key")
            else:
                title = word
            continue
        key, depth, start = pick(word, KEYS.items(), "block-key"), 1, position
        while depth:
            if position == len(text):
                raise Refusal("block-parenthesis", word=word)
            depth += {"(": 1, ")": -1}.get(text[position], 0)
            position += 1
        if key in modes.setdefault(mode, {}):
            raise Refusal("given-twice", name=word)
        modes[mode][key] = text[start : position - 1].strip()
    if rest := text[position:].strip(" ,;."):
        raise Refusal("block-rest", word=rest, problem=Refusal("block-form"))
    if not modes:
        raise Refusal("block-form")
    return title, modes


def _take(mode: Mode, word: str, *keys: str) -> str:
    for key in keys:
        if key in mode:
            return mode.pop(key)
    raise Refusal("block-missing", word=word)


def _immediate(mode: Mode) -> Trigger:
    force, effects = parse_integer(_take(mode, "force", "force")), _Effects(_take(mode, "effet", "effect"))
    if mode or effects.recurring:
        raise Refusal("block-immediate")
    words = ", ".join(effects.symptoms + effects.contagion)
    return Trigger(
        (Save(force, failure=(*effects.once, *([Show(words)] if words else [])), takes_hold=True),), "start"
    )


def read_stat_block(id: str, text: str) -> Definition:
    title, modes = _split(" ".join(unicodedata.normalize("NFC", text).split()))
    if "" in modes and len(modes) > 1:
        raise Refusal("block-mode")
    diffuse = modes.get("diffuse", modes.get(""))
    is_disease = diffuse is not None and not diffuse.keys().isdisjoint({"virulence", "incubation"})
    if ("" in modes and not is_disease) or (is_disease and "immediate" in modes):
        raise Refusal("block-mode")
    opening = (_immediate(modes["immediate"]),) if "immediate" in modes else ()
    if diffuse is None:
        return Definition(
            slug(id),
            "poison",
            title or id,
            (Phase(duration=_AT_ONCE, latent=True, triggers=opening),),
            first_save=False,
        )
    force = parse_integer(_take(diffuse, "virulence" if is_disease else "force", "force", "virulence"))
    effects = _Effects(_take(diffuse, "effet", "effect"))
    first_save = Trigger((Save(success=(End(),), takes_hold=True),), "end")
    wait = diffuse.get("latency", diffuse.get("incubation", ""))
    latent = Phase(
        duration=_AT_ONCE if fold(wait) in _NO_WAIT else _in_figures(wait),
        latent=True,
        triggers=(*opening, first_save),
    )
    triggers = [
        Trigger((Save(success=(End(),)),), every=every)
        for every in ([_DAILY] if is_disease else effects.recurring)
    ]
    triggers += [Trigger(tuple(effects.once), "start")] if effects.once else []
    triggers += [Trigger(tuple(steps), every=every) for every, steps in effects.recurring.items()]
    # With nothing that goes on, a poison of no stated duration would stay on the sheet for ever.
    goes_on = is_disease or effects.recurring or effects.symptoms
    duration = diffuse.get("duration", "ever" if goes_on else _AT_ONCE)
    acting = Phase(duration=None if is_forever(duration) else _in_figures(duration), triggers=tuple(triggers))
    for phase in (latent, acting):
        parse_span(_AT_ONCE if phase.duration is None else phase.duration)
    return Definition(
        slug(id),
        "disease" if is_disease else "poison",
        title or id,
        (latent, acting),
        force,
        first_save=False,
        symptoms=", ".join(effects.symptoms),
        contagion=", ".join(effects.contagion),
    )
