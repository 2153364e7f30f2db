"""Which language to speak."""

import os
import sys

from chevet.core.refusal import Refusal

_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")
_WINDOWS_FRENCH = 0x0C


def system_language() -> str:
    name = next(filter(None, map(os.environ.get, _VARIABLES)), "")
    if not name and sys.platform == "win32":
        import ctypes

        # The low ten bits of a language identifier are the language, whatever the country.
        return "fr" if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _WINDOWS_FRENCH else "en"
    # As in gettext, LANGUAGE is a list of preferences that the C locale overrides.
    preferred = "" if name.partition(".")[0] in ("C", "POSIX") else os.environ.get("LANGUAGE", "")
    spoken = [choice[:2].lower() for choice in (*preferred.split(":"), name)]
    return next((language for language in spoken if language in ("fr", "en")), "en")


def take_language(arguments: list[str]) -> tuple[str | None, list[str]]:
    """`--lang` is read before the other arguments, so that their mistakes are told in that language."""
    language, kept, words = None, [], iter(arguments)
    for word in words:
        if word == "--":
            kept += [word, *words]
        elif word.partition("=")[0] == "--lang":
            language = (word.partition("=")[2] if "=" in word else next(words, "")).lower()
            if not language:
                raise Refusal("option-needs-value", option="--lang")
        else:
            kept.append(word)
    return language, kept
