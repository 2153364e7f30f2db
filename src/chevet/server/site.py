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
    work: Work = field(default_factory=Work)
