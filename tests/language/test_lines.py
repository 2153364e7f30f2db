"""Lines as people type them, mistakes and limits."""

import pytest
from helpers import brigandyne, refused, sheet

from chevet import Refusal
from chevet.core import limits
from chevet.core.notation.clock import parse_span
from chevet.core.notation.dice import parse_amount
from chevet.games import MODULES, load_game
from chevet.language.parser import parse, spoken_verbs
from chevet.language.writer import describe_command, write_line

# The same command in English, as `write_line` gives it, and in French.
PAIRS = {
    "brigandyne": [
        ("add A,B npc count=3", "ajoute A,B pnj nombre=3"),
        ('set "Côme le Jeune" pv=6/14', "fixe « Côme le Jeune » pv = 6/14"),
        ("rule rounding=up", "règle rounding=up"),
        ('rename A "Côme le Jeune"', "renomme A Côme le Jeune"),
        ("dismiss A", "renvoie A"),
        ('field "Points de foi" gauge default=0/10 secret', "champ Points de foi gauge défaut=0/10 secret"),
        ("display cards=sf,Or rows=COM", "affiche cartes=sf, Or lignes=COM"),
        ("heal A 1d6", "soigne A 1d6"),
        ("dice 4 100 clear", "dés 4, 00 vide"),
        ("answer 7", "réponds 7"),
        ("correct 7 die=2", "corrige 7 dé=2"),
        ("advance 2j until", "avance 2j jusqu’à"),
        ("resume", "reprends"),
        ("combat join A after=B", "combat join A après=B"),
        ("next", "suivant"),
        ("undo", "annule"),
        ("redo", "rétablis"),
        (
            'odds A 1h if="heal A 2; remove A faim" act compare',
            "pronostic A 1h si=“heal A 2; remove A faim” agit compare",
        ),
        ("aim arsenic down=35 for=2j score=35 pv=12", "vise arsenic chute=35 pendant=2j score=35 pv=12"),
        ("danger arsenic for=2j", "danger arsenic pendant=2j"),
        ("coming A", "à-venir A"),
        (
            'apply A x for="2 jours" save=no secret zone=tete',
            "applique A x pendant=2 jours jet=non secret zone=tete",
        ),
        ("apply A x strangler=B naked", "applique A x étrangleur=B nue"),
        ("remove A x", "retire A x"),
        ("reveal A x", "révèle A x"),
        ("action A x", "ACTION A x"),
        ("last A x 1h", "dure A x 1h"),
        ("forget x", "oublie x"),
        (
            "damage A 3 feu 1d4 acide by=B toxin=x continuous torch groin ignore-armour",
            "DÉGÂTS A 3 feu 1d4 acide par=B continu torche entrejambe ignore-armure toxine=x",
        ),
        ("test A MOU mod=-10 edge=2 sight sight-only", "test A MOU modif=−10 avantages=+2 vue vue-seule"),
        ("fall A 2.9 soft test=no", "chute A 2,9m mou test=non"),
        ("ignore A sonne", "ignore A sonne # à tout prix"),
        ('fear A "troll des marais" turns=2', "peur A troll des marais tours=2"),
        ("coat A arsenic secret", "enduis A arsenic secret"),
        ("drink A vin doses=2 meal", "bois A vin doses=2 repas"),
        ("scene", "scène"),
        ("first-aid A by=B mod=20 source=2", "secours A par=B modif=20 source=2"),
        ("doctor A by=B harm=affaibli", "médecin A par=B tort=affaibli"),
        ("buy A remede for=grippe bonus=20 grave", "achète A remede contre=grippe bonus=20 grave"),
        ("use A potion by=B", "utilise A potion par=B"),
        ("give A potion to=B", "donne A potion à=B"),
        ("set A pv-=1d6 resistant+=feu", "fixe A pv -= 1d6 resistant+=feu"),
        ("spend A 3 sf", "dépense A 3 sf"),
        (
            'test A END fail="heal @ 1; dismiss @" secret',
            "test A END échec=« soigne @ 1 ; renvoie @ » secret",
        ),
        ("damage A 2d6 save=MOU avoid half pierce=2", "dégâts A 2d6 jet=MOU esquive moitié perce=2"),
        ("roll 2d6+1 Qui va là ?", "lance 2d6+1 Qui va là ? # pour voir"),
        ("combat start A,B", "combat start A, B"),
        ("next round", "suivant round"),
        ("undo 3", "annule 3"),
        ("evening", "séance"),
        (
            'effect A Rage FOR+10 "pv+1/2 h" for=1h except=feu',
            "effet A Rage FOR + 10, pv+1/2 h pendant=1h sauf=feu",
        ),
        ("team Nord all,-A", "équipe Nord all, -A"),
        ("advance dawn through", "avance dawn sans-arrêt"),
        ("remind à 18h Le bac part", "rappelle à 18h « Le bac part »"),
        ('later "2 jours" heal A 1; dismiss B', "plus-tard 2 jours soigne A 1 ; renvoie B"),
        ("every 18:00 for=3j heal A 1", "chaque 18:00 pendant=3j soigne A 1"),
        ("cancel 2", "décommande 2"),
        ("model Goule pv=1d4", "modèle Goule pv=1d4"),
        ("add G from=Goule offstage", "ajoute G d’après=Goule coulisses"),
        ("enter G-*", "entre G-*"),
        ('prepare Fosse test @ MOU fail="damage @ 3"', "prépare Fosse test @ MOU échec=“dégâts @ 3”"),
        ("play Fosse A", "joue Fosse A"),
        ('note "Un lieu public" about=A public', "note sur=A « Un lieu public » public"),
        ("supply Citrons lack=faim", "denrée Citrons manque=faim"),
        ("stock party food+=3", "réserves party food+=3"),
        ("epidemic grippe among=all contacts=2 secret", "épidémie grippe parmi=all contacts=2 secret"),
        ("census sick", "bilan sick"),
        ('odds A 1h or="heal A 1" or="heal A 2"', "pronostic A 1h ou=“heal A 1” ou=“heal A 2”"),
    ],
    "guerre-astrale": [
        ("test A 3 difficulty=12 sight", "test A 3 difficulté=12 vue"),
        ("halt A sheltered temperature=-5", "halte A abri température=−5°"),
        ("depart A", "repars A"),
        ("journey A daily=24000 carried=no day=38+1d6", "voyage A par-jour=24km portés=non jour=38+1d6°"),
        ("journey A distance=12500 start=dusk night=-5", "voyage A distance=12,5km départ=dusk nuit=−5°"),
        ("strain A difficulty=12", "fatigue A difficulté=12"),
        ("rest A sleep=5h idle=1h", "repos A sommeil=5h inactivité=1h"),
        ("move A hate difficult combat for=1h", "déplace A hate difficile combat pendant=1h"),
        (
            "define x Diffus: force(1), effet(l’air « bête »)",
            "définis x Diffus: force(1), effet(l’air « bête ») # ici",
        ),
    ],
}


@pytest.mark.parametrize(("id", "english", "french"), [(id, *pair) for id in PAIRS for pair in PAIRS[id]])
def test_both_spellings_give_one_command_that_is_written_back(id, english, french):
    game = load_game(id)
    command = parse(game, english)
    assert parse(game, french) == command
    assert write_line(game, command) == english
    assert parse(game, write_line(game, command, "fr")) == command


def test_the_pairs_cover_every_verb():
    covered = {english.split()[0] for pairs in PAIRS.values() for english, _ in pairs}
    assert covered == {verb.name for id in MODULES for verb in spoken_verbs(load_game(id))}


@pytest.mark.parametrize(
    ("text", "lowest", "highest"),
    [
        ("7", 7, 7),
        ("D10", 1, 10),
        ("1D10−1", 0, 9),
        ("1d6\u00a0+\u202f4", 5, 10),
        ("2d10+-2", 0, 18),
        ("(1d6+5)x2", 12, 22),
        ("2×(d4+d6)", 4, 20),
        ("3,0", 3, 3),
    ],
)
def test_amounts(text, lowest, highest):
    assert (parse_amount(text).lowest, parse_amount(text).highest) == (lowest, highest)


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("10s", 10),
        ("3turns", 30),
        ("3tours", 30),
        ("20min", 1200),
        ("1h30", 5400),
        ("1,5h", 5400),
        ("2j", 172_800),
        ("2 Jours", 172_800),
        ("1sem", 604_800),
        ("1d4h", 14_400),
    ],
)
def test_durations(text, seconds):
    span = parse_span(text)
    assert span.amount.highest * span.unit == seconds


@pytest.mark.parametrize(
    ("words", "parts"),
    [
        ("1d6 + 4", [("1d6 + 4", None)]),
        ("5 3 feu", [("5", None), ("3", "feu")]),
        ("1d6 + 4 D4 x 2 feu", [("1d6 + 4", None), ("D4 x 2", "feu")]),
        ("5 (1d6+1)x2 feu 2 acide", [("5", None), ("(1d6+1)x2", "feu"), ("2", "acide")]),
        ("1 500", [("1 500", None)]),
        ("1 000 feu", [("1 000", "feu")]),
    ],
)
def test_the_parts_of_a_hit(words, parts):
    command = parse(load_game("brigandyne"), f"damage A {words}")
    assert [(part.amount, part.type) for part in command.parts] == parts


@pytest.mark.parametrize("line", ["", "   ", "# damage A 3"])
def test_a_blank_line_is_no_command(line):
    assert parse(load_game("brigandyne"), line) is None


@pytest.mark.parametrize(
    ("added", "typed", "name"),
    [
        ("d'Artagnan", "D’ARTAGNAN", "d'Artagnan"),
        ("Œnone", "oenone", "Œnone"),
        ("N#1", "n#1", "N#1"),
        ("Secret", "secret", "Secret"),
        ("«\u00a0La Fouine\u00a0»", '"la  fouine"', "La Fouine"),
    ],
)
def test_names(added, typed, name):
    assert sheet(brigandyne(f"add {added} pv=9", f"damage {typed} 2"), name)["pv"] == 7


@pytest.mark.parametrize(
    ("who", "hit"),
    [("tous", "ABC"), ("ALL", "ABC"), ("C, A", "AC"), ("A,a", "A"), ("groupe", "AB"), ("npcs", "C")],
)
def test_targets(who, hit):
    campaign = brigandyne("add A,B pv=9", "add C pv=9 npc", f"damage {who} 2")
    assert [sheet(campaign, name)["pv"] for name in "ABC"] == [7 if name in hit else 9 for name in "ABC"]


def test_french_fields_values_and_house_rules():
    campaign = brigandyne(
        "ajoute A pv=9 MVT=50 armure=1 métal=2 sang-froid=3 buveur=non train-de-vie=Aisé jets=manuel",
        "règle arrondi=supérieur",
        "fixe A mort=oui",
    )
    a = sheet(campaign)
    assert (a["stats"]["MOU"], a["armour"], a["metal"], a["sf"], a["dead"]) == (50, 1, 2, 3, True)
    assert campaign.state()["rules"]["rounding"] == "up"


@pytest.mark.parametrize("name", ["serpent-d-ombre", '"Venin du serpent d\'ombre"', "shadow snake venom"])
def test_an_entry_answers_to_its_id_and_its_names(name):
    assert sheet(brigandyne("add A", f"apply A {name} save=no for=1h"))["afflictions"] == ["serpent-d-ombre"]


@pytest.mark.parametrize(
    ("line", "nearest"),
    [
        ("degast Aubin 3", "degats"),
        ("damage Aubain 3", "Aubin"),
        ("damage Aubin 3 fue", "feu"),
        ("damage Aubin 3 torhce", "torche"),
        ("apply Aubin gripe", "grippe"),
        ("apply Aubin rhume incubaton=1h", "incubation"),
        ("set Aubin armur=2", "armure"),
        ("set Aubin lifestyle=pauvr", "pauvre"),
        ("rule roundin=up", "rounding"),
        ("drink Aubin bierre", "biere"),
    ],
)
def test_an_unknown_word_gets_the_nearest(line, nearest):
    refusal = refused(brigandyne("add Aubin"), line)
    assert nearest in [word.lower() if word != "Aubin" else word for word in refusal.params["near"]]
    assert "Vouliez-vous dire" in refusal.message


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("advance 2d", "days-or-dice"),
        ("advance 90", "bad-duration"),
        ("advance -1h", "negative-duration"),
        ("damage A", "missing-argument"),
        ("damage A 2,5", "not-whole"),
        ("damage A -2", "negative-amount"),
        ("damage A 1d6x1d6", "bad-amount"),
        ('damage "A 3', "open-quote"),
        ("damage A 3 by=A par=A", "given-twice"),
        ("fear A ogre", "missing-option"),
        ("set A pv=", "missing-value"),
        ("add Jean pv 12", "pair-expected"),
        ("add tous", "reserved-name"),
        ("add a", "name-taken"),
        ("next A", "extra-word"),
        ("rest A sleep=6h", "other-game-verb"),
        ("game brigandyne", "game-line-misplaced"),
        ("add B\x1b[2J", "control-character"),
    ],
)
def test_mistakes(line, code):
    assert refused(brigandyne("add A"), line).code == code


@pytest.mark.parametrize(
    ("line", "limit", "code"),
    [
        (lambda n: f"damage A {n}", limits.AMOUNT, "amount-too-large"),
        (lambda n: f"damage A {n}d6", limits.DICE, "bad-dice"),
        (lambda n: f"damage A 1d{n}", limits.FACES, "bad-dice"),
        (lambda n: f"damage A {'(' * n}1{')' * n}", limits.NESTING, "bad-amount"),
        (lambda n: f"add B pv={n}", limits.PV, "out-of-range"),
        (lambda n: f"add B END={n}", limits.STAT, "out-of-range"),
        (lambda n: f"add {'B' * n}", limits.NAME_LENGTH, "bad-name"),
        (lambda n: f"add B count={n - 1}", limits.CHARACTERS, "too-many-characters"),
        (lambda n: f"advance {n}years", limits.YEARS, "duration-too-long"),
        (lambda n: "#" * n, limits.LINE_LENGTH, "line-too-long"),
    ],
)
def test_a_limit_is_allowed_and_one_more_is_refused(line, limit, code):
    campaign = brigandyne("add A", seed=1)
    assert refused(campaign, line(limit + 1)).code == code
    campaign.do(line(limit))


def test_a_typed_command_does_what_its_line_does():
    campaign = brigandyne("add A pv=9")
    campaign.do({"verb": "damage", "who": ["A"], "parts": [{"amount": 2, "type": "acide"}]})
    assert sheet(campaign)["pv"] == 7


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ({"verb": "heal", "who": ["A"]}, "bad-command"),
        ({"verb": "heal", "who": ["A"], "amount": 1, "more": 1}, "bad-command"),
        ({"verb": "damage", "who": ["A"], "parts": []}, "list-length"),
        ({"verb": "fall", "who": ["A"], "height": float("nan")}, "out-of-range"),
        ({"verb": "batch", "commands": [{"verb": "undo"}]}, "not-here"),
    ],
)
def test_a_malformed_typed_command(command, code):
    assert refused(brigandyne("add A"), command).code == code


def test_an_unknown_game():
    with pytest.raises(Refusal) as caught:
        load_game("brigandine")
    assert caught.value.params["near"] == ["brigandyne"]


@pytest.mark.parametrize("id", MODULES)
def test_no_name_needs_quotes_at_the_end_of_a_line(id):
    game = load_game(id)
    names = [
        name for entry in game.built_in.values() for name in (entry.value.label.fr, entry.value.label.en)
    ]
    names += [name for other in game.built_in for name in game.spellings(other)]
    assert [parse(game, f"apply A {name} save=no").id for name in names] == names


def test_a_misplaced_option_is_named_in_the_users_language():
    assert "« etrangleur »" in refused(brigandyne("add A"), "applique A faim étrangleur=A").message


@pytest.mark.parametrize(
    ("english", "french"),
    [
        ("combat start A", "combat debut A"),
        ("set A rolls=manual dead=no lifestyle=none", "fixe A jets=manuel mort=non train-de-vie=aucun"),
        ("rule rounding=up", "regle arrondi=superieur"),
    ],
)
def test_a_command_is_described_in_french_that_does_the_same(english, french):
    game = load_game("brigandyne")
    assert describe_command(game, parse(game, english), "fr") == french
    assert brigandyne("add A", french).log() == brigandyne("add A", english).log()


@pytest.mark.parametrize(
    ("infinitive", "usual"), [("Ajouter A", "ajoute A"), ("révéler A grippe", "revele A grippe")]
)
def test_a_french_verb_may_be_an_infinitive(infinitive, usual):
    game = load_game("brigandyne")
    assert parse(game, infinitive) == parse(game, usual)
