"""The line about backups counts among the twelve buttons, and leaves room for a whole fight."""

import pytest
from calling import write_campaign
from crowding import FIGHTS, above_the_cards, out_of_view
from one_file import Tab
from playwright.sync_api import expect


@pytest.mark.parametrize("game", FIGHTS)
def test_a_fight_fits_under_the_line_about_backups(context, address, tmp_path, game):
    write_campaign(tmp_path / "Gué.chevet", game, FIGHTS[game], 1)
    tab = Tab.open(context, address)
    tab.restore(tmp_path / "Gué.chevet")
    tab.enter("Gué")
    frame = tab.page.frames[-1]
    expect(tab.screen.get_by_role("article")).to_have_count(10)
    for own in (2, 1):
        expect(tab.bar.get_by_role("button")).to_have_count(own)
        expect(tab.screen.locator(".top button")).to_have_count(12 - own)
        assert len(above_the_cards(frame)) == 12 - own
        assert not out_of_view(frame)
        if own == 2:
            tab.press("Compris", tab.bar)
