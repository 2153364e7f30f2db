from contextlib import closing

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from chevet.cli.output.terminal import Terminal
from chevet.cli.subcommands.prompt import LineCompleter, past_lines, typed_lines
from chevet.cli.subcommands.prompt_words import PROMPT_WORDS, meaning_of
from chevet.games import MODULES, load_game
from chevet.language.parser import parse, spoken_verbs
from chevet.open_campaign import OpenCampaign
from chevet.views.help import verbs_help
from chevet.wording.words import LANGUAGES, Words


def state(chevet, campaign):
    return chevet("show", campaign, "--json").json


def test_piped_lines_go_on_after_a_refusal_and_stop_at_quit(chevet, campaign):
    lines = "\ufeffdamage Aubin 1\r\n\n# note\nshwo\ndamage Aubin 2\nshow\nquit\ndamage Aubin 4\n"
    ran = chevet("play", campaign, stdin=lines, status=2)
    assert "“show”" in ran.err and "11/14 PV" in ran.out
    assert state(chevet, campaign)["characters"]["Aubin"]["pv"] == 11


def test_a_bare_number_or_word_answers_the_pending_roll(chevet, campaign):
    lines = "set Aubin rolls=manual\napply Aubin verdasse save=no\nadvance 3days\n41\nfailure\nauto\n"
    out = chevet("play", campaign, stdin=lines).out
    assert out.count("needing 40 or less (40%)") == 3 and "d100 (41)" in out
    assert (state(chevet, campaign)["elapsed"], state(chevet, campaign)["question"]) == (3 * 86400, None)
    assert "No roll is waiting" in chevet("play", campaign, stdin="12", status=2).err


def test_the_dice_are_numbered_as_correct_counts_them(chevet, campaign):
    out = chevet("play", campaign, stdin="dice 5 6\ndamage Aubin,Berthe 1d6\ncorrect 1 die=2\n").out
    dice = [
        (line.split()[0], line.split()[-1]) for line in out.splitlines() if "1d6 →" in line and "—" in line
    ]
    assert dice == [("1.", "5"), ("2.", "6"), ("1.", "5"), ("2.", "1")]
    assert state(chevet, campaign)["characters"]["Berthe"]["pv"] == 11
    assert out.count("To change a die") == 1


def test_many_dice_are_cut_short_until_asked_for(chevet, campaign):
    out = chevet("play", campaign, stdin="add N pv=9 count=5\ndamage all 1d2\n").out
    assert "shows all 7" in out and "  1.  " not in out and "  7.  " in out
    assert "  1.  " in chevet("play", campaign, stdin="jets").out


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_prompts_own_words(chevet, campaign, language):
    chevet("do", campaign, "damage Aubin 1d6")
    for word in (spellings[language == "fr"] for spellings in PROMPT_WORDS if spellings[0] != "quit"):
        assert chevet("play", campaign, "--lang", language, stdin=word).out
        assert word in chevet("play", campaign, "--lang", language, stdin=f"? {word}").out
    assert "degats Aubin" in chevet("do", campaign, "help", "damage", "--lang", "fr").out


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", [load_game(id) for id in MODULES], ids=MODULES)
def test_every_verb_has_help_whose_examples_parse(game, language):
    for verb, help in zip(spoken_verbs(game), verbs_help(Words(language, game)), strict=True):
        assert help.about.endswith(".") and help.examples, verb.name
        assert meaning_of(verb.name) is meaning_of(verb.french) is None
        for example in help.examples:
            assert example.split()[0] == (verb.french if language == "fr" else verb.name)
            assert type(parse(game, example)) is verb.command


# What an example needs to have happened first, besides a sick and wounded party.
SET_UP = {
    "answer": ["set Aubin rolls=manual", "{test}"],
    "correct": ["damage Aubin 1d20"],
    "resume": ["set Berthe pv=1", "remove Aubin {disease}", "apply Berthe {hazard}", "advance {wait}"],
    "next": ["combat start all"],
    "redo": ["undo"],
    "use": ["buy Aubin potion pv=2"],
    "give": ["buy Aubin potion pv=2"],
    "halt": ["journey all days=9"],
    "depart": ["journey all days=9", "halt all"],
    "cancel": ["remind 1h x"],
    "enter": ["set Berthe offstage=yes"],
    "play": ["prepare Piège damage @ 1", "prepare Trap damage @ 1"],
    "forget": ["model Goule pv=9", "model Ghoul pv=9"],
    "ignore": ["apply Aubin affaibli"],
}
GAME_WORDS = {
    "brigandyne": {
        "fields": "sf=9",
        "disease": "grippe",
        "test": "test Aubin END",
        "hazard": "soif",
        "wait": "9days",
    },
    "guerre-astrale": {
        "fields": "pm=9 move=10",
        "disease": "maladie-exemple",
        "test": "strain Aubin",
        "hazard": "chaleur-extreme",
        "wait": "1min",
    },
}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", [load_game(id) for id in MODULES], ids=MODULES)
def test_the_examples_name_things_that_exist(game, language):
    party = [
        "add Aubin,Berthe pv=40 {fields}",
        "team Caravane all",
        "damage Aubin 5",
        "apply Aubin {disease} save=no secret",
    ]
    for verb, help in zip(spoken_verbs(game), verbs_help(Words(language, game)), strict=True):
        if verb.name in ("action", "danger", "odds"):  # these need homebrew, or are slow
            continue
        for example in help.examples:
            joins_a_fight = verb.name == "combat" and example.split()[1] not in ("start", "debut")
            with closing(OpenCampaign.create(game.id, seed=1)) as opened:
                for line in (*party, *SET_UP.get("next" if joins_a_fight else verb.name, ())):
                    opened.do(line.format(**GAME_WORDS[game.id]))
                assert opened.do(example, language).command


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("deg", "degats"),
        ("grou", "groupe"),
        ("degats Aubin,b", "degats Aubin,Berthe"),
        ("aide soig", "aide soigne"),
        ("regles peste", "regles Peste bubonique"),
    ],
)
def test_completion(campaign, typed, completed):
    with closing(OpenCampaign.open(campaign)) as opened:
        completer = LineCompleter(opened, Words("fr", opened.game))
        first, *_ = completer.get_completions(Document(typed), CompleteEvent())
    assert typed[: len(typed) + first.start_position] + first.text == completed


def test_the_prompt_recalls_the_campaigns_commands_and_survives_ctrl_c(campaign):
    with (
        closing(OpenCampaign.open(campaign)) as opened,
        create_pipe_input() as keys,
        create_app_session(input=keys, output=DummyOutput()),
    ):
        keys.send_text("half a line\x03whole\r\x04")
        assert list(typed_lines(Terminal(Words("fr", opened.game)), opened)) == ["whole"]
        assert past_lines(opened, "fr") == ["ajoute Aubin pv=14 END=40", "ajoute Berthe pv=12"]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "utf-8-sig"])
def test_a_pipe_may_come_in_any_encoding(chevet, campaign, encoding):
    chevet(
        "play",
        campaign,
        stdin="add Éloi pv=9\r\ndégâts Éloi 2\r\n".encode(encoding),
        warns=encoding == "cp1252",
    )
    assert state(chevet, campaign)["characters"]["Éloi"]["pv"] == 7


def test_a_stop_gives_its_ways_out_as_lines_to_type(chevet, campaign):
    out = chevet("play", campaign, "--lang", "fr", stdin="reserves groupe eau=1\navance 1jour\n").out
    lines = [line.partition("> ")[2] for line in out.splitlines() if "  > " in line]
    assert lines == [*(f"reserves groupe eau{end}" for end in ("+=2", "+=14", "=aucun")), "reprends"]
    assert chevet("play", campaign, stdin="\n".join(lines)).status == 0
