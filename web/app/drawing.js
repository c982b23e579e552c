// Where the holes of a board file stand. Only the library's own layout is read here: it reads all others itself.

/** @typedef {{ row: number, column: number }} Point Neighbours in a row are two columns apart. */

/** @param {string} drawing */
export function shapeOf(drawing) {
  const rows = drawing.split("\n").filter((line) => /^(-|[ o]+)$/.test(line));
  const points = rows.flatMap((line, row) => [...line.matchAll(/o/g)].map(({ index }) => ({ row, column: index })));
  const lattice = /^lattice: (square-diagonal|square)$/m.exec(drawing)?.[1] ?? "triangular";
  return { lattice, points, hasOwnJumps: /^(add|remove)-jump:/m.test(drawing) };
}

/**
 * @param {string} lattice
 * @param {Point[]} points In reading order.
 */
export function drawingOf(lattice, points) {
  const left = Math.min(...points.map(({ column }) => column));
  /** @type {string[]} */
  const rows = [];
  for (const { row, column } of points) {
    const line = row - points[0].row;
    rows[line] = `${(rows[line] ?? "").padEnd(column - left)}o`;
  }
  return [`lattice: ${lattice}`, ...Array.from(rows, (line) => line ?? "-"), ""].join("\n");
}

/**
 * The centres of the points in a picture, where neighbours are 100 apart.
 * @param {string} lattice
 * @param {Point[]} points
 */
export function centresOf(lattice, points) {
  return points.map(({ row, column }) => [50 * column, (lattice === "triangular" ? 87 : 100) * row]);
}

/**
 * Those of some holes that are nearest the middle of the board.
 * @param {string} drawing
 * @param {number[]} holes
 */
export function middleHoles(drawing, holes) {
  const { lattice, points } = shapeOf(drawing);
  const centres = centresOf(lattice, points);
  const middle = [0, 1].map((axis) => centres.reduce((sum, centre) => sum + centre[axis], 0) / centres.length);
  const distances = holes.map((hole) => Math.hypot(...centres[hole - 1].map((place, axis) => place - middle[axis])));
  // The rows of a triangular grid are a whole number apart, which makes equal distances differ a little.
  return holes.filter((_, index) => distances[index] < Math.min(...distances) + 1);
}
