// Links that download files.

/**
 * Replaces the links in an element, and frees the files of the old ones.
 * @param {HTMLElement} holder
 * @param {[label: string, file: File][]} files
 */
export function showDownloads(holder, files) {
  for (const old of holder.querySelectorAll("a")) URL.revokeObjectURL(old.href);
  holder.replaceChildren(...files.map(([label, file]) => linkTo(file, label)));
}

/** @param {File} file */
export function download(file) {
  linkTo(file, "").click();
}

/**
 * @param {File} file
 * @param {string} textContent
 */
function linkTo(file, textContent) {
  // With no type, a browser may take a file for text and add .txt to its name.
  const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  return Object.assign(document.createElement("a"), { href, download: file.name, textContent });
}
