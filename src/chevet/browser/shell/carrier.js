// @ts-check
// The first script of a screen's frame: it hands the shell's carrier to the transport, then runs the screen's own.
import { page } from "../../ui/lib.js";
import "../../ui/theme.js";
import { useCarrier } from "../../ui/transport.js";

/** @param {Record<string, () => Promise<unknown>>} scripts By their paths in the package. */
export async function open(scripts) {
  useCarrier(/** @type {any} */ (frameElement).carrier);
  for (const path of page.scripts) await scripts[path]();
}
