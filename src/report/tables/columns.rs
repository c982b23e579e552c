//! Each column's name, type and meaning, written once for every format.

pub use crate::io::table::{Column, ColumnKind};

macro_rules! columns {
    ($($constant:ident: $kind:ident $name:literal, $meaning:literal;)*) => {
        $(pub(crate) const $constant: Column = Column { name: $name, kind: ColumnKind::$kind, meaning: $meaning };)*
    };
}

columns! {
    BOARD: Text "board", "The built-in name, or the stem of the board's file.";
    START: Number "start", "The hole that is empty at first, numbered from 1 in reading order.";
    SYMMETRY_CLASS: Number "symmetry_class", "The lowest of the holes that the symmetries of the board and the goal map onto each other.";
    GAMES: Count "games", "Sequences of jumps from one start until the game ends.";
    WINS: Count "wins", "Games that meet the goal.";
    LOSSES: Count "losses", "Games that do not meet the goal.";
    WIN_SHARE: Share "win_share", "Wins divided by games. This is not the chance of a win.";
    WIN_CHANCE: Share "random_win_probability", "The chance of a win when every legal jump is equally likely at each turn.";
    POSITIONS: Count "positions", "Distinct positions that can be reached from the start, itself included.";
    FOLDED_POSITIONS: Count "folded_positions", "Positions, counted once per orbit under the symmetries that keep the start and the goal in place.";
    WINNABLE_POSITIONS: Count "winnable_positions", "Reachable positions from which some game wins.";
    DEAD_ENDS: Count "dead_ends", "Reachable positions where a game ends without a win.";
    FEWEST_PEGS_LEFT: Number "fewest_pegs_left", "The fewest pegs that a game leaves.";
    MOST_PEGS_LEFT: Number "most_pegs_left", "The most pegs that a game leaves.";
    PEGS: Number "pegs", "The number of pegs on the board.";
    FINAL_POSITIONS: Count "final_positions", "Reachable positions where a game ends.";
    ENDING_GAMES: Count "games", "Games that end here.";
    ENDING_CHANCE: Share "random_probability", "The chance of ending here when every legal jump is equally likely at each turn.";
    POSITION: Text "position", "The rows of the board joined by /, with x for a peg and . for an empty hole.";
    DEAD_END: Text "position", "The rows of the board joined by /, with x for a peg and . for an empty hole. Empty in a row that sums the dead ends that are not listed.";
    DEAD_END_POSITIONS: Count "positions", "The number of dead ends that the row stands for: 1, unless its position is empty.";
    FINISH: Number "finish", "The hole of the last peg.";
    FINISH_WINS: Count "wins", "Wins that end with one peg, in this hole.";
    HOLES: Text "holes", "The holes of the class, with spaces between.";
    SIZE: Number "size", "The number of holes in the class.";
    SOLVABLE: Flag "solvable", "Whether any game wins.";
    HARDNESS_RANK: Number "hardness_rank", "1 for the solvable class with the lowest chance of a win. Empty if the class cannot be won, or if some class was not counted.";
    DISTINCT_WINS: Count "distinct_wins", "Wins from one start, with those that are images of each other counted once.";
    ODDS: Text "odds", "The chance of a win, rounded, as people say it.";
    GOAL: Text "goal", "What counts as a win: one peg, finish HOLE, finish start, leave PEGS or to POSITION.";
    FIRST_LOSING_JUMP: Number "first_losing_jump", "The earliest jump, counted from 1, that can throw the win away. Empty if the start cannot be won, or cannot be lost.";
    SEQUENCES: Count "sequences", "The ways to play from the start down to this many pegs, whether the game ends there or not.";
    FOLDED_WINNABLE_POSITIONS: Count "folded_winnable_positions", "Folded positions from which some game wins.";
    JUMP: Text "jump", "The first jump: the hole that the peg leaves, then > and the hole that it reaches.";
    JUMP_GAMES: Count "games", "Games that begin with this jump.";
    JUMP_CHANCE: Share "random_win_probability", "The chance of a win after this jump, when every legal jump is equally likely at each turn.";
    JUMPS: Number "jumps", "The number of jumps that have been played.";
    STILL_WINNABLE: Share "still_winnable_probability", "The chance that, after this many random jumps, the game is won or can still be won.";
    LOSING: Share "losing_probability", "The chance that this very jump is the one that throws the win away.";
    FEWEST_MOVES: Number "fewest_moves", "The fewest moves of a win that ends in this hole. A move is one or more jumps in a row by one peg.";
    SHORTEST_WINS: Count "shortest_wins", "The wins that have the fewest moves.";
    LONGEST_SWEEP: Number "longest_sweep", "The most jumps in one move of any win that ends in this hole.";
    FOLDED_POSITION: Text "folded_position", "The canonical form: of the position's rotations and reflections that keep the goal, the one that sorts first.";
    POSITION_GAMES: Count "games", "Sequences of jumps from this position until the game ends.";
    LEGAL_JUMPS: Number "legal_jumps", "The jumps that can be played here.";
    WINNING_JUMPS: Number "winning_jumps", "The legal jumps after which some game still wins.";
    PLAYER: Text "player", "How each jump is chosen, at random among the jumps that a rule likes best. random likes all, no-corners those that do not land in a corner, and most-jumps those that leave the most legal jumps.";
    PLAYERS_CHANCE: Share "win_probability", "The chance that this player wins.";
    MOVES: Number "moves", "The number of moves. A move is one or more jumps in a row by one peg.";
    MOVES_WINS: Count "wins", "Wins that end in this hole and take this many moves.";
    RANK: Number "rank", "1 for the hardest solvable class by the chosen measure. Empty if the class cannot be won.";
    RANKED_BY: Text "ranked_by", "The measure that rank follows: chance, share, wins, perfect-from PEGS or player NAME.";
    PLAYER_CHANCE: Share "player_win_probability", "The chance of a win for the player that ranked_by names.";
    MASK: Text "mask", "The position as a hexadecimal bit mask, whose lowest bit is hole 1.";
    IMAGES: Number "images", "The number of positions that the row stands for: this one, and its rotations and reflections that keep the goal and any start.";
    HINTS: Text "hints", "The winning jumps, with spaces between, ordered by the hole left and then the hole reached.";
    NUMBER: Number "number", "The puzzle's place in the set, from 1 for the easiest.";
    GRADE: Number "grade", "1 while random play wins more often than 1 time in 5. It rises by one at 1 in 5, 25, 125 and each further factor of 5.";
    UNIQUE: Flag "unique", "Whether all the wins play the same jumps, in whatever order.";
    SOLUTION: Text "solution", "The jumps of one win, with spaces between.";
}
