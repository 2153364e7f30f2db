from chevet.desk import Desk
from chevet.views.board import board
from chevet.wording.words import Words


def test_what_a_question_holds_up_is_due_now_and_not_this_turn():
    desk = Desk.create("brigandyne")
    for line in ("add A rolls=manual", "apply A verdasse save=no", "advance 1day"):
        desk.do(line)
    assert board(desk.game, desk.world(), Words("fr", desk.game)).coming[0].when == "maintenant"
