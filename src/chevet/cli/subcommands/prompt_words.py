"""The words that only the prompt knows."""

from chevet.core.notation.text import slug

# English, French, then other spellings.
PROMPT_WORDS = (
    ("show", "groupe", "party"),
    ("log", "journal"),
    ("detail", "detail"),
    ("rolls", "jets"),
    ("rules", "regles"),
    ("help", "aide"),
    ("quit", "quitte", "quitter", "exit"),
)
MEANINGS = {spelling: spellings[0] for spellings in PROMPT_WORDS for spelling in spellings}


def meaning_of(word: str) -> str | None:
    return "help" if word == "?" else MEANINGS.get(slug(word))
