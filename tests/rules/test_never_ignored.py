"""An option is obeyed or refused, and nothing is open to someone who cannot act."""

import pytest
from helpers import refused
from rules.scripts import astrale, brigandyne

from chevet import commands


@pytest.mark.parametrize(
    ("game", "line", "code"),
    [
        (brigandyne, "damage A 3 secret", "option-needs-toxin"),
        (brigandyne, "damage A 3 zone=tete", "option-needs-toxin"),
        (brigandyne, "damage A 3 continuous", "option-misplaced"),
        (brigandyne, "damage A 3 avoid", "option-needs-save"),
        (brigandyne, "damage A 3 mod=0", "option-needs-save"),
        (brigandyne, "damage A 3 pierce=1 ignore-armour", "one-or-the-other"),
        (brigandyne, "apply A sonne save=no", "option-misplaced"),
        (brigandyne, "apply A faim zone=tete", "option-misplaced"),
        (brigandyne, "apply A rhume zone=tete", "option-misplaced"),
        (brigandyne, "damage A 3 toxin=arsenic zone=tete", "option-misplaced"),
        (brigandyne, "set A resistant=+feu", "signed-list"),
        (brigandyne, "set A spared=sonne,-poisons", "signed-list"),
        (brigandyne, "buy A potion pv=3 grave", "potion-form"),
        (brigandyne, "doctor A by=B skill=50", "one-or-the-other"),
        (brigandyne, "test A END mod+=10", "not-relative"),
        (brigandyne, "rule rounding=up arrondi=inferieur", "given-twice"),
        (brigandyne, "add C npc npc=no", "given-twice"),
        (brigandyne, "combat start A after=B", "option-not-for"),
        (brigandyne, "combat start A=3,B", "initiative-missing"),
        (brigandyne, "combat start A=3,B=4 initiative", "initiatives-twice"),
        (brigandyne, "combat end A", "end-takes-nobody"),
        (brigandyne, "damage A 1 500", "two-numbers"),
        (brigandyne, 'set A pv="1 2"', "two-numbers"),
        (astrale, "damage A 3 secret", "option-needs-toxin"),
        (astrale, "damage A 3 difficulty=12", "option-needs-save"),
        (astrale, "combat start all initiative", "no-initiative"),
        (astrale, "move A normal meanwhile", "missing-option"),
        (astrale, "set A pv=+3", "plus-or-value"),
        (astrale, "define x Diffus: force(9), effet(grande fatigue)", "block-effect"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(game, line, code):
    assert game("add A,B pv=9").refuses(line) == code


@pytest.mark.parametrize("option", [{"naked": True}, {"strangler": "A"}, {"zone": "tete"}])
def test_a_typed_command_cannot_bring_another_games_option(option):
    assert (
        refused(astrale("add A pv=9").campaign, commands.Apply("A", "froid-extreme", **option)).code
        == "bad-command"
    )


@pytest.mark.parametrize("unable", ["set A pv=0", "apply A paralyse", "apply A endormi", "apply A ivre-mort"])
@pytest.mark.parametrize(
    "line",
    [
        "first-aid B by=A",
        "doctor B by=A",
        "drink A vin",
        "coat A arsenic",
        "use B potion by=A",
        "action A sang-des-diables",
    ],
)
def test_nothing_is_open_to_someone_who_cannot_act(unable, line):
    table = brigandyne("add A,B pv=5/9; dice 99; buy A potion pv=1; apply A sang-des-diables save=no")
    assert table.do(unable).refuses(line) in ("is-down", "is-helpless", "dead-drunk")


def test_a_strangler_squeezes_only_while_he_stands():
    table = brigandyne("add A pv=99 END=0; add B pv=5 FOR=70; apply A asphyxie strangler=B; rename B C")
    losses = []
    for line in ("effect C Rage FOR+10", "damage C 5", "heal C 1", "dismiss C"):
        before = table["pv"]
        losses.append(before - table.do(f"{line}; advance 1turn")["pv"])
    assert losses == [10, 2, 10, 2]


def test_ignoring_a_bleed_out_of_turn_cancels_its_next_tick():
    table = brigandyne(
        "add A,B pv=9; apply A ensanglante for=ever; combat start B,A; ignore A ensanglante; next"
    )
    assert table["pv"] == 9
    assert table.do("next; next")["pv"] == 8


def test_the_time_left_drunk_can_be_changed():
    assert brigandyne("add A; apply A ivre-mort; last A ivre-mort 1h; advance 1h")["conditions"] == [
        "affaibli"
    ]
