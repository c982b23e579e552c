// Puts the playable board into whichever start the page shows.

import { Panel } from "./panel.js";
import { Rules } from "./rules.js";
import { byId } from "./view.js";

const play = byId("play");
/** @type {{ centres: number[][], jumps: number[][] }} */
const { centres, jumps } = JSON.parse(play.dataset.board ?? "");
const rules = new Rules(centres.length, jumps);
const panel = new Panel(rules, centres);

function followAddress() {
  const sections = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".start")]);
  const section = sections.find(({ id }) => `#${id}` === location.hash) ?? sections.find((it) => it.matches(".opening"));
  if (!section) return;
  for (const link of document.querySelectorAll("a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${section.id}` ? "true" : null;
  }
  // On a phone the row of starts scrolls sideways.
  const chip = /** @type {HTMLElement} */ (document.querySelector("nav [aria-current]"));
  chip.parentElement?.scrollTo({ left: chip.offsetLeft + 3 * chip.offsetWidth - innerWidth });
  section.querySelector(".figures")?.after(play);
  panel.open(rules.start(Number(section.dataset.hole)));
  play.hidden = false;
}

addEventListener("hashchange", followAddress);
followAddress();
