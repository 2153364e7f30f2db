// @ts-check
// The archives that the builder wrote at the end of the document, in base 64.

/** @returns {Promise<Record<string, string>>} */
export async function readParts() {
  if (document.readyState === "loading") await new Promise((parsed) => addEventListener("DOMContentLoaded", parsed));
  const found = [...document.querySelectorAll("[data-part]")];
  return Object.fromEntries(found.map((part) => [part.getAttribute("data-part"), part.textContent]));
}

/** @param {string} part */
export const decoded = (part) => fetch(`data:;base64,${part}`);

/**
 * @param {string} part
 * @param {string} [type]
 */
export async function unzipped(part, type = "application/octet-stream") {
  const stream = (await decoded(part)).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}
