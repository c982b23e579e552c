// Reads a PDF back, with Poppler's tools.

import { execFileSync } from "node:child_process";

export const poppler = (tool, options, pdf) => execFileSync(tool, options, { input: pdf, maxBuffer: 1 << 28 });

/** The text of each sheet. */
export const sheetsOf = (pdf) => `${poppler("pdftotext", ["-raw", "-", "-"], pdf)}`.split("\f").slice(0, -1);

/** Paper wraps lines in other places, and may join letters into ligatures. */
export const squeezed = (words) => words.normalize("NFKC").replace(/\s/g, "");
