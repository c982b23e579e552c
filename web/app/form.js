// The form: shows the choices, and reports each change to them.

import { byId } from "../../templates/report/script/view.js";
import { NO_HOLES, holesUpTo } from "./choices.js";
import { centresOf, shapeOf } from "./drawing.js";
import { Editor } from "./editor.js";
import { download } from "./files.js";
import { BOARD_FILE } from "./forecast.js";
import { Picker } from "./picker.js";
import { pegsOf } from "./question.js";
/** @import { Choices } from "./choices.js" */
/** @import { BoardFacts } from "./worker.js" */

const NUMBERS = /** @type {const} */ (["leave", "count", "fewest", "most"]);
const HOLE_SETS = /** @type {const} */ (["finish", "to", "starts", "pegs"]);

/** @param {string} id */
export function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

export class Form {
  isDrawing = false;
  /** @type {BoardFacts | undefined} Nothing while the drawing is no board. */
  board;
  /** @type {{ board: string, drawing: string } | undefined} The user's own board stays on offer while another is chosen. */
  own;

  /**
   * @param {Choices} choices
   * @param {Map<string, BoardFacts>} builtinBoards
   * @param {(change: Partial<Choices>) => void} change
   */
  constructor(choices, builtinBoards, change) {
    this.choices = choices;
    this.builtinBoards = builtinBoards;
    /** A new board clears the chosen holes, but leaves their picker open. */
    this.changeBoard = (/** @type {{ board: string, drawing: string | undefined }} */ board) =>
      change({ ...board, ...NO_HOLES, starts: this.choices.starts && [] });

    this.ownOption = new Option("", "");
    const options = [...builtinBoards.values()].filter(({ jumps }) => jumps > 0);
    byId("board").append(...options.map(({ name, holes }) => new Option(`${name} (${holes} holes)`, name)), this.ownOption);
    byId("board").onchange = () => {
      const { value } = field("board");
      this.changeBoard(this.own && !value ? this.own : { board: value, drawing: undefined });
    };
    this.editor = new Editor((drawing) => this.changeBoard({ board: "drawing", drawing }));
    byId("draw").onclick = () => {
      this.isDrawing = !this.isDrawing;
      change({});
    };
    byId("save-board").onclick = byId("save-for-command").onclick = () => download(new File([this.drawing], BOARD_FILE));

    for (const button of document.querySelectorAll("[data-task]")) {
      const task = /** @type {Choices["task"]} */ (button.getAttribute("data-task"));
      button.addEventListener("click", () => change({ task }));
    }
    for (const name of ["goal", "detail"]) byId(name).onchange = () => change({ [name]: field(name).value });
    for (const name of NUMBERS) byId(name).oninput = () => change({ [name]: Number(field(name).value) });
    byId("unique").onchange = () => change({ unique: field("unique").checked });
    byId("which-starts").onchange = () => change({ starts: field("which-starts").value === "all" ? undefined : [] });
    byId("clear-pegs").onclick = () => change({ pegs: [] });
    byId("fill-pegs").onclick = () => change({ pegs: this.holes });
    this.pickers = HOLE_SETS.map((name) => {
      const press = (/** @type {number} */ index) => {
        const toggled = this.holes.filter((hole) => this.ticked(name).includes(hole) !== (hole === index + 1));
        change({ [name]: name === "finish" ? [index + 1] : toggled });
      };
      return { name, picker: new Picker(byId(name), press) };
    });
  }

  get holes() {
    return holesUpTo(this.board?.holes ?? 0);
  }

  get drawing() {
    return this.choices.drawing ?? this.builtinBoards.get(this.choices.board)?.drawing ?? "";
  }

  /** @param {(typeof HOLE_SETS)[number]} name */
  ticked(name) {
    const { choices, board } = this;
    return name === "pegs" && board ? pegsOf({ choices, board }) : (choices[name] ?? []);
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
    const hasSurvivalAnyway = board?.tables.includes("survival") ?? true;
    byId("detail").querySelector("[value=why]")?.toggleAttribute("hidden", hasSurvivalAnyway);
    field("detail").value = choices.detail === "why" && hasSurvivalAnyway ? "usual" : choices.detail;
    this.showPickers();
  }

  showBoard() {
    const { choices: { board, drawing }, ownOption } = this;
    if (drawing !== undefined) this.own = { board, drawing };
    const isUnlisted = drawing === undefined && this.board?.jumps === 0;
    ownOption.hidden = !this.own && !isUnlisted;
    ownOption.text = isUnlisted ? board : `Your own: ${this.own?.board}`;
    field("board").value = drawing === undefined && !isUnlisted ? board : "";

    const shown = this.editor.drawing === this.drawing ? this.drawing : (this.board?.drawing ?? this.drawing);
    const isTooWide = this.isDrawing && !this.editor.show(shown);
    byId("editor").hidden = !this.isDrawing || isTooWide;
    byId("draw").ariaExpanded = `${this.isDrawing}`;
    const losesJumps = this.isDrawing && shapeOf(shown).hasOwnJumps;
    if (isTooWide) byId("board-note").textContent = "This board is too large for the grid. Change its file instead.";
    else if (losesJumps) byId("board-note").textContent = "This board adds or removes jumps. Changing its holes undoes that.";
  }

  showPickers() {
    const { task, goal, starts } = this.choices;
    const { lattice, points } = shapeOf(this.board?.drawing ?? "");
    const isUsed = { finish: goal === "finish", to: goal === "to", starts: task === "report" && starts, pegs: task === "position" };
    for (const { name, picker } of this.pickers) {
      byId(name).hidden = !this.board || !isUsed[name];
      if (byId(name).hidden) continue;
      picker.show(centresOf(lattice, points), (index) => {
        const isTicked = this.ticked(name).includes(index + 1);
        return { isTicked, isPeg: isTicked && name !== "starts", text: `${index + 1}`, label: `Hole ${index + 1}` };
      });
    }
  }

  /** @param {Record<string, string>} faults A message for each part that is at fault. The others are cleared. */
  showFaults(faults) {
    const { board, ...others } = faults;
    const placed = { ...others, [byId("editor").hidden ? "board" : "drawing"]: board };
    for (const line of document.querySelectorAll(".fault[id]")) {
      const text = placed[line.id.replace("-fault", "")] ?? "";
      // A screen reader would say it again.
      if (line.textContent !== text) line.textContent = text;
    }
  }
}
