import pytest

from chevet.core.fields import written_fields
from chevet.desk import Desk


@pytest.mark.parametrize("move", ["0", "100", "4,5", "0,000001"])
def test_written_fields_read_back_unchanged(move):
    desk = Desk.create("guerre-astrale")
    desk.do(f"add A pv=-2/9 move={move} temperature=-20,5 sleep=7h30 resistant=feu,acide pc=1/4")
    desk.do({"verb": "add", "who": "B", "fields": written_fields(desk.game, desk.world().characters[0])})
    original, copy = desk.world().characters
    assert (copy.sheet, copy.body.pv, copy.body.pv_max) == (original.sheet, -2, 9)
