//! The answers about one position, as tables and as the members of JSON objects.

use serde_json::{Value, json};

use crate::board::{Board, Game, Goal, Jump, Labels, Position};
use crate::census::Outlook;
use crate::error::Result;
use crate::io::table::{Cell, Table};
use crate::search::Prospect;

/// The members of a JSON object, in order.
pub type Members = Vec<(&'static str, Value)>;

const STEP: [&str; 4] = ["step", "jump", "pegs", "position"];
const PLACE: [&str; 2] = ["jump", "position"];

/// Writes answers about one board, with its holes named by these labels.
pub struct Answers<'a> {
    board: &'a Board,
    labels: &'a Labels,
}

impl<'a> Answers<'a> {
    /// The answers about a board.
    pub fn new(board: &'a Board, labels: &'a Labels) -> Self {
        Self { board, labels }
    }

    /// The members that begin every JSON answer.
    pub fn position_members(&self, position: Position) -> Members {
        vec![("board", self.board.name().into()), ("position", self.board.notation(position).into())]
    }

    /// A row for each position of a game, from the first on.
    pub fn steps(&self, game: &Game) -> Table<'static> {
        Table::new(&STEP, self.step_rows(game).collect())
    }

    /// The [`steps`](Self::steps), each with whether it can still be won.
    pub fn judged_steps(&self, game: &Game, prospects: &[Prospect]) -> Table<'static> {
        let rows = self.step_rows(game).zip(prospects).map(|(mut row, &prospect)| {
            row.push((prospect != Prospect::Unknown).then_some(prospect == Prospect::Winnable).into());
            row
        });
        Table::new(&[&STEP[..], &["winnable"]].concat(), rows.collect())
    }

    /// The members that describe a game.
    pub fn game_members(&self, game: &Game) -> Members {
        vec![
            ("game", game.notation(self.labels).into()),
            ("chains", game.chains(self.labels).into()),
            ("moves", game.moves().count().into()),
            ("pegs_left", game.end().peg_count().into()),
            ("jumps", json!(Table::new(&STEP, self.step_rows(game).skip(1).collect()))),
        ]
    }

    fn step_rows(&self, game: &Game) -> impl Iterator<Item = Vec<Cell>> {
        game.steps().enumerate().map(|(step, (jump, position))| {
            let jump = jump.map(|jump| self.labels.jump(jump));
            vec![step.into(), jump.into(), position.peg_count().into(), self.board.notation(position).into()]
        })
    }

    /// A row for the position at the end of a game, then one for each jump from there.
    pub fn outlook(&self, game: &Game, goal: Goal, outlook: &Outlook) -> Table<'static> {
        let question = [self.board.name().into(), goal.name(self.board).into()];
        let own = self.outlook_row(None, game.end(), outlook);
        let rows = [own].into_iter().chain(self.jump_rows(game.end(), outlook));
        let columns = [&PLACE[..], &figure_names(), &["board", "goal"]].concat();
        Table::new(&columns, rows.map(|row| [&row[..], &question].concat()).collect())
    }

    /// The same figures as [`outlook`](Self::outlook) has.
    pub fn outlook_members(&self, game: &Game, goal: Goal, outlook: &Outlook) -> Result<Members> {
        let finish = goal.starting_from(self.board, game.first_position())?.finish_hole();
        let columns = [&PLACE[..], &figure_names()].concat();
        let jumps = Table::new(&columns, self.jump_rows(game.end(), outlook).collect());
        let mut members = self.position_members(game.end());
        members.push(("finish", finish.map(|hole| self.labels.name(hole)).into()));
        members.extend(figure_names().into_iter().zip(outlook.figures(self.labels).map(|cell| json!(cell))));
        members.extend([("jumps", json!(jumps)), ("goal", goal.name(self.board).into())]);
        Ok(members)
    }

    /// The jumps of an outlook, with the few columns that a player wants.
    pub fn jumps_for_people(&self, outlook: &Outlook) -> Table<'static> {
        let row = |(jump, after): &(Jump, Outlook)| {
            vec![
                self.labels.jump(*jump).into(),
                after.games().into(),
                after.wins().into(),
                after.win_share().into(),
                after.chance().into(),
                after.fewest_pegs_left().into(),
            ]
        };
        let columns = ["jump", "games", "wins", "win_share", "chance", "fewest_pegs_left"];
        Table::new(&columns, outlook.jumps().iter().map(row).collect())
    }

    fn jump_rows(&self, position: Position, outlook: &Outlook) -> impl Iterator<Item = Vec<Cell>> {
        let row =
            move |(jump, after): &(Jump, _)| self.outlook_row(Some(*jump), position.flipped(*jump), after);
        outlook.jumps().iter().map(row)
    }

    fn outlook_row(&self, jump: Option<Jump>, position: Position, outlook: &Outlook) -> Vec<Cell> {
        let place = [jump.map(|jump| self.labels.jump(jump)).into(), self.board.notation(position).into()];
        place.into_iter().chain(outlook.figures(self.labels)).collect()
    }
}

fn figure_names() -> [&'static str; Outlook::FIGURES.len()] {
    Outlook::FIGURES.map(|column| column.name)
}
