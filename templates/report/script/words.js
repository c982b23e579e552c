// What the playable board says.

import { hasPeg, pegCount } from "./rules.js";
/** @import { Game, Search } from "./games.js" */
/** @import { Rules, WinCounter } from "./rules.js" */

/**
 * A count with its noun: "1 peg", "1,550 wins".
 * @param {number | bigint} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${count.toLocaleString("en-US")} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

/**
 * @param {WinCounter} counter
 * @param {number} position
 */
export function verdict(counter, position) {
  const { rules } = counter;
  const [pegs, wins] = [pegCount(position), counter.wins(position)];
  const lastPeg = `the last peg is in hole ${Math.log2(position) + 1}`;
  if (rules.isWon(position)) {
    if (rules.target.position === undefined) return `Won: ${pegs === 1 ? "one peg is" : `${pegs} pegs are`} left`;
    return `Won: ${pegs === 1 ? lastPeg : "the goal is reached"}`;
  }
  if (wins > 0n) return `${plural(wins, "win")} from here`;
  return `Lost: ${pegs === 1 ? lastPeg : `no win from these ${pegs} pegs`}`;
}

/**
 * @param {WinCounter} counter
 * @param {Game} game
 * @param {number | undefined} held The hole of the peg that the reader has chosen.
 */
export function playAdvice(counter, game, held) {
  const { rules } = counter;
  const { position } = game;
  if (held !== undefined) return `Now choose a hole for peg ${held + 1}.`;
  if (rules.isWon(position)) return "The game is over. Restart begins another.";
  if (counter.wins(position) === 0n) {
    const undos = counter.undosToWin(position, game.history);
    const stuck = rules.legalJumps(position).length === 0 ? "No jump is left. " : "";
    if (undos === 0) return `${stuck}No game from this start can be won.`;
    return `${stuck}Press Undo ${undos === 1 ? "once" : `${undos} times`}, and you can still win.`;
  }
  if (pegCount(position) <= rules.target.pegs) return "You cannot lose now. The game goes on while a jump is legal.";
  return "Choose a peg, then a hole. Each jump below shows the wins that follow it.";
}

/**
 * Why a press on a hole did nothing.
 * @param {Rules} rules
 * @param {number} position
 * @param {number | undefined} held
 * @param {number} hole
 */
export function refusal(rules, position, held, hole) {
  if (held === undefined) {
    const fault = hasPeg(position, hole) ? `Peg ${hole + 1} has no legal jump` : `Hole ${hole + 1} is empty`;
    return `${fault}. Choose a ringed peg.`;
  }
  const jump = rules.jumps.find(({ from, to }) => from === held && to === hole);
  const cannot = `Peg ${held + 1} cannot go to hole ${hole + 1}`;
  if (!jump) return `${cannot}: no jump of this board leads there from hole ${held + 1}.`;
  if (hasPeg(position, jump.over)) return `${cannot}: that hole is not empty.`;
  return `${cannot}: hole ${jump.over + 1} has no peg to jump over.`;
}

/**
 * @param {WinCounter} counter
 * @param {Game} game
 */
export function solutionAdvice(counter, { position, played, line }) {
  if (counter.wins(position) === 0n) return "There is no solution to step through.";
  return `The first solution in the order of the holes: ${played} of its ${plural(line.length, "jump")} played.`;
}

/**
 * The verdict on a search, and a sentence to go under it.
 * @param {Search} search
 */
export function describeSearch({ jumps, retreats, isSolved, isOver }) {
  const step = `Step ${(jumps + retreats).toLocaleString("en-US")}`;
  const tally = `${plural(jumps, "jump")} and ${plural(retreats, "retreat")}`;
  if (isSolved) return [`${step}: solved`, `It took ${tally}.`];
  if (isOver) return [`${step}: no solution`, `It ruled out every game, in ${tally}.`];
  return [step, `Plain backtracking has made ${tally}.`];
}
