"""Random scenes that draw on every rule and every addition."""

import random

from chevet import Refusal
from chevet.games import load_game
from chevet.open_campaign import OpenCampaign

AT_DAWN = {
    "kind": "poison",
    "first-save": False,
    "phases": [
        {"duration": "3 days", "triggers": [{"at": "06:00", "steps": [{"do": "damage", "amount": "1d2"}]}]}
    ],
}
FEVER = {
    "kind": "disease",
    "phases": [
        {"duration": "1d2 days", "triggers": [{"every": "8h", "steps": [{"do": "damage", "amount": "1d3"}]}]}
    ],
}
PLAGUE = {
    "kind": "disease",
    "first-save": False,
    "phases": [
        {"duration": "1 day", "triggers": [{"every": "12h", "steps": [{"do": "damage", "amount": "1d4"}]}]},
        {
            "duration": "1 day",
            "triggers": [{"every": "12h", "steps": [{"do": "save", "failure": [{"do": "die"}]}]}],
        },
    ],
}
MIASMA = {
    "kind": "hazard",
    "phases": [
        {"triggers": [{"every": "6h", "steps": [{"do": "save", "failure": [{"do": "damage", "amount": 2}]}]}]}
    ],
}
PARTY = {
    "pocket": ["add A pv=7 grit=2", "add B pv=5 grit=4", "add C pv=4 npc"],
    "brigandyne": ["add A pv=7 END=40 sf=9", "add B pv=5 END=60 CNS=80 HAB=70", "add C pv=9 npc"],
    "guerre-astrale": [
        "add A pv=7 robustesse=3 health=1d2 move=10 fatigue=8",
        "add B pv=9 robustesse=6 health=1d2 move=6 pm=2/4",
        "add C pv=5 health=2 move=8 npc",
    ],
}
ADDITIONS = [
    "effect A Poix pv-1d2/9h for=20h",
    "effect B Troll pv+1/turn except=feu",
    "effect A Baume pv+1/10h except=feu",
    "effect all Voeu tests+2 for=30h",
    "damage B 2 feu",
    "damage A 3",
    "team Duo B,A",
    "stock party food=3 water=4",
    "stock party food=1",
    "later in 20h stock party food+=1d2",
    "later 5h damage A,B 1d2 shared",
    "later 26h heal wounded 1d2",
    "every dusk heal party/wounded 1",
    "every noon damage sick 1",
    "every in 13h for=1day set A,B pv-=1",
    "every dawn damage C 1",
    "later 3h effect Duo Poix pv-1/12h",
    "later in 7h set B isolated=yes",
    "later 2h add Loup pv=4",
    "later in 9h rule tick-order=harm-first",
    "remind 2h La torche",
    "prepare Piege damage @ 1d2; effect @ Marque",
    "later 4h play Piege A",
    "apply B aube",
    "combat start A,B",
    "advance 17h through",
    'every in 10h roll 1d4 1="damage A 2" 2-3="effect wounded Baume pv+1/5h for=11h"',
    "every in 7h damage party/wounded 1d2 shared; later in 8h damage A,B 1d2",
    "apply A fleau",
    "apply C fleau; epidemic fleau among=all contacts=1; stock party food=3",
    "apply B miasme for=20h",
    "apply A fleau; journey party days=2 daily=9km hazard=miasme",
    "later in 5h dismiss C",
    "later in 6h rename C Ombre",
    "later in 9h set fallen dead=yes",
    "effect C Plaie pv-1d6/3h for=13h; every in 12h heal fallen 3; stock party food=2",
    "apply A,C fievre; epidemic fievre among=all contacts=1",
    "apply C fievre; epidemic fievre among=all contacts=2; every dawn set sick/npcs isolated=yes",
    "apply A fievre; epidemic fievre among=Duo contacts=1",
]
OWN = {
    "pocket": [
        "apply A drizzle for=5h",
        "every in 9h dare party",
        "later in 5h pinch A,B 1d2 twice",
        "every dusk pinch sick 1d2",
    ],
    "brigandyne": [
        *(f"apply A {id} save=no" for id in ("grippe", "verdasse", "langue-noire", "variole", "arsenic")),
        *(
            f"apply B {id} save=no"
            for id in ("serpent-d-ombre", "lotus-jaune", "peste-bubonique", "pneumonie")
        ),
        *(
            f"apply A {id}"
            for id in ("faim", "soif", "ensanglante", "asphyxie for=3turns", "incendie for=1turn")
        ),
        *(f"damage A 2 {kind}" for kind in ("temporaire", "toxique", "psychique")),
        *(f"set A lifestyle={style}" for style in ("none", "pauvre", "aise")),
        *(f"rule toxic-rest={value}" for value in ("always", "never")),
        "apply C grippe save=no; epidemic grippe among=all contacts=1",
        "apply A gauchere save=no; epidemic gauchere among=party contacts=all",
        "apply B asphyxie strangler=C for=4turns; effect C Plaie pv-5/turn for=3turns",
        "doctor A by=B",
        "later in 10h doctor A skill=60",
        "damage A 2; later 25h first-aid A by=B",
        'every midnight test A,B END fail="apply @ endormi for=3h; damage @ 1"',
        "every in 11h spend A,B 4 sf",
        "later in 6h damage A,B 4 save=MOU",
        "drink A eau-de-vie doses=7",
        "apply A grand-froid naked for=2h",
        "journey party distance=9km daily=6km hazard=grand-froid; later in 2h apply B endormi for=1d2h",
        "set B spared=faim",
    ],
    "guerre-astrale": [
        *(f"apply A {id} save=no" for id in ("poison-exemple", "maladie-exemple", "flux-des-camps")),
        *(f"rule {rule}" for rule in ("disease-blocks-rest=no", "base-health=average", "warmth=rest")),
        *(f"set all {field}" for field in ("sleep=6h", "sleep=370min", "resistant=poison")),
        "every noon set A temperature=48; every 16:00 set A temperature=20",
        "effect A Fournaise temperature+28 for=4h",
        "effect A Fardeau fatigue+1/2h for=9h",
        "set A,B sleep=8h; every 23:00 move A,B normal for=5h together meanwhile",
        "effect A Fardeau fatigue+1d2/8h; set party sleep=8h; journey party days=2 hours=6h start=21:00",
        "set A fatigue=8; journey party distance=40km day=48+1d2; later in 26h halt A sheltered",
        "set A fatigue=9; journey party distance=20000 hours=3h start=15:00 day=47 night=5 sleep=8h water=3",
        "apply C flux-des-camps save=no incubation=1h; epidemic flux-des-camps among=A,C contacts=1",
        "every 20:00 rest all sleep=7h meanwhile",
        "later in 8h strain A,B",
        "apply A chaleur-extreme for=1turn",
    ],
}
PLANS = {
    "pocket": ["dare A handicap=1", "pinch B 1d2"],
    "brigandyne": ["apply A boiteuse", "fall A 3m", "doctor A by=B", "heal A 1d2", "first-aid A by=B"],
    "guerre-astrale": ["apply A pavot-gris", "strain A", "rest A idle=30min meanwhile", "set B fatigue+=1d2"],
}
ANY_PLAN = [
    "advance 2h through",
    "cancel 1",
    "every in 9h damage B 1",
    "stock party water=1",
    "epidemic fievre among=all contacts=1",
]
# What one line may rightly meet after another.
CLASHES = ("skip-in-combat", "is-down", "too-tired", "cannot-act")


def table(game, lines, seed=0):
    campaign = OpenCampaign.create(game, seed=seed)
    campaign.do(
        {"verb": "brew", "entries": {"aube": AT_DAWN, "fievre": FEVER, "fleau": PLAGUE, "miasme": MIASMA}}
    )
    for line in [*PARTY[game], "team Duo A,B", "prepare Piege damage @ 1", *lines]:
        for command in [line] if line.startswith("prepare") or '"' in line else line.split(";"):
            try:
                campaign.do(command)
            except Refusal as refusal:
                assert refusal.code in CLASHES, (command, refusal.code)
    return campaign


def scene(game, seed, most_lines):
    """A campaign, the lines that made it, a plan's commands and a duration in hours."""
    dice = random.Random(seed)
    shared = [
        line.replace("feu", load_game(game).damage_types[-1]) if game == "pocket" else line
        for line in ADDITIONS
    ]
    # Over a range of seeds, each line has its turn.
    lines = [shared[seed % len(shared)], OWN[game][seed % len(OWN[game])]]
    lines += dice.sample(shared + OWN[game], dice.randrange(most_lines - 1))
    dice.shuffle(lines)
    campaign, plan = table(game, lines, seed), dice.sample(PLANS[game] + ANY_PLAN, dice.randrange(3))
    return campaign, [*lines, f"if {plan}"], tuple(map(campaign.read, plan)), dice.choice([3, 27, 50, 72])
