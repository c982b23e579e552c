//! `pegcount hardest`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::goal::GoalOptions;
use crate::cli::board_options::BoardsOption;
use crate::cli::exit::{Answer, CliResult};
use crate::cli::flags::flag_outside_report;
use crate::cli::screen::Format;
use crate::cli::shared::Cli;
use crate::io::words::plural;
use crate::report::{Measure, Ranking, RankingJob, Report};
use crate::{Board, ErrorKind, Goal, Job, Labels, Player, Query, Table};

const EXAMPLES: &str = "\
Examples:
  pegcount hardest
  pegcount hardest --finish start
  pegcount hardest --player most-jumps
  pegcount hardest --board english --by wins
  pegcount hardest --board triangle5 triangle6 --format csv";

/// Rank the starts, hardest first
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Hardest {
    #[command(flatten)]
    boards: BoardsOption,
    /// What makes a start hard
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    by: MeasureName,
    /// Rank for a player who jumps at random until N pegs are left, and plays perfectly from there
    #[arg(long, value_name = "N", conflicts_with = "by", allow_negative_numbers = true, value_parser = pegs)]
    perfect_from: Option<usize>,
    #[arg(long, value_name = "NAME", conflicts_with_all = ["by", "perfect_from"], help = player_help())]
    player: Option<Player>,
    #[command(flatten)]
    goal: GoalOptions,
    /// The character that stands for a peg in the drawing of --to [default: inferred from the drawing]
    #[arg(long, value_name = "CHAR", requires = "to", help_heading = "Advanced options")]
    peg: Option<char>,
    /// Save progress in this folder, so that a stopped count can go on where it was
    #[arg(long, value_name = "DIR", help_heading = "Advanced options")]
    work: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum MeasureName {
    /// A low chance that random play wins
    #[default]
    Chance,
    /// Few wins for the number of games
    Share,
    /// Few wins
    Wins,
}

impl Hardest {
    pub fn run(self, cli: &Cli) -> CliResult {
        let boards = self.boards.load(cli)?;
        boards.iter().filter_map(|(board, _)| board.gap_note()).for_each(|note| cli.note(note));
        let goals = boards.iter().map(|(board, labels)| self.goal.load(board, labels, self.peg));
        let goals: Vec<Goal> = goals.collect::<CliResult<_>>()?;
        // A board that will be refused is refused before any is counted.
        for ((board, _), &goal) in boards.iter().zip(&goals).skip(1) {
            cli.job(|resources| self.job(board, goal).resources(resources).forecast())?;
        }
        let mut tables = Vec::new();
        for (index, ((board, labels), goal)) in boards.iter().zip(goals).enumerate() {
            let ranking = cli.job(|resources| self.job(board, goal).resources(resources).run())?;
            let remarks = Report::of_totals(ranking.totals()).remarks(labels);
            let is_lost = ranking.lost_starts() == board.holes();
            if cli.format != Format::Table {
                tables.push(ranking.table());
                // The table shows which starts are lost, but not that none can be won, or that digits are missing.
                let is_rough = ranking.totals().memory_for_all_digits().is_some();
                let name = if boards.len() > 1 { format!("{}: ", board.name()) } else { String::new() };
                remarks
                    .iter()
                    .filter(|_| is_lost || is_rough)
                    .for_each(|remark| cli.tell(&format!("{name}{remark}")));
                continue;
            }
            cli.screen.lines((index > 0).then_some(""))?;
            if is_lost {
                self.show_loss(&ranking, &self.boards.paths()[index], labels, cli)?;
            } else {
                self.show(&ranking, labels, cli)?;
            }
        }
        if !tables.is_empty() {
            cli.screen.table(&Table::joined(tables), cli.format)?;
        }
        Ok(Answer::Yes)
    }

    fn measure(&self) -> Measure {
        let by = match self.by {
            MeasureName::Chance => Measure::Chance,
            MeasureName::Share => Measure::Share,
            MeasureName::Wins => Measure::Wins,
        };
        self.player.map(Measure::Player).or(self.perfect_from.map(Measure::PerfectFrom)).unwrap_or(by)
    }

    fn job<'a>(&self, board: &'a Board, goal: Goal) -> RankingJob<'a> {
        self.work.iter().fold(Ranking::of(board), RankingJob::work).goal(goal).by(self.measure())
    }

    fn show(&self, ranking: &Ranking, labels: &Labels, cli: &Cli) -> CliResult<()> {
        let (screen, board, goal) = (&cli.screen, ranking.totals().board(), ranking.totals().goal());
        let report = Report::of_totals(ranking.totals());
        screen.say(format!(
            "The starts of {}, hardest first by {}:",
            board.name(),
            self.measure().describe()
        ))?;
        if goal != Goal::ONE_PEG {
            screen.say(report.goal_line(labels))?;
        }
        screen.say("")?;
        let mark = |hole| ranking.rank(hole).map_or("-".to_owned(), |rank| rank.to_string());
        let titled = |title: &str, lines| [vec![title.to_owned()], lines].concat();
        let holes = titled("holes", board.draw(|hole| labels.name(hole).to_string()));
        screen.side_by_side(
            &[holes, titled("ranks", board.draw(mark)), screen.layout(&ranking.overview(labels))],
            120,
        )?;

        let lost = ranking.lost_starts();
        let lost = (!lost.is_empty()).then(|| format!("Cannot be won (-): {}", labels.list(lost)));
        let why = cli.job(|resources| {
            self.job(board, goal).resources(resources).why_hard(ranking, labels).map(|job| job.run())
        });
        let why = match why.transpose() {
            // The ranking was the question, and it stands without its explanation.
            Err(refusal) if refusal.kind() == ErrorKind::Memory => {
                Some(format!("The reason is left out: {}.", refusal.worded(flag_outside_report)))
            }
            why => why?.and_then(|why| why.words),
        };
        let notes: Vec<String> =
            ranking.remark(labels).into_iter().chain(why).chain(lost).chain(report.remarks(labels)).collect();
        screen.lines((!notes.is_empty()).then_some(""))?;
        Ok(notes.iter().try_for_each(|note| screen.say(note))?)
    }

    /// Says that no start can be won, and then which goal can be met, which takes another count.
    fn show_loss(&self, ranking: &Ranking, path: &Path, labels: &Labels, cli: &Cli) -> CliResult<()> {
        let (screen, board, goal) = (&cli.screen, ranking.totals().board(), ranking.totals().goal());
        let report = Report::of_totals(ranking.totals());
        screen.say(format!("No start of {} can be won.", board.name()))?;
        if goal != Goal::ONE_PEG {
            screen.say(report.goal_line(labels))?;
        }
        report.remarks(labels).iter().try_for_each(|remark| screen.say(remark))?;
        let job = || self.work.iter().fold(Query::new(board).goal(goal).best_games(), Job::work);
        let pegs = cli.job(|resources| job().resources(resources).run())?.pegs_left;
        screen.say(format!(
            "The best games leave {}. To rank the starts by that:",
            plural(pegs as u64, "peg")
        ))?;
        Ok(screen.lines([format!("  pegcount hardest --board {} --leave {pegs}", shell_word(path))])?)
    }
}

/// A path as one word of a shell command.
fn shell_word(path: &Path) -> String {
    let text = crate::cli::output::printable(&path.to_string_lossy());
    let text = if text.starts_with('-') { format!("./{text}") } else { text };
    // Only a NUL cannot be quoted, and `printable` has spelt that out.
    shlex::try_quote(&text).unwrap_or_default().into_owned()
}

fn player_help() -> String {
    let players: Vec<String> = Player::ALL.iter().map(|it| format!("{it} ({})", it.habit())).collect();
    format!("Rank for this player: {} [default: {}]", players.join(", "), Player::default())
}

fn pegs(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().ok().filter(|&pegs| pegs > 0).ok_or("write a whole number of pegs, from 1 up")
}
