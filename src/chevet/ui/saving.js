// @ts-check
// Hands a file over to the GM.

// On an iPad's Home Screen a download fails without a word. The share sheet works, and tells how it ended.
/** @param {File} file */
const needsSharing = (file) =>
  navigator.vendor.startsWith("Apple") && navigator.maxTouchPoints > 0 && navigator.canShare?.({ files: [file] });

/**
 * Gives false if it is known not to have been saved.
 * @param {File} file
 */
export async function saveFile(file) {
  if (needsSharing(file))
    return navigator.share({ files: [file] }).then(
      () => true,
      () => false,
    );
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return true;
}
