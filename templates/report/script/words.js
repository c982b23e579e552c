// What the playable board says.

import { hasPeg, jumpName, pegCount } from "./rules.js";
/** @import { Game, Search } from "./games.js" */
/** @import { Hint, Hints } from "./hints.js" */
/** @import { Rules } from "./rules.js" */

/**
 * A count with its noun: "1 peg", "1,550 wins".
 * @param {number | bigint} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${count.toLocaleString("en-US")} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

/**
 * @param {Rules} rules
 * @param {bigint} position
 * @param {Hint} hint With an empty one, the verdict gives nothing away.
 */
export function verdict(rules, position, { canWin, wins }) {
  const [pegs, jumps] = [pegCount(position), rules.legalJumps(position).length];
  const lastPeg = `the last peg is in hole ${position.toString(2).length}`;
  if (rules.isWon(position)) {
    if (rules.target.position === undefined) return `Won: ${pegs === 1 ? "one peg is" : `${pegs} pegs are`} left`;
    return `Won: ${pegs === 1 ? lastPeg : "the goal is reached"}`;
  }
  if (canWin) return wins ? `${plural(wins, "win")} from here` : "This can still be won";
  if (canWin === undefined && jumps > 0) return `${plural(pegs, "peg")}, ${plural(jumps, "legal jump")}`;
  return `Lost: ${pegs === 1 ? lastPeg : `no win from these ${pegs} pegs`}`;
}

/**
 * @param {Rules} rules
 * @param {bigint} position
 * @param {Hint} hint
 * @param {number | undefined} held The hole of the peg that the reader has chosen.
 */
export function playAdvice(rules, position, { canWin, undos, failure = "" }, held) {
  if (held !== undefined) return `Now choose a hole for peg ${held + 1}.`;
  if (rules.isWon(position)) return "The game is over. Restart begins another.";
  const stuck = rules.legalJumps(position).length === 0 ? "No jump is left. " : "";
  if (undos === 0) return `${stuck}No game from this start can be won.`;
  if (undos) return `${stuck}Press Undo ${undos === 1 ? "once" : `${undos} times`}, and you can still win.`;
  if (stuck || canWin === false) return `${stuck}Press Undo or Restart.`;
  if (canWin && pegCount(position) <= rules.target.pegs) return "You cannot lose now. The game goes on while a jump is legal.";
  return `Choose a peg, then a hole. ${failure}`.trim();
}

/**
 * Why a press on a hole did nothing.
 * @param {Rules} rules
 * @param {bigint} position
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
 * @param {Game} game
 * @param {Hints} hints
 */
export function solutionAdvice({ played, line }, hints) {
  if (line.length > 0) return `One solution: ${played} of its ${plural(line.length, "jump")} played.`;
  const { uncounted } = hints.solution();
  if (uncounted === undefined) return hints.canWin(hints.start) ? "No jump is needed." : "There is no solution to step through.";
  return hints.failures.has(uncounted) ? "The wins from this start cannot be counted here, so there is no solution to show." : "Looking for a solution…";
}

/**
 * The verdict on a search, and a sentence to go under it.
 * @param {Search} search
 */
export function describeSearch({ jumps, retreats, isSolved, isOver, lastStep }) {
  const step = `Step ${(jumps + retreats).toLocaleString("en-US")}`;
  const tally = `${plural(jumps, "jump")} and ${plural(retreats, "retreat")}`;
  if (isSolved) return [`${step}: solved`, `It took ${tally}.`];
  if (isOver) return [`${step}: no solution`, `It ruled out every game, in ${tally}.`];
  const action = lastStep ? `: ${lastStep.kind} ${jumpName(lastStep.jump)}` : "";
  return [step + action, `Trying each jump in turn: ${tally} so far.`];
}
