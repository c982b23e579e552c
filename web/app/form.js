// The form: shows the choices, and reports each change to them.

import { partsOf, showText } from "../../templates/report/script/view.js";
import { BUILTINS, knownBoard } from "./boards.js";
import { DEFAULTS, NO_HOLES, holesUpTo, renumbered } from "./choices.js";
import { centresOf, shapeOf } from "./drawing.js";
import { Editor } from "./editor.js";
import { byId, field } from "./page.js";
import { Picker } from "./picker.js";
import { save } from "./tools.js";
/** @import { Choices } from "./choices.js" */
/** @import { BoardFacts } from "./worker.js" */

const NUMBERS = /** @type {const} */ (["leave", "count", "fewest", "most"]);
const HOLE_SETS = /** @type {const} */ (["finish", "to", "starts", "pegs"]);

/** The name under which a drawn board is saved. It needs no quotes in a shell. */
export const BOARD_FILE = "my-board.txt";

export class Form {
  /** @type {Choices} */
  choices = DEFAULTS;
  isDrawing = false;
  /** @type {BoardFacts | undefined} Nothing while the drawing is no board. */
  board;
  /** @type {{ board: string, drawing: string } | undefined} The user's own board stays on offer while another is chosen. */
  own;
  ownOption = new Option("", "");
  /** Names a board that a link asks for and the list lacks. */
  unlistedOption = new Option();
  survivalOption = new Option("Full, explained", "why");

  /**
   * @param {(change: Partial<Choices>, gesture?: string) => void} change Changes in a row with one gesture are one step.
   * @param {(file: File) => void} openFile
   */
  constructor(change, openFile) {
    /** A new board clears the chosen holes, but leaves their picker open. */
    this.changeBoard = (/** @type {Pick<Choices, "board" | "drawing">} */ board) =>
      change({ ...board, ...NO_HOLES, starts: this.choices.starts && [] });

    const listed = BUILTINS.filter(({ jumps }) => jumps > 0);
    byId("board-name").append(...listed.map(({ name, holes }) => new Option(`${name} (${holes} holes)`, name)));
    byId("board-name").onchange = () => {
      const { value } = field("board-name");
      this.changeBoard(this.own && !value ? this.own : { board: value, drawing: undefined });
    };
    byId("open").onclick = () => byId("file").click();
    byId("file").onchange = () => {
      for (const file of field("file").files ?? []) openFile(file);
      // Otherwise the same file, once mended, could not be opened again.
      field("file").value = "";
    };
    const board = "drawing";
    this.editor = new Editor({
      onHole: (drawing, hole, isAdded) => change({ board, drawing, ...renumbered(this.choices, hole, isAdded) }, "editor"),
      onLattice: (drawing) => change({ board, drawing }),
      onClear: (drawing) => this.changeBoard({ board, drawing }),
    });
    byId("draw").onclick = () => {
      this.isDrawing = !this.isDrawing;
      // This changes no choice, and only shows the form afresh.
      change({ show: this.choices.show });
    };
    byId("save-board").onclick = byId("save-for-command").onclick = () => save(BOARD_FILE, this.drawing);

    for (const button of document.querySelectorAll("[data-task]")) {
      const task = /** @type {Choices["task"]} */ (button.getAttribute("data-task"));
      button.addEventListener("click", () => change({ task }));
    }
    for (const name of ["goal", "detail"]) byId(name).onchange = () => change({ [name]: field(name).value });
    for (const name of NUMBERS) byId(name).oninput = () => change({ [name]: Number(field(name).value) }, name);
    byId("unique").onchange = () => change({ unique: field("unique").checked });
    byId("which-starts").onchange = () => change({ starts: field("which-starts").value === "all" ? undefined : [] });
    byId("clear-pegs").onclick = () => change({ pegs: [] });
    byId("fill-pegs").onclick = () => change({ pegs: this.holes });
    this.pickers = HOLE_SETS.map((name) => {
      const press = (/** @type {number} */ index) => {
        const toggled = this.holes.filter((hole) => (this.choices[name] ?? []).includes(hole) !== (hole === index + 1));
        change({ [name]: name === "finish" ? [index + 1] : toggled }, name);
      };
      return { name, picker: new Picker(byId(name), press) };
    });
  }

  get holes() {
    return holesUpTo(this.board?.holes ?? 0);
  }

  get drawing() {
    return this.choices.drawing ?? knownBoard(this.choices)?.drawing ?? "";
  }

  /**
   * @param {Choices} choices
   * @param {BoardFacts | undefined} board
   */
  show(choices, board) {
    this.choices = choices;
    this.board = board;
    for (const button of document.querySelectorAll("[data-task]")) {
      button.ariaPressed = `${button.getAttribute("data-task") === choices.task}`;
    }
    for (const part of document.querySelectorAll("[data-for]")) {
      part.toggleAttribute("hidden", part.getAttribute("data-for") !== choices.task);
    }
    this.showBoard();
    field("goal").value = choices.goal;
    byId("leave").hidden = choices.goal !== "leave";
    // A number that is being typed is left as it is.
    for (const name of NUMBERS) if (Number(field(name).value) !== choices[name]) field(name).value = `${choices[name]}`;
    field("unique").checked = choices.unique;
    field("which-starts").value = choices.starts ? "chosen" : "all";
    const hasSurvivalAnyway = board?.hasSurvival ?? true;
    // Safari shows an option even if it is hidden, so one that does not apply is taken out.
    if (hasSurvivalAnyway) this.survivalOption.remove();
    else byId("detail").firstElementChild?.after(this.survivalOption);
    field("detail").value = choices.detail === "why" && hasSurvivalAnyway ? "usual" : choices.detail;
    this.showPickers();
  }

  showBoard() {
    const { choices: { board, drawing }, ownOption, unlistedOption } = this;
    if (drawing !== undefined) this.own = { board, drawing };
    ownOption.text = `Your own: ${this.own?.board}`;
    if (this.own && !ownOption.isConnected) byId("board-name").append(ownOption);
    unlistedOption.remove();
    if (drawing === undefined && !BUILTINS.some(({ name, jumps }) => name === board && jumps > 0)) {
      byId("board-name").append(Object.assign(unlistedOption, { text: board, value: board }));
    }
    field("board-name").value = drawing === undefined ? board : "";

    const shown = this.editor.drawing === this.drawing ? this.drawing : (this.board?.drawing ?? this.drawing);
    const isTooWide = this.isDrawing && !this.editor.show(shown);
    byId("editor").hidden = !this.isDrawing || isTooWide;
    byId("draw").ariaExpanded = `${this.isDrawing}`;
    byId("own-jumps").hidden = !shapeOf(shown).hasOwnJumps;
    const note = (this.board?.notes ?? []).map((it) => `About this file: ${it}.`).join(" ");
    showText(byId("board-note"), isTooWide ? "This board is too large for the grid. Change its file instead." : note);
  }

  showPickers() {
    const { task, goal, starts } = this.choices;
    const { lattice, points } = shapeOf(this.board?.drawing ?? "");
    const isUsed = { finish: goal === "finish", to: goal === "to", starts: task === "report" && starts, pegs: task === "position" };
    for (const { name, picker } of this.pickers) {
      byId(name).hidden = !this.board || !isUsed[name];
      if (byId(name).hidden) continue;
      picker.show(centresOf(lattice, points), (index) => {
        const isTicked = (this.choices[name] ?? []).includes(index + 1);
        return { isTicked, isPeg: isTicked && name !== "starts", text: `${index + 1}`, label: `Hole ${index + 1}` };
      });
    }
  }

  /** @param {Record<string, string>} faults A message for each part that is at fault. The others are cleared. */
  showFaults(faults) {
    const { board, ...others } = faults;
    const placed = { ...others, [byId("editor").hidden ? "board" : "drawing"]: board };
    for (const line of partsOf(document, ".fields .fault, .pickers .fault")) showText(line, placed[line.id.replace("-fault", "")] ?? "");
  }
}
