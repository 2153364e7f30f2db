// @ts-check
// A file is kept as blocks, so that a hit costs about as little in an old campaign as in a new one.

/** @typedef {Uint8Array<ArrayBuffer>} Block */
/** @typedef {{ blocks: Block[], modified: number }} KeptFile */
/** @typedef {Map<string, KeptFile>} Files */
/** @typedef {{ blocks: (Block | null)[], modified: number }} Edit A block that is as it was is null. */
/** @typedef {Map<string, Edit | null>} Changes A file that is gone is null. */

const BLOCK = 16384;

/** @type {(one: Block, other: Block | undefined) => boolean} */
function same(one, other) {
  if (one.length !== other?.length) return false;
  if (one.length < BLOCK || one.byteOffset % 4) return one.every((byte, at) => byte === other[at]);
  const left = new Int32Array(one.buffer, one.byteOffset, one.length / 4);
  const right = new Int32Array(other.buffer, other.byteOffset, left.length);
  for (let at = 0; at < left.length; at++) if (left[at] !== right[at]) return false;
  return true;
}

/** @type {(bytes: Block, before: Block[]) => Edit["blocks"]} */
export const changedBlocks = (bytes, before) =>
  Array.from({ length: Math.ceil(bytes.length / BLOCK) }, (_, index) => {
    const block = bytes.subarray(index * BLOCK, (index + 1) * BLOCK);
    return same(block, before[index]) ? null : block.slice();
  });

/** @type {(before: Block[] | undefined, edit: Edit) => KeptFile} */
export const edited = (before = [], { blocks, modified }) => ({
  blocks: blocks.map((block, index) => block ?? before[index]),
  modified,
});

/** @param {Block[]} blocks */
export const sizeOf = (blocks) => blocks.reduce((size, block) => size + block.length, 0);

/** @param {Block[]} blocks */
export function joined(blocks) {
  const bytes = new Uint8Array(sizeOf(blocks));
  for (const [index, block] of blocks.entries()) bytes.set(block, index * BLOCK);
  return bytes;
}
