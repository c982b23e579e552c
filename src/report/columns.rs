//! Each column's name, type and meaning, written once for every format.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Text,
    /// A hole, a rank or a number of pegs.
    Number,
    Count,
    Share,
    Flag,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    pub name: &'static str,
    pub kind: Kind,
    pub meaning: &'static str,
}

macro_rules! columns {
    ($($constant:ident: $kind:ident $name:literal, $meaning:literal;)*) => {
        $(pub(super) const $constant: Column = Column { name: $name, kind: Kind::$kind, meaning: $meaning };)*
    };
}

columns! {
    BOARD: Text "board", "The built-in name, or the stem of the board's file.";
    START: Number "start", "The hole that is empty at first, numbered from 1 in reading order.";
    SYMMETRY_CLASS: Number "symmetry_class", "The lowest of the holes that the board's symmetries map onto each other.";
    GAMES: Count "games", "Sequences of jumps from one start until none is legal.";
    WINS: Count "wins", "Games that end with one peg.";
    LOSSES: Count "losses", "Games that end with more than one peg.";
    WIN_SHARE: Share "win_share", "Wins divided by games. This is not the chance of a win.";
    WIN_CHANCE: Share "random_win_probability", "The chance of a win when every legal jump is equally likely at each turn.";
    POSITIONS: Count "positions", "Distinct positions that can be reached from the start, itself included.";
    FOLDED_POSITIONS: Count "folded_positions", "Positions, counted once per orbit under the symmetries that keep the start in place.";
    WINNABLE_POSITIONS: Count "winnable_positions", "Reachable positions from which some game wins.";
    DEAD_ENDS: Count "dead_ends", "Reachable positions with two or more pegs and no legal jump.";
    FEWEST_PEGS_LEFT: Number "fewest_pegs_left", "The fewest pegs that a game leaves.";
    MOST_PEGS_LEFT: Number "most_pegs_left", "The most pegs that a game leaves.";
    PEGS: Number "pegs", "The number of pegs on the board.";
    FINAL_POSITIONS: Count "final_positions", "Reachable positions with no legal jump.";
    ENDING_GAMES: Count "games", "Games that end here.";
    ENDING_CHANCE: Share "random_probability", "The chance of ending here when every legal jump is equally likely at each turn.";
    POSITION: Text "position", "The rows of the board joined by /, with x for a peg and . for an empty hole.";
    FINISH: Number "finish", "The hole of the last peg.";
    FINISH_WINS: Count "wins", "Games that end with one peg, in this hole.";
    HOLES: Text "holes", "The holes of the class, with spaces between.";
    SIZE: Number "size", "The number of holes in the class.";
    SOLVABLE: Flag "solvable", "Whether any game wins.";
    HARDNESS_RANK: Number "hardness_rank", "1 for the solvable class with the lowest chance of a win. Empty if the class cannot be won, or if some class was not counted.";
    DISTINCT_WINS: Count "distinct_wins", "Wins from one start, with those that are images of each other counted once.";
    ODDS: Text "odds", "The chance of a win, rounded, as people say it.";
    PEGS_LEFT: Number "pegs_left", "The number of pegs at the end of a game.";
    ENDING_SHARE: Share "share_of_games", "Games that end here, divided by all games.";
}
