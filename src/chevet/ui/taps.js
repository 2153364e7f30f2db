// A double tap is one tap, slightly nervous.

// The second click must not pass a second turn, or pour a second round.
export const once = (action) => (event) => event.detail !== 2 && action(event);

let first = null;

// Nor may it press whatever the first has brought under the finger, which nobody has read yet.
function guard(event) {
  const control = event.target.closest("button, a, summary");
  if (event.detail === 1) first = control && { control, box: control.getBoundingClientRect() };
  if (event.detail !== 2 || !first || !control || control === first.control) return;
  const { left, right, top, bottom } = first.box;
  const isSamePlace = event.x >= left && event.x <= right && event.y >= top && event.y <= bottom;
  const isRedrawn = control.dataset.key && control.dataset.key === first.control.dataset.key;
  if (!isSamePlace || isRedrawn) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", guard, { capture: true });
