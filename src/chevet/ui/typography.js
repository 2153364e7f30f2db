// Keeps punctuation with its word and a number with its unit, whichever script wrote the text.
// The engine's own strings keep plain spaces, for terminals and exports.
const BREAKS = / (?=[:;!?»%→])|([«→]|n°) |(\d) (?=(?:PV|h|min|s)(?![\p{L}’]))/gu;
// What gets copied or typed back must stay as it is.
const VERBATIM = "code, kbd, pre, script, textarea, option:not([value])";

function tie(node) {
  if (node.nodeType !== Node.TEXT_NODE) return node.childNodes.forEach(tie);
  const tied = node.data.replace(BREAKS, "$1$2\u00a0");
  if (tied !== node.data && !node.parentElement?.closest(VERBATIM)) node.data = tied;
}

// Observers run before the next paint, so the plain spaces are never seen.
new MutationObserver((changes) => changes.forEach(({ addedNodes }) => addedNodes.forEach(tie))).observe(document.body, {
  childList: true,
  subtree: true,
});
tie(document.body);
