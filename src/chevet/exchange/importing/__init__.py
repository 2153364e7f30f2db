"""From files to one command, with a report to show before it is played. Nothing here changes a campaign."""

from chevet.exchange.importing.plan import SAMPLE_NAMES, Plan, Source, plan_import, sample
from chevet.exchange.importing.planner import OnClash
from chevet.exchange.importing.report import Note
from chevet.exchange.importing.sources import readings_of

__all__ = ["SAMPLE_NAMES", "Note", "OnClash", "Plan", "Source", "plan_import", "readings_of", "sample"]
