"""How crowded the GM's screen is. Each measure takes a Playwright page or frame."""

from tapping import PARTY

_FOES = ("add Bandit pv=18 count=6 npc", "combat start", "damage Aubin,Berthe,Bandit-2 5")
FIGHTS = {
    "brigandyne": (*PARTY, *_FOES, "effect party Bénédiction tests+10 for=1min"),
    "guerre-astrale": (
        "add Aubin,Berthe,Côme,Dagna pv=34 robustesse=5 move=10",
        *_FOES,
        "effect party Bénédiction tests+2 for=1min",
    ),
}
_CONTROLS = """[...document.querySelectorAll("a[href], button, select, summary")]
  .filter((control) => control.checkVisibility())"""


def above_the_cards(page):
    """The labels of all that can be pressed in the top bar, or between it and the first card."""
    return page.evaluate(f"""() => {{
      const cards = document.querySelector(".cards").getBoundingClientRect();
      const isAbove = ({{ top, left }}) => top < cards.top && left < cards.right;
      return {_CONTROLS}
        .filter((control) => control.closest(".top") || isAbove(control.getBoundingClientRect()))
        .map((control) => control.innerText);
    }}""")


def out_of_view(page):
    """The cards of which a corner is scrolled away or covered."""
    return page.evaluate("""() => [...document.querySelectorAll("article")].filter((card) => {
      const { left, right, top, bottom } = card.getBoundingClientRect();
      const corners = [[left + 12, top + 2], [right - 12, bottom - 2]];
      return !corners.every((corner) => card.contains(document.elementFromPoint(...corner)));
    }).map((card) => card.ariaLabel)""")


def tiny_targets(page):
    return page.evaluate(f"""() => {_CONTROLS}.filter((control) => {{
      const {{ width, height }} = control.getBoundingClientRect();
      return Math.min(width, height) < 23.5;
    }}).map((control) => control.outerHTML.slice(0, 100))""")


def broken_words(page):
    return page.evaluate(r"""() => {
      const [texts, broken] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
      while (texts.nextNode()) {
        const text = texts.currentNode;
        if (text.parentElement.closest(".sr-only")) continue;
        for (const { 0: word, index } of text.data.matchAll(/\p{L}{2,}/gu)) {
          const range = new Range();
          range.setStart(text, index);
          range.setEnd(text, index + word.length);
          if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
        }
      }
      return broken;
    }""")
