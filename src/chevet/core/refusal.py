"""The one exception that bad input raises."""

from typing import Any


class Refusal(Exception):
    """A command or a file was refused, and nothing changed.

    `code` is stable. `message` names the cause and the mend in the campaign's language.
    """

    def __init__(self, code: str, /, **params: Any) -> None:
        super().__init__(code)
        self.code = code
        self.params = params
        self.message = ""

    def __str__(self) -> str:
        return self.message or self.code

    def plain(self) -> dict[str, Any]:
        """As data that an event can hold."""
        params = {k: v.plain() if isinstance(v, Refusal) else v for k, v in self.params.items()}
        return {"code": self.code, "params": params}
