//! The question: a board, where the games begin, and what wins.

use crate::board::{Board, Goal, Hole, Holes, Position, Symmetries};
use crate::engine::Origin;
use crate::error::{Error, Result};

/// A board, the starts or a position to play from, and a goal. Every count begins with one.
///
/// ```
/// use pegcount::{Board, Goal, Query};
///
/// let board = Board::triangle(5)?;
/// let query = Query::new(&board).starts([board.hole(1)?]).goal(Goal::FINISH_AT_START);
/// assert_eq!(query.totals().forecast()?.method, "dfs");
/// assert_eq!(query.census().run()?.starts()[0].wins().to_u128(), Some(6816));
/// # Ok::<(), pegcount::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Query {
    pub(crate) board: Board,
    beginning: Beginning,
    pub(crate) goal: Goal,
}

#[derive(Clone, Debug)]
enum Beginning {
    Anywhere,
    Starts(Holes),
    Position(Position),
}

impl Query {
    /// Asks about every start of a board, with the goal of one peg.
    pub fn new(board: &Board) -> Self {
        Self { board: board.clone(), beginning: Beginning::Anywhere, goal: Goal::ONE_PEG }
    }

    /// Asks about these starts only.
    pub fn starts(self, holes: impl IntoIterator<Item = Hole>) -> Self {
        Self { beginning: Beginning::Starts(holes.into_iter().collect()), ..self }
    }

    /// Asks about the games from one position.
    pub fn position(self, position: Position) -> Self {
        Self { beginning: Beginning::Position(position), ..self }
    }

    /// Sets what counts as a win. A hole stands for one last peg there.
    pub fn goal(self, goal: impl Into<Goal>) -> Self {
        Self { goal: goal.into(), ..self }
    }

    /// The board that it asks about.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The one position that it asks about, if it has chosen any.
    pub(crate) fn chosen_origin(&self) -> Result<Option<Origin>> {
        let position = match self.beginning {
            Beginning::Anywhere => return Ok(None),
            Beginning::Position(position) => position,
            Beginning::Starts(_) => match self.chosen_starts()?.holes.iter().collect::<Vec<_>>()[..] {
                [hole] => self.board.start(hole),
                _ => return Err(Error::input("this question is about one start").advise("choose only one")),
            },
        };
        self.board.check_position(position)?;
        Ok(Some(Origin { position, target: self.goal.target(&self.board, position)? }))
    }

    pub(crate) fn origin(&self) -> Result<Origin> {
        self.chosen_origin()?
            .ok_or_else(|| Error::input("this question needs a position or a start").advise("choose one"))
    }

    pub(super) fn chosen_starts(&self) -> Result<ChosenStarts<'_>> {
        let Self { ref board, goal, .. } = *self;
        if board.hole_count() == 1 {
            let fault = format!("{} has one hole, so its start has no peg", board.name());
            return Err(Error::input(fault).advise("draw at least two"));
        }
        goal.check(board)?;
        let holes = match self.beginning {
            Beginning::Anywhere => board.holes(),
            Beginning::Starts(holes) if !holes.is_empty() => holes,
            Beginning::Starts(_) => {
                return Err(Error::input("no start is chosen").advise("name at least one"));
            }
            Beginning::Position(_) => {
                return Err(
                    Error::input("a report is about starts, not a position").advise("name the starts")
                );
            }
        };
        holes.iter().try_for_each(|hole| board.check_hole(hole))?;
        let symmetries = goal.symmetries(board);
        let classes = holes.iter().map(|hole| symmetries.lowest_image(hole)).collect();
        Ok(ChosenStarts { board, goal, holes, symmetries, classes })
    }
}

/// The starts of a query, checked against its board.
#[derive(Clone)]
pub(super) struct ChosenStarts<'a> {
    pub board: &'a Board,
    pub goal: Goal,
    pub holes: Holes,
    /// The symmetries that keep the goal.
    pub symmetries: Symmetries,
    /// The lowest hole of each symmetry class that has a chosen start.
    pub classes: Holes,
}

impl ChosenStarts<'_> {
    pub fn origins(&self, starts: Holes) -> Result<Vec<Origin>> {
        let origin = |position| Ok(Origin { position, target: self.goal.target(self.board, position)? });
        starts.iter().map(|hole| origin(self.board.start(hole))).collect()
    }

    /// Whether every symmetry class of the board has a chosen start.
    pub fn has_every_class(&self) -> bool {
        self.board.holes().iter().all(|hole| self.classes.contains(self.symmetries.lowest_image(hole)))
    }
}
