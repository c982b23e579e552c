//! Reading a list of jumps: every way to group its holes is tried, and legal play decides.

use super::lists::{self, Stop};
use super::words::Separator;
use crate::board::{Board, Game, Hole, Jump, Labels, Position};
use crate::error::{Error, Result};

/// On a board with added jumps, a list can have too many groupings to try.
const MOST_TRIALS: usize = 10_000;

pub(super) fn read(board: &Board, labels: &Labels, start: Position, text: &str) -> Result<Game> {
    let stops = lists::stops(labels, text)?;
    if stops.is_empty() {
        return Ok(Game::new(start, Vec::new()));
    }
    let mut readings = Readings {
        board,
        labels,
        stops: &stops,
        played: Vec::new(),
        legal: Vec::new(),
        furthest: None,
        trials: 0,
    };
    readings.play_from(0, start);
    let game = |jumps: &Vec<Jump>| Game::new(start, jumps.clone());
    match &readings.legal[..] {
        [one, other, ..] => {
            let [one, other] = [one, other].map(|jumps| game(jumps).notation(labels));
            Err(Error::input(format!("the jumps can be read as \"{one}\" or as \"{other}\""))
                .advise("give one of those"))
        }
        _ if readings.trials > MOST_TRIALS => {
            Err(Error::input("the jumps can be read in too many ways").advise("write each as FROM>TO"))
        }
        [jumps] => Ok(game(jumps)),
        [] => Err(readings.fault()),
    }
}

struct Readings<'a> {
    board: &'a Board,
    labels: &'a Labels,
    stops: &'a [Stop],
    played: Vec<Jump>,
    /// The distinct readings that play legally to the end.
    legal: Vec<Vec<Jump>>,
    furthest: Option<Attempt>,
    trials: usize,
}

/// The place where a reading looked for its next jump.
#[derive(Clone, Copy)]
struct Attempt {
    stop: usize,
    played: usize,
    position: Position,
}

impl Readings<'_> {
    /// Tries each jump that could leave from this stop, and all that could follow it.
    fn play_from(&mut self, stop: usize, position: Position) {
        self.trials += 1;
        if self.trials > MOST_TRIALS || self.legal.len() > 1 {
            return;
        }
        if self.furthest.is_none_or(|furthest| stop > furthest.stop) {
            self.furthest = Some(Attempt { stop, played: self.played.len(), position });
        }
        for (jump, landing) in [(self.short_form(stop), stop + 1), (self.long_form(stop), stop + 2)] {
            if let Some(jump) = jump
                && let Some(after) = position.after(jump)
            {
                self.played.push(jump);
                self.go_on(landing, after);
                self.played.pop();
            }
        }
    }

    /// After a landing comes the end, another peg's jump, or the next jump of a chain.
    fn go_on(&mut self, landing: usize, position: Position) {
        let Some(next) = self.stops.get(landing + 1) else {
            if !self.legal.contains(&self.played) {
                self.legal.push(self.played.clone());
            }
            return;
        };
        if next.separator <= Separator::Break || next.changes_arrow {
            self.play_from(landing + 1, position);
        }
        // In "4>1 6" the space ends the chain; in "4 1 6" it may not.
        if next.separator > Separator::Break
            || next.separator == Separator::Loose && self.stops[landing].separator == Separator::Loose
        {
            self.play_from(landing, position);
        }
    }

    /// The holes of a jump written as FROM and TO, if one begins at this stop.
    fn ends(&self, stop: usize) -> Option<(Hole, Hole)> {
        let [from, to, ..] = self.stops[stop..] else { return None };
        matches!(to.separator, Separator::Loose | Separator::Arrow).then_some((from.hole, to.hole))
    }

    /// The holes of a jump written as FROM, OVER and TO, if one begins at this stop.
    fn triple(&self, stop: usize) -> Option<[Hole; 3]> {
        let [from, over, to, ..] = self.stops[stop..] else { return None };
        let is_joined = match over.separator {
            Separator::Break => false,
            Separator::Arrow => to.separator == Separator::Arrow,
            // In "4 over 2, 6 over 5" the 6 begins the next jump.
            Separator::Loose | Separator::Over if to.separator == Separator::Loose => {
                self.stops.get(stop + 3).is_none_or(|next| next.separator <= Separator::Break)
            }
            Separator::Loose | Separator::Over => to.separator == Separator::Arrow,
        };
        is_joined.then_some([from.hole, over.hole, to.hole])
    }

    fn short_form(&self, stop: usize) -> Option<Jump> {
        self.ends(stop).and_then(|(from, to)| self.between(from, to))
    }

    fn long_form(&self, stop: usize) -> Option<Jump> {
        let [from, over, to] = self.triple(stop)?;
        self.between(from, to).filter(|jump| jump.over() == over)
    }

    fn between(&self, from: Hole, to: Hole) -> Option<Jump> {
        self.board.jumps().iter().copied().find(|jump| (jump.from(), jump.to()) == (from, to))
    }

    /// Why the reading that came furthest could not go on.
    fn fault(&self) -> Error {
        let Attempt { stop, played, position } = self.furthest.expect("the first stop is always tried");
        let name = |hole: Hole| self.labels.name(hole);
        let wrong_middle = || {
            let [from, over, to] = self.triple(stop)?;
            Some((self.between(from, to)?, over))
        };
        let ends = self.ends(stop).or(self.triple(stop).map(|[from, _, to]| (from, to)));
        let (written, reason) = if let Some(jump) = self.long_form(stop).or(self.short_form(stop)) {
            (self.labels.jump(jump), self.obstacle(jump, position))
        } else if let Some((jump, over)) = wrong_middle() {
            (self.labels.jump(jump), format!("it passes over {}, not {}", name(jump.over()), name(over)))
        } else if let Some((from, to)) = ends {
            (format!("{}>{}", name(from), name(to)), self.reach(from))
        } else {
            let (place, fault) = match self.stops[stop..] {
                [_, over, ..] if over.separator == Separator::Over => {
                    (over.place, format!("\"over {}\" is not followed by a landing hole", name(over.hole)))
                }
                _ => (
                    self.stops[stop].place,
                    format!("the jump from {} has no landing hole", name(self.stops[stop].hole)),
                ),
            };
            return place.fault(fault).advise("write it as FROM>TO, or as 4 over 2 to 1");
        };
        let turn = if played > 0 { format!(" as jump {}", played + 1) } else { String::new() };
        self.stops[stop].place.fault(format!("{written} cannot be played{turn}: {reason}"))
    }

    fn obstacle(&self, jump: Jump, position: Position) -> String {
        let name = |hole: Hole| self.labels.name(hole);
        if !position.has_peg(jump.from()) {
            format!("hole {} has no peg", name(jump.from()))
        } else if !position.has_peg(jump.over()) {
            format!("hole {} has no peg to jump over", name(jump.over()))
        } else {
            format!("hole {} is not empty", name(jump.to()))
        }
    }

    fn reach(&self, from: Hole) -> String {
        let landings = self.board.jumps().iter().filter(|jump| jump.from() == from);
        let landings: Vec<&str> = landings.map(|jump| self.labels.name(jump.to())).collect();
        match self.labels.name(from) {
            from if landings.is_empty() => format!("no jump leaves hole {from}"),
            from => format!("a jump from hole {from} lands on {}", landings.join(" or ")),
        }
    }
}
