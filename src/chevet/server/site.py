"""What one running server is."""

from dataclasses import dataclass, field

from chevet.app.application import App
from chevet.app.request import Installation
from chevet.server.work import Work


@dataclass
class Site:
    app: App
    installation: Installation
    language: str
    language_was_asked: bool = False  # by --lang, which then beats the GM's browser
    gm_language: str | None = None  # of the last page that he opened
    work: Work = field(default_factory=Work)
