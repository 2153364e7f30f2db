"""Any input at all gives a value or a Refusal that reads in both languages, never another exception."""

import contextlib

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from properties.tables import attempt, explain, seat, words_of

from chevet import Refusal
from chevet.core.model.state import Table
from chevet.core.notation.clock import LONGEST, parse_span
from chevet.core.notation.dice import parse_amount
from chevet.effects.play.checking import read_definition
from chevet.games import MODULES, load_game
from chevet.language.completion import complete
from chevet.language.parser import spoken_verbs
from chevet.language.scene import read_scene
from chevet.views.reference import describe_definition
from chevet.views.story import tell
from chevet.views.viewer import GM
from chevet.wording.words import LANGUAGES, Words

every_game = pytest.mark.parametrize("game", MODULES)
WORDS = {id: words_of(id) for id in MODULES}
_PLAIN = [
    "A",
    "B",
    "all",
    "",
    "1",
    "1d4",
    "1h",
    "0s",
    "2 turns",
    "feu",
    "start",
    "end",
    "arsenic",
    "pavot-gris",
]
_SCALARS = (
    st.sampled_from(_PLAIN)
    | st.sampled_from([None, True, 0, 1, -1, 5, 10**30, 2.5, float("inf"), float("nan")])
    | st.text(max_size=3)
)
JSON = st.recursive(
    _SCALARS,
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["pv", "amount", "type", "verb", "x"]), inner, max_size=2)
    ),
    max_leaves=4,
)


def pieces(*words, most=10):
    return st.lists(st.sampled_from(words) | st.text(max_size=1), max_size=most).map("".join)


@contextlib.contextmanager
def refusing_cleanly(game=None):
    try:
        yield
    except Refusal as refusal:
        explain(refusal, game)


def do_and_tell(campaign, order):
    if done := attempt(campaign, order):
        for language in LANGUAGES:
            assert all(line.text for line in tell(done.events, Words(language, campaign.game), GM))
    return done


@every_game
@settings(max_examples=40)
@given(data=st.data())
def test_any_line(game, data):
    campaign = seat(game, 1)
    verbs = st.sampled_from(
        [word for verb in spoken_verbs(campaign.game) for word in (verb.name, verb.french)]
    )
    for verb, who, rest in data.draw(
        st.lists(st.tuples(verbs, st.sampled_from(["A", "all", ""]), WORDS[game]), min_size=5, max_size=5)
    ):
        line = f"{verb} {who} {rest}"
        assert 0 <= complete(campaign.game, campaign.world(), line)[0] <= len(line)
        do_and_tell(campaign, line)
        do_and_tell(campaign, rest)


@every_game
@settings(max_examples=200)
@given(data=st.data())
def test_any_typed_command(game, data):
    campaign = seat(game, 1)
    verb = data.draw(st.sampled_from(campaign.game.verbs))
    fields = msgspec.structs.fields(verb.command)
    values = {f.encode_name: st.just("A") | JSON if f.name == "who" else _SCALARS | JSON for f in fields}
    required = {f.encode_name: values.pop(f.encode_name) for f in fields if f.required}
    do_and_tell(campaign, {"verb": verb.name} | data.draw(st.fixed_dictionaries(required, optional=values)))


@given(pieces(*"0123456789dD+-−x×*(), ", "1d6", "1000"))
def test_any_amount(text):
    with refusing_cleanly():
        amount = parse_amount(text)
        assert amount.lowest <= amount.highest
        assert parse_amount(amount.text) == amount


@given(st.from_regex(r"-?[0-9]{1,2}(d[0-9]{1,2})?", fullmatch=True))
def test_a_plain_amount_reads_as_it_does_among_spaces(text):
    with refusing_cleanly():
        assert parse_amount(text) == parse_amount(f" {text} ")


@given(st.from_regex(r"[1-9]d[1-9][0-9]? ?(s|t|min|h|jours|sem)", fullmatch=True))
def test_a_plain_rolled_duration_reads_as_it_does_in_capitals(text):
    assert parse_span(text) == parse_span(text.upper())


@given(pieces(*"0123456789dhjs,.- ", "min", "tours", "1d4", "ans", "un ", most=6))
def test_any_duration(text):
    with refusing_cleanly():
        span = parse_span(text)
        assert 0 <= span.amount.highest * span.unit <= LONGEST


@given(
    pieces(
        "game ", "brigandyne", " seed=", "1", "\n", "\r", "#", '"', "define p ", "Diffus:", "force(", "\ufeff"
    )
)
def test_any_scene(text):
    with refusing_cleanly():
        numbers = [number for number, _ in read_scene(text).lines]
        assert numbers == sorted(set(numbers))


_TIMES = pieces("1", "0", "1d4", " ", "h", " tours", " jours", "deux", "aucune", most=3) | st.just("1h")
_EFFECTS = pieces(
    "-1", "+2", "-1d6", " PV", " fatigue", " PC", " par heure", " par ", ", ", "pâleur", "(", most=5
)
_HEADINGS = st.sampled_from(
    ["Diffus: force(14)", "Immédiat: force(9)", "Mal : Virulence(30)", "force(x)", ""]
)


@settings(max_examples=150)
@given(_HEADINGS, _EFFECTS, st.dictionaries(st.sampled_from(["latence", "incubation", "durée"]), _TIMES))
def test_any_stat_block_is_refused_or_runs(heading, effects, times):
    campaign = seat("guerre-astrale", 1)
    block = ", ".join([heading, f"effet({effects})", *(f"{key}({time})" for key, time in times.items())])
    if do_and_tell(campaign, f"define p {block}"):
        assert do_and_tell(campaign, "apply B p")
        assert do_and_tell(campaign, "advance 3h")


def _tables(required, **optional):
    return st.fixed_dictionaries(required, optional=optional)


_SPANS = st.sampled_from(["1h", "1d4 turns", "1d2-1 min", "20min"])
_STEPS = st.recursive(
    st.sampled_from(
        [
            {"do": "end"},
            {"do": "reset"},
            {"do": "go", "to": "a"},
            {"do": "damage", "amount": "1d4"},
            {"do": "damage", "amount": 2, "type": "feu"},
            {"do": "show", "symptoms": "toux"},
        ]
    ).map(lambda step: [step]),
    lambda steps: st.lists(
        _tables({"do": st.just("save")}, success=steps, failure=steps)
        | _tables({"do": st.just("count"), "needed": st.integers(1, 2), "then": steps}),
        min_size=1,
        max_size=2,
    ),
    max_leaves=3,
)
_TIMINGS = st.sampled_from(
    [
        {"when": "start"},
        {"when": "end"},
        {"when": "action", "label": "Agir"},
        {"every": "10min"},
        {"at": "09:00"},
    ]
)
_TRIGGERS = st.lists(st.builds(lambda timing, steps: timing | {"steps": steps}, _TIMINGS, _STEPS), max_size=2)
_PHASE = _tables(
    {"triggers": _TRIGGERS}, duration=_SPANS, latent=st.booleans(), then=st.sampled_from(["a", "end"])
)
_KEYS = st.sampled_from(["kind", "name", "phases", "virulence", "aftermath", "aliases", "x"])


@every_game
@settings(max_examples=60)
@given(
    first=_PHASE,
    more=st.lists(_PHASE, max_size=2),
    flaw=st.just({}) | st.dictionaries(_KEYS, JSON, max_size=1),
)
def test_any_definition_is_refused_or_runs_and_is_described(game, first, more, flaw):
    rules, raw = (
        load_game(game),
        {"kind": "poison", "virulence": 12, "phases": [first | {"id": "a"}, *more]} | flaw,
    )
    with refusing_cleanly(rules):
        definition = read_definition("p", raw, rules, Table())
        for language in LANGUAGES:
            assert describe_definition(rules, definition, Words(language, rules))
        campaign = seat(game, 1)
        assert do_and_tell(campaign, {"verb": "brew", "entries": {"p": raw}})
        for line in ("apply B p save=no", "action B p", "advance 70min", "coming", "remove B p"):
            do_and_tell(campaign, line)
