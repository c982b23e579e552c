// Drawing a board by clicking the points of a grid.

import { centresOf, drawingOf, shapeOf } from "./drawing.js";
import { byId, field } from "./page.js";
import { Picker } from "./picker.js";

/** The rows and columns of the grid, at first and at most. */
const [LEAST_SIDE, MOST_SIDE] = [9, 66];

const latticeField = field("lattice");

export class Editor {
  rows = 0;
  columns = 0;
  /** @type {Set<string>} The holes, each as its row and its place in that row. They stay put when the lattice changes. */
  holes = new Set();
  /** @type {string | undefined} The drawing that the grid shows. */
  drawing;

  /**
   * @param {object} listeners Each gets the new drawing.
   * @param {(drawing: string, hole: number, isAdded: boolean) => void} listeners.onHole
   * @param {(drawing: string) => void} listeners.onLattice
   * @param {(drawing: string) => void} listeners.onClear
   */
  constructor({ onHole, onLattice, onClear }) {
    const redrawn = () => (this.drawing = drawingOf(latticeField.value, this.cells().filter(({ key }) => this.holes.has(key))));
    this.picker = new Picker(byId("editor"), (index) => {
      const cells = this.cells();
      const isAdded = !this.holes.delete(cells[index].key);
      if (isAdded) this.holes.add(cells[index].key);
      const earlier = cells.slice(0, index).filter(({ key }) => this.holes.has(key));
      onHole(redrawn(), earlier.length + 1, isAdded);
    });
    latticeField.onchange = () => onLattice(redrawn());
    byId("clear-holes").onclick = () => {
      this.holes.clear();
      onClear(redrawn());
    };
    byId("enlarge").onclick = () => {
      [this.rows, this.columns] = [this.rows, this.columns].map((side) => Math.min(side + 2, MOST_SIDE));
      this.showGrid();
    };
  }

  /** The points of the grid, in reading order. */
  cells() {
    return Array.from({ length: this.rows * this.columns }, (_, index) => {
      const [row, place] = [Math.floor(index / this.columns), index % this.columns];
      const stagger = latticeField.value === "triangular" ? row % 2 : 0;
      return { key: `${row} ${place}`, row, place, column: 2 * place + stagger };
    });
  }

  /**
   * @param {string} drawing
   * @returns {boolean} Whether it fits the grid.
   */
  show(drawing) {
    if (drawing !== this.drawing && !this.centre(drawing)) return false;
    this.showGrid();
    return true;
  }

  /** @param {string} drawing */
  centre(drawing) {
    const { lattice, points } = shapeOf(drawing);
    const height = points.reduce((most, { row }) => Math.max(most, row + 1), 0);
    const width = points.reduce((most, { column }) => Math.max(most, Math.ceil(column / 2) + 1), 0);
    if (Math.max(height, width) + 2 > MOST_SIDE) return false;
    [this.rows, this.columns] = [height, width].map((side) => Math.max(side + 2, LEAST_SIDE));
    const [top, left] = [(this.rows - height) >> 1, (this.columns - width) >> 1];
    // On the triangular grid a point's row and column are both even or both odd.
    const nudge = lattice === "triangular" && points.length > 0 ? (points[0].row + top + points[0].column) % 2 : 0;
    this.holes = new Set(points.map(({ row, column }) => `${row + top} ${left + ((column + nudge) >> 1)}`));
    latticeField.value = lattice;
    this.drawing = drawing;
    return true;
  }

  showGrid() {
    const cells = this.cells();
    let holes = 0;
    this.picker.show(centresOf(latticeField.value, cells), (index) => {
      const { key, row, place } = cells[index];
      const isTicked = this.holes.has(key);
      return { isTicked, text: isTicked ? `${++holes}` : "", label: `Row ${row + 1}, place ${place + 1}` };
    });
  }
}
