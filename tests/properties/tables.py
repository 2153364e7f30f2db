"""Random tables: a party, and plausible lines with every verb of its game."""

import re

from hypothesis import strategies as st

from chevet import Refusal
from chevet.core.model.state import Table, conditions
from chevet.games import load_game
from chevet.open_campaign import OpenCampaign
from chevet.wording.words import LANGUAGES, Words

PARTIES = {
    "brigandyne": (
        "add A pv=9/14 armour=1 metal=2 FOR=20",
        "add B pv=30 END=55 HAB=60 CNS=60 lifestyle=pauvre drinker=no",
        "add C pv=4 npc",
    ),
    "guerre-astrale": (
        "add A pv=9/14 robustesse=4 move=5 pc=0/9 sleep=8h",
        "add B pv=60 move=3 robustesse=8 fatigue=9 pm=1/50 resistant=feu",
        "add C pv=-1/4 stabilised=yes npc",
    ),
}
# Every other table has them from the start.
_LEVELS = [{"to": 1, "bonuses": [{"to": "tests", "amount": -1}]}, {"from": 4, "restless": True}]
FIELDS = (
    "field Or number default=2",
    {"verb": "field", "name": "Foi", "kind": "gauge", "default": "2/4", "levels": _LEVELS},
)
# `<x>` is a word of the pool x, `(a|b)` is one of them, and `[a]` is there or not.
_COMMON = (
    "add (D|E) pv=(1|20) [count=2]",
    "rename (A|B|C|D) (A|B|C|D)",
    "dismiss <name>",
    "set <who> (pv=0|pv=3|pv=2/40|dead=yes|dead=no|dead=no|npc=no)",
    "heal <who> <amount>",
    "rule <rule>",
    "dice (1|2|4|10) [4]",
    "dice clear",
    "advance <time> [until]",
    "advance <time>",
    "resume",
    "combat start <who>",
    "combat (end|end|join <name>|leave <name>|order <name>)",
    "next",
    "next",
    "next",
    "apply <who> <effect> [for=<time>]",
    "apply <who> <toxin> [save=no] [secret] [incubation=<time>] [for=(2turns|3days|ever)]",
    "apply <who> <toxin> save=no",
    "remove <who> <borne>",
    "reveal <who> <borne>",
    "action <name> <borne>",
    "last <who> <borne> (ever|1turn|1d4h)",
    "damage <who> <amount> <damage> [1 <damage>] [by=<name>] [toxin=<toxin>]",
    "forget (p|M|S)",
    "set <who> (pv-=1d4|pv+=2|resistant+=feu|spared+=poisons|spared=none)",
    "set <name> (isolated=yes|offstage=yes|offstage=no)",
    "damage <who> <amount> (half|shared|save=<stat>|save=<stat> avoid)",
    'test <who> <stat> [secret] (fail="damage @ 1; effect @ X"|success="heal @ 1d4")',
    "combat start (A=1,B=9|C=3,A=3)",
    "next round",
    "roll 2d6 [hasard]",
    'roll 1d6 1-2="damage <who> 1d4" 5+="remove <who> <condition>; heal <who> 1"',
    "rename (p|M|S|T) (q|M|N|R)",
    "evening",
    "effect <who> (X|Y) (pv+1/turn|pv+1d4/1h except=feu|pv-1/2h) [for=<time>] [secret]",
    "effect <who> (X|Y) (tests+1|conditions=<condition>) [for=<time>] [secret]",
    "(remove|reveal) <who> (X|Y)",
    "team T (A,B|all|C|none)",
    "remind (2turns|dusk) Un rappel",
    "later (1turn|5h|noon) (damage <name> 1d4|heal wounded 2|dismiss C|play S A|apply sick <condition>)",
    "every (5h|dawn) [for=2days] (heal <who> 1|set <who> pv-=1|test party <stat>)",
    "cancel (1|2|3)",
    "advance (dawn|<time>) through",
    "model M pv=(1d4|5) [venom=<poison>]",
    "add (M|F from=A) [offstage]",
    "enter (M-*|<name>)",
    "prepare S damage @ 1; effect @ Y pv+1/1h",
    "play S <who>",
    "note Une note [about=<who>] [public]",
    "stock (party|T) (food=3|water=1|food+=2|food=none water=none)",
    "supply (Z|water) [lack=none]",
    "stock party Z=2",
    "epidemic <disease> among=all contacts=(1|all) [secret]",
    "journey (A|A,B|party) [days=2] (daily=9km|hours=5h|carried) [start=dusk] [water=3]",
    "halt <who> [sheltered]",
    "depart <who>",
    "field (Or number|Foi gauge default=3|Foi gauge default=0/4|Arme text) [secret]",
    "display (cards=Or,Foi|rows=none|cards=none)",
    "set <who> (Or+=1d4|Foi-=1|Foi=4/4|Foi+=2|Arme=Dague)",
    "spend <who> 1 (Or|Foi)",
    "test <who> (Or|Foi)",
    "effect (<who>|M) (X|Y) (Or+5|Foi-1/1h|Or+1/2h|pv-max+5|pv-max-8|absorbs=3|pv-1/1h type=feu) [secret]",
    "forget (Or|Foi)",
    "rename (Or|Foi) (Or|Foi|Arme)",
    "coming",
)
FORMS = {
    "brigandyne": (
        *_COMMON,
        "journey party distance=20km daily=12km (hazard=grand-froid|ambient=soif)",
        "set <who> (lifestyle=none|lifestyle=aise|sf=0|armour=3)",
        "damage <who> <amount> [torch] [groin] [continuous] [ignore-armour]",
        "apply <who> (asphyxie strangler=<name>|grand-froid naked|faim|soif|ensanglante|sonne)",
        "test <who> <stat> [edge=-4] [sight]",
        "fall <who> (2|4|7) [soft]",
        "ignore <name> <borne>",
        "fear <who> (troll|ogre) turns=2",
        "coat <name> <poison> [secret]",
        "drink <who> <drink> doses=(1|3|6) [meal]",
        "scene",
        "first-aid <name> by=<name> [source=1]",
        "doctor <who> by=<name> [harm=affaibli]",
        "buy <who> (remede for=<borne> [bonus=20]|potion pv=1d6)",
        "use <name> (remede|potion) [by=<name>]",
        "give <name> potion to=<name>",
        "spend <who> 1 sf",
        "(doctor|first-aid) <who> skill=50",
        "effect <who> Z (FOR+1d10|armour-2|edge+1|sf-1/1h|fear+1)",
    ),
    "guerre-astrale": (
        *_COMMON,
        "set <who> (temperature=-30|temperature=20|sleep=none|sleep=6h|sleep=5h)",
        "set <who> (fatigue=11|stabilised=yes|light=lune)",
        "test <who> (3|vitesse) [sight]",
        "strain <who> [cause=nage]",
        "rest <who> (sleep=6h|idle=10min|sleep=5h idle=<time>)",
        "move <who> <gait> [difficult] [for=(25s|1min)]",
        "move <name> (normal|hate|sprint) for=<time> [together] [meanwhile]",
        "rest <who> (sleep=6h|idle=50min) meanwhile",
        "journey (A|A,B) (days=2|distance=20km) [start=dusk] [day=48+1d4 night=5] [sleep=8h] [water=3]",
        "spend <who> 1 (pc|pm)",
        "effect <who> Z (move+2|temperature-50|fatigue+1/2h|pm+1/10min) [for=<time>]",
        "define p Diffus: force(15), latence(1d4 tours), durée(1h), effet(-1 PV par tour, -1 PC par minute)",
    ),
}
_POOLS = {
    "name": ("A", "B", "C"),
    "who": ("A", "A", "B", "C", "B,A", "all", "all,-fallen", "party/wounded"),
    "amount": ("1", "2", "4", "1d6", "2d6-3"),
    "time": ("5s", "3turns", "1min", "1d4min", "20min"),
}


def draw_line(random, campaign):
    """A line for this table. One that may set something ticking each turn never skips long."""
    game, world = campaign.game, campaign.world()
    borne = [id for c in world.characters for id in (*sorted(conditions(c)), *(e.id for e in c.effects))]
    pools = _POOLS | {
        "borne": [id for id in borne if id in game.choices("effect", world.table)] or ["nothing"],
        "rule": [
            f"{r.id}={value}" for r in game.house_rules if r.id != "gm-rolls" for value in list(r.values)[:3]
        ],
    }
    if is_calm(world):
        pools["time"] += ("3h", "14h", "1day", "3days")
    line = re.sub(r"\[(.*?)\]", lambda match: random.choice(("", match[1])), random.choice(FORMS[game.id]))
    line = re.sub(r"\(([^()]*\|[^()]*)\)", lambda match: random.choice(match[1].split("|")), line)
    return re.sub(
        r"<(\w+)>", lambda m: random.choice(pools.get(m[1]) or game.choices(m[1], world.table)), line
    )


def is_calm(world):
    quick = ("incendie", "asphyxie", "enflamme", "ensanglante", "sang-des-diables", "serpent-d-argent")
    quick += ("serpent-d-ombre", "chaleur-extreme", "froid-extreme", "larme-de-basilic", "p")
    return not any(effect.id in quick for c in world.characters if not c.dead for effect in c.effects)


def seat(game, seed):
    campaign = OpenCampaign.create(game, seed=seed)
    for line in (*PARTIES[game], *FIELDS * (seed % 2)):
        campaign.do(line)
    return campaign


def attempt(campaign, order):
    """What it did, or None for a refusal, which must read in both languages and change nothing."""
    before = campaign.world()
    try:
        return campaign.do(order)
    except Refusal as refusal:
        explain(refusal, campaign.game)
        assert campaign.world() == before
        return None


def explain(refusal, game):
    french, english = (Words(language, game).explain(refusal) for language in LANGUAGES)
    assert french != english


def words_of(id):
    """Text made of the language's own words and of anything else."""
    game = load_game(id)
    own = [word for verb in game.verbs for param in verb.params for word in param.spellings]
    own += [f"{word}=" for word in (*own, *(field.id for field in game.fields), "pv", *game.default_rules)]
    own += [
        *game.choices("effect", Table()),
        *game.damage_types,
        *(w for pool in _POOLS.values() for w in pool),
    ]
    marks = [*"\"«»“,=#()-+x/;:'", "0", "-1", "1e9", "9" * 30, "²", "٣", "ever", "start", "%s", "{who}"]
    word = st.sampled_from(own) | st.sampled_from(marks) | st.text(max_size=4)
    return st.lists(st.tuples(word, st.sampled_from(("", " ", " "))).map("".join), max_size=6).map("".join)
