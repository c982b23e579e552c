// The pages that several tests read.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { folder, report } from "./harness.js";

export const triangle = report();
/** Its counts are long, and its chances tiny. */
export const manyGames = report(
  ...["--board", fileURLToPath(new URL("../data/many-games.txt", import.meta.url))],
  ...["--start", "16", "--tables", "core"],
);

/** The largest board that the page counts by itself. */
export const triangle6 = report("--board", "triangle6", "--tables", "core,first_jumps,survival");
writeFileSync(join(folder, "row.txt"), `lattice: square\n${"o ".repeat(64)}`);
/** The most holes that a board can have, in a shape that is quick to count. */
export const row64 = report("--board", "row.txt", "--start", "1,3,4,61,62,64", "--tables", "core");
