"""From files to one command, with a report to show before it is played. Nothing here changes a campaign."""

from chevet.exchange.importing.plan import OnClash, Plan, Source, plan_import
from chevet.exchange.importing.report import Note
from chevet.exchange.importing.sources import readings_of

__all__ = ["Note", "OnClash", "Plan", "Source", "plan_import", "readings_of"]
