// @ts-check
// The archives that the builder wrote at the end of the document, in base 64.

export class CutShort extends Error {}

/** @returns {Promise<Record<string, string>>} */
export async function readParts() {
  if (document.readyState === "loading") await new Promise((parsed) => addEventListener("DOMContentLoaded", parsed));
  if (!document.getElementById("end")) throw new CutShort();
  const found = [...document.querySelectorAll("[data-part]")];
  return Object.fromEntries(found.map((part) => [part.getAttribute("data-part"), part.textContent]));
}

/**
 * Six times as quick as fetching a data: address.
 * @param {string} part
 */
export function decoded(part) {
  const text = atob(part);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/**
 * @param {string} part
 * @param {string} [type]
 */
export function unzipped(part, type = "application/octet-stream") {
  const stream = new Response(decoded(part)).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}
