// @ts-check
// A double tap is one tap, slightly nervous.
const DOUBLE_TAP_MS = 350;
const FINGER_PX = 24;

let touch = { count: 0, time: 0, x: 0, y: 0 };

// iOS gives every click a `detail` of 1, so a finger's taps are counted here.
/** @param {PointerEvent} event */
function countTouch({ pointerType, timeStamp: time, clientX: x, clientY: y }) {
  const follows = time - touch.time < DOUBLE_TAP_MS && Math.hypot(x - touch.x, y - touch.y) < FINGER_PX;
  touch = { count: pointerType === "mouse" ? 0 : 1 + (follows ? touch.count : 0), time, x, y };
}

// 1 for a first tap, 2 for a second, and 0 for a key.
/** @param {MouseEvent} click */
const rankOf = (click) => click.detail && Math.max(click.detail, touch.count);

// The second click must not pass a second turn, or pour a second round.
/** @param {(click: MouseEvent) => unknown} action */
export const once = (action) => (/** @type {MouseEvent} */ click) => rankOf(click) !== 2 && action(click);

/** @type {{ control: HTMLElement, box: DOMRect } | null} */
let first = null;

// Nor may it press whatever the first has brought under the finger, which nobody has read yet.
/** @param {MouseEvent} click */
function guard(click) {
  const found = click.target instanceof Element && click.target.closest("button, a, summary");
  const control = found instanceof HTMLElement ? found : null;
  if (rankOf(click) === 1) first = control && { control, box: control.getBoundingClientRect() };
  if (rankOf(click) !== 2 || !first || !control || control === first.control) return;
  const { left, right, top, bottom } = first.box;
  const isSamePlace = click.x >= left && click.x <= right && click.y >= top && click.y <= bottom;
  if (!isSamePlace) return;
  click.preventDefault();
  click.stopPropagation();
}

addEventListener("pointerdown", countTouch, { capture: true });
addEventListener("click", guard, { capture: true });
