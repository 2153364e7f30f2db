"""How the verbs about conditions, hazards, toxins, effects, stocks and epidemics are spelt."""

from chevet.core.model.commands import Rename
from chevet.core.model.syntax import BY, FOR, SECRET, WHO, Verb, arg, flag, key
from chevet.core.verbs import consequences
from chevet.effects.model import commands
from chevet.effects.verbs import (
    applying,
    blows,
    declaring,
    epidemics,
    giving,
    homebrew,
    naming,
    stocks,
    testing,
)

_BORNE = arg("id", "word", "effect", is_closed=False)
_TOXIN = arg("id", "word", "peril", is_closed=False)
_KIND = key("kind", "kind type", "word")
_EFFECT_PARAMS = (
    WHO,
    arg("name", "word"),
    arg("changes", "changes"),
    FOR,
    SECRET,
    key("leaves", "except sauf", "words", "damage"),
    key("conditions", "conditions etats etat condition", "words", "condition"),
    key("resistant", "resistant resistances resistance", "words", "damage"),
    key("vulnerable", "vulnerable vulnerabilites vulnerabilite", "words", "damage"),
    key("immune", "immune immunites immunite immunise", "words", "damage"),
    key("spared", "spared insensible", "words", "spared"),
    key("absorbs", "absorbs absorbe", "amount"),
    key("type", "type type", "word", "damage"),
)


# A game may take the place of these four with copies that have its own options.
APPLY = Verb(
    commands.Apply,
    "applique",
    (
        WHO,
        arg("id", "word", "effect"),
        FOR,
        key("save", "save jet", "yes"),
        key("incubation", "incubation", "duration"),
        SECRET,
    ),
    each=applying.apply,
    check=applying.check_apply,
)
REMOVE = Verb(
    commands.Remove,
    "retire",
    (WHO, _BORNE),
    each=applying.remove,
    check=applying.check_borne,
    fits=applying.require_borne,
    on_model=giving.take_from_model,
)
DIFFICULTY = key("difficulty", "difficulty difficulte", "integer")
HIT_PARAMS = (
    WHO,
    arg("parts", "parts", "damage"),
    BY,
    key("toxin", "toxin toxine", "word", "toxin"),
    SECRET,
    key("save", "save jet", "word", "stat", is_closed=False),
    flag("avoid", "avoid esquive"),
    flag("half", "half moitie"),
    flag("shared", "shared commun"),
    flag("clean", "clean sans-venin"),
)
DAMAGE = Verb(
    commands.Damage, "degats", (*HIT_PARAMS, DIFFICULTY), blows.prepare, blows.hit, check=blows.check
)
TEST = Verb(
    commands.Test,
    "test",
    (WHO, arg("stat", "word", "stat", is_closed=False), DIFFICULTY, *consequences.PARAMS),
    consequences.vet,
    testing.test,
    check=testing.check,
    tasks=consequences.TASKS,
)

EFFECT_VERBS = (
    DAMAGE,
    TEST,
    APPLY,
    REMOVE,
    Verb(
        commands.Reveal,
        "revele",
        (WHO, _TOXIN),
        each=applying.reveal,
        check=applying.check_borne,
        fits=applying.require_named,
    ),
    Verb(
        commands.Action,
        "action",
        (WHO, _TOXIN),
        each=applying.action,
        check=applying.check_borne,
        fits=applying.find_action,
    ),
    Verb(
        commands.Last,
        "dure",
        (WHO, _BORNE, arg("duration", "duration")),
        each=applying.last,
        check=applying.check_borne,
        fits=applying.find_timed,
    ),
    Verb(
        commands.Effect,
        "effet",
        _EFFECT_PARAMS,
        giving.keep_in_mind,
        giving.give,
        check=giving.read,
        on_model=giving.give_to_model,
    ),
    Verb(
        commands.Supply,
        "denree",
        (arg("name", "word", "need", is_closed=False), key("lack", "lack manque", "word", "lack")),
        stocks.declare,
    ),
    Verb(
        commands.Stock,
        "reserves",
        (arg("team", "word", "stock", is_closed=False), arg("fields", "pairs", "need")),
        stocks.stock,
        check=stocks.read_changes,
        recur=stocks.serve,
        tasks={stocks.Fare: stocks.fare},
    ),
    Verb(
        commands.Epidemic,
        "epidemie",
        (
            arg("id", "word", "disease"),
            key("among", "among parmi", "who"),
            key("contacts", "contacts contacts", "word"),
            SECRET,
        ),
        epidemics.begin,
        check=epidemics.read_contacts,
        recur=epidemics.spread,
        tasks={commands.Recovered: epidemics.recovered, epidemics.Mingle: epidemics.mingle},
        kept_in=("scene",),
    ),
    Verb(
        commands.DeclareField,
        "champ",
        (
            arg("name", "word"),
            arg("kind", "word", "field-kind", is_closed=False),
            key("default", "default defaut", "text"),
            SECRET,
        ),
        declaring.declare,
        kept_in=(),
    ),
    Verb(
        commands.Display,
        "affiche",
        (key("cards", "cards cartes", "words", "shown"), key("rows", "rows lignes", "words", "shown")),
        declaring.display,
        kept_in=(),
    ),
    Verb(commands.Pin, whole=declaring.pin, kept_in=()),
    Verb(commands.Brew, whole=homebrew.brew, kept_in=()),
    Verb(
        commands.Forget,
        "oublie",
        (arg("id", "word", "kept", is_closed=False), _KIND),
        naming.forget,
    ),
    Verb(Rename, "renomme", (arg("who", "name"), arg("name", "word"), _KIND), naming.rename),
)
