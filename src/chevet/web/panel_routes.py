"""The routes behind the panels of the GM's screen. They are internal: only the panels call them."""

from litestar.handlers import HTTPRouteHandler

from chevet.web import panel_exchange, panel_homebrew, panel_prognosis, panel_rules

ROUTES: list[HTTPRouteHandler] = [
    panel_prognosis.horizons,
    panel_prognosis.prognosis,
    panel_prognosis.recovery,
    panel_rules.reference,
    panel_rules.danger,
    panel_rules.house_rules,
    panel_homebrew.catalogue,
    panel_homebrew.check,
    panel_homebrew.draft_danger,
    panel_homebrew.read_pasted,
    panel_exchange.preview_import,
    panel_exchange.apply_import,
    panel_exchange.party,
    panel_exchange.archive,
    panel_exchange.pack,
    panel_exchange.recap,
    panel_exchange.printable_recap,
]
