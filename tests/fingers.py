"""Whether a finger can hit every control."""

_SMALL = """(root) => [...root.querySelectorAll("a[href], button, input, select, summary, textarea")]
  .filter((control) => control.checkVisibility())
  .map((control) => (control.matches("[type=checkbox], [type=radio]") && control.closest("label")) || control)
  .map((target) => [target.outerHTML.slice(0, 120), target.getBoundingClientRect()])
  .filter(([, box]) => Math.min(box.width, box.height) < 43.5)
  .map(([html, box]) => `${Math.round(box.width)} x ${Math.round(box.height)}: ${html}`)"""


def small_targets(locator):
    """The controls in it that are under 44 px wide or high."""
    return locator.evaluate(_SMALL)
