//! `pegcount hardest`

use clap::{Args, ValueEnum};
use pegcount::report::Report;
use pegcount::{Hole, Holes, Labels, SymmetryClass, Table, Totals};

use crate::context::{BoardOption, Context};
use crate::exit::{Answer, Outcome};
use crate::screen::{Format, Screen};
use crate::words::one_in;

const EXAMPLES: &str = "\
Examples:
  pegcount hardest
  pegcount hardest --board english --by wins
  pegcount hardest --board triangle6 --format csv";

/// Rank the starts, hardest first
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Hardest {
    #[command(flatten)]
    board: BoardOption,
    /// What makes a start hard
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    by: Measure,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Measure {
    /// A low chance that random play wins
    #[default]
    Chance,
    /// Few wins for the number of games
    Share,
    /// Few wins
    Wins,
}

impl Measure {
    /// Lower is harder.
    fn key(self, class: &SymmetryClass) -> Option<u128> {
        match self {
            Self::Chance => class.hardness_rank().map(|rank| rank as u128),
            Self::Share => Some(class.win_share().to_bits().into()),
            Self::Wins => class.wins().to_u128(),
        }
    }

    fn phrase(self) -> &'static str {
        match self {
            Self::Chance => "the chance that random play wins",
            Self::Share => "the share of games that win",
            Self::Wins => "the number of wins",
        }
    }
}

impl Hardest {
    pub fn run(self, context: &Context) -> Outcome {
        let (board, labels) = self.board.load(context)?;
        let totals = context.job(|resources| Totals::of(&board).resources(resources).run())?;
        let mut classes = totals.classes().to_vec();
        classes.sort_by_key(|class| (!class.is_winnable(), self.by.key(class)));
        match context.format {
            Format::Table => self.show(&totals, &classes, &labels, &context.screen)?,
            format => context.screen.table(&Report::of_totals(&totals).classes_table(&classes), format)?,
        }
        Ok(Answer::Yes)
    }

    fn show(
        &self,
        totals: &Totals,
        classes: &[SymmetryClass],
        labels: &Labels,
        screen: &Screen,
    ) -> Outcome<()> {
        let board = totals.board();
        let (solvable, lost) = classes.split_at(classes.partition_point(SymmetryClass::is_winnable));
        if solvable.is_empty() {
            return Ok(screen.say(format!("No start of {} can be won.", board.name()))?);
        }
        let rank = |class: &SymmetryClass| {
            1 + solvable.partition_point(|other| self.by.key(other) < self.by.key(class))
        };
        let row = |class: &SymmetryClass| {
            let (holes, chance) = (labels.list(class.holes()), one_in(class.chance()));
            vec![
                rank(class).into(),
                holes.into(),
                class.wins().into(),
                class.win_share().into(),
                chance.into(),
            ]
        };
        let table =
            Table::new(&["rank", "holes", "wins", "win_share", "chance"], solvable.iter().map(row).collect());
        let mark = |hole: Hole| match totals.class_of(hole) {
            Some(class) if class.is_winnable() => rank(class).to_string(),
            _ => "-".to_owned(),
        };
        screen.say(format!("The starts of {}, hardest first by {}:", board.name(), self.by.phrase()))?;
        screen.say("")?;
        screen.side_by_side(&[board.draw(mark), screen.layout(&table)], 120)?;
        if !lost.is_empty() {
            let holes: Holes = lost.iter().flat_map(SymmetryClass::holes).collect();
            screen.say("")?;
            screen.say(format!("Cannot be won (-): {}", labels.list(holes)))?;
        }
        Ok(())
    }
}
