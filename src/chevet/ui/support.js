// Uncovers the page's notice in a browser too old for it. Such a browser must be able to read this
// script, so it has no declaration, no arrow and no `?.`.
if (
  !("replaceChildren" in document.body) ||
  (document.querySelector("#too-old.for-gm") &&
    !(CSS.supports("color", "color-mix(in srgb, red, red)") && CSS.supports("selector(:has(a))")))
) {
  /** @type {HTMLElement} */ (document.getElementById("too-old")).removeAttribute("hidden");
}
