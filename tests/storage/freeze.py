"""Write the frozen campaigns of the present format version. Run it once a version: it never overwrites.

Beside each campaign goes the GM's state after each of its commands, one a line, which later versions must
still read from it. So do its JSON export and its pack.
"""

import json
from contextlib import closing
from pathlib import Path

import chevet
from chevet.commands import Batch, Brew, Heal
from chevet.exchange.exporting import export
from chevet.open_campaign import OpenCampaign
from chevet.storage import schema
from chevet.wording.words import Words

FOLDER = Path(__file__).parent / "frozen"
MARSH_ROT = {
    "kind": "disease",
    "name": {"fr": "Mal des tourbières", "en": "Marsh rot"},
    "virulence": 0,
    "phases": [
        {"duration": "9 days", "triggers": [{"every": "1 day", "steps": [{"do": "damage", "amount": "1d2"}]}]}
    ],
}
THIN_AIR = {
    "kind": "hazard",
    "name": {"fr": "Air raréfié", "en": "Thin air"},
    "phases": [
        {
            "conditions": ["vertige"],
            "triggers": [
                {
                    "every": "6h",
                    "steps": [
                        {
                            "do": "save",
                            "failure": [{"do": "adjust", "stat": "Corruption", "amount": "1 + ticks"}],
                        },
                        {
                            "do": "roll",
                            "dice": "1d4",
                            "rows": [{"from": 4, "steps": [{"do": "damage", "amount": 1}]}],
                        },
                    ],
                }
            ],
        }
    ],
}
DIZZY = {
    "kind": "condition",
    "name": {"fr": "Vertige", "en": "Dizzy"},
    "bonuses": [{"to": "tests", "amount": -1}],
}
# The GM's own rules, the same in both games.
OWN_RULES = [
    "field Or number",
    "field Arme text",
    {
        "verb": "field",
        "name": "Corruption",
        "kind": "gauge",
        "default": "0/20",
        "secret": True,
        "levels": [{"from": 2, "bonuses": [{"to": "tests", "amount": -2}]}],
    },
    "display cards=Or",
    Brew({"air": THIN_AIR, "vertige": DIZZY}),
    "supply Citrons lack=air",
    'add Marin pv=40 Or=12 Arme="Sabre d’abordage" Corruption=2/20',
    "effect Marin Égide absorbs=8 pv-max+5",
    "apply Marin air",
    "team Équipage Marin",
    "stock Équipage Citrons=20",
    'prepare Météo roll 1d6 1-3="heal @ 1" 4+="damage @ 1"',
    "every dawn for=3days play Météo Marin",
    "journey Marin days=9 daily=80km carried",
    "advance 13h through",
    "halt Marin",
]
# The last command waits for a real die. It is then undone, so that there is something to redo.
CAMPAIGNS = {
    "brigandyne": [
        "rule rounding=up",
        *OWN_RULES,
        Brew({"tourbe": MARSH_ROT}),
        "add Aubin,Béatrice,Côme pv=60 END=40 armour=1 metal=2",
        "add Bandit pv=10 npc count=2",
        "apply Aubin tourbe save=no",
        "apply Côme peste-bubonique save=no",
        "apply Béatrice grippe secret incubation=9days save=no",
        "apply Aubin,Côme faim",
        "advance 2days",
        "buy Aubin remede for=grippe",
        "buy Aubin potion pv=1d6",
        "doctor Côme by=Béatrice",
        "dice 99",
        "drink Béatrice vin",
        "coat Bandit-1 serpent-d-argent secret",
        "set Bandit-2 dead=yes",
        "damage Béatrice 9 temporaire",
        "damage Aubin 9",
        "first-aid Aubin by=Béatrice",
        "effect Aubin Bénédiction COM+10 edge+1 pv+1/1h except=feu conditions=intimide immune=feu for=1j",
        "effect Côme Malédiction sf-1/1day secret",
        "model Goule pv=1d4+4 fear=1 venom=tourbe spared=poisons",
        "add Goule count=2 offstage",
        "team Nord Aubin,Côme",
        "stock Nord food=9 water=30",
        'prepare Fosse test @ MOU fail="damage @ 3 chute"; remind 1h Des pas',
        "every dusk for=3days heal wounded 1",
        "remind 2days La marée",
        "epidemic grippe among=all contacts=1 secret",
        "note Doit dix écus about=Aubin public",
        "journey Côme distance=90km daily=30km ambient=soif",
        "evening",
        "apply Bandit-1 asphyxie strangler=Aubin",
        "combat start Côme,Aubin,Bandit-1",
        "apply Aubin ensanglante for=5turns",
        "ignore Côme affaibli",
        "fear Aubin Spectre turns=2",
        "apply Aubin paralyse",
        "next",
        Batch((Heal(("Aubin",), 1), Heal(("Côme",), "1d2"))),
        "set Aubin rolls=manual",
        "dice 50",
        "test Béatrice,Aubin END",
    ],
    "guerre-astrale": [
        "rule rounding=up",
        *OWN_RULES,
        "define ciguë Immédiat: force(30), effet(Fatigue +2) "
        "Diffus: force(30), latence(1h), durée(9 jours), effet(-1 PV par jour)",
        "add Cédric,Ysaure,Brann pv=90 robustesse=3 pc=1/40 pm=2/40 resistant=feu",
        "add Loup pv=10 npc count=2",
        "apply Cédric ciguë secret",
        "apply Ysaure maladie-exemple incubation=9days",
        "set Brann sleep=8h",
        "advance 1day",
        "set Loup-2 dead=yes",
        "effect Cédric Fourrures temperature+20 pm+1/10min for=2days",
        "add Guide pv=20 move=10",
        "move Guide hate for=10min",
        "journey Guide distance=90km day=30 night=5 sleep=8h water=4",
        "move Brann normal for=1h meanwhile",
        "combat start Cédric,Loup-1",
        "damage Loup-1 2d4 feu by=Cédric",
        "next",
        "combat end",
        "apply Loup-1 extenue",
        "effect Guide Stimulant spared=extenue for=1h",
        "move Brann sprint",
        Batch((Heal(("Cédric",), 1), Heal(("Loup-1",), "1d2"))),
        "set Ysaure temperature=-30 rolls=manual",
        "apply Loup-1 froid-extreme for=1turn",
        "model Scorpion pv=2d6 venom=ciguë",
        "prepare Piqûre damage @ 1d4; note Une piqûre about=@",
        "later 5min play Piqûre Brann; test Ysaure robustesse",
        "rest Cédric sleep=8h",
    ],
}


def freeze(game: str, path: Path) -> None:
    with chevet.Campaign.create(game, path, seed=1) as campaign:
        states = [campaign.state()]
        for command in CAMPAIGNS[game]:
            campaign.do(command)
            states.append(campaign.state())
        campaign.do("undo")
    with closing(OpenCampaign.open(path)) as opened:
        for format, suffix in (("json", ".json"), ("pack", ".toml")):
            path.with_suffix(suffix).write_bytes(export(opened, format, Words("fr", opened.game)))
    lines = (json.dumps(state, ensure_ascii=False, separators=(",", ":")) + "\n" for state in states)
    path.with_suffix(".jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    for game in CAMPAIGNS:
        freeze(game, FOLDER / f"{game}-v{schema.current_version()}.chevet")
