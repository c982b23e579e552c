//! `pegcount report`

mod files;

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use pegcount::report::Report as Files;
use pegcount::{Board, Census, Engine, Holes, Labels, SymmetryClass, Table, Totals, TotalsJob};

use self::files::FileOptions;
use crate::context::{BoardOption, Context};
use crate::exit::{Answer, Outcome};
use crate::screen::Format;
use crate::words::one_in;

const EXAMPLES: &str = "\
Examples:
  pegcount report
  pegcount report --board english --start 17
  pegcount report --board my-board.txt --out results --files all
  pegcount report --board triangle8 --totals --memory 12GB --work passes";

/// Count every game from every start, and write the reports
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Report {
    #[command(flatten)]
    board: BoardOption,
    /// Count only this start; repeat it for several
    #[arg(long, value_name = "HOLE", value_delimiter = ',')]
    start: Vec<String>,
    /// The folder for the files [default: reports/<board>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The way to count
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    engine: EngineName,
    /// Count only games, wins and chances, which is much quicker and takes less memory
    #[arg(long)]
    totals: bool,
    /// With --totals: save each finished pass here, and go on from those that are saved
    #[arg(long, value_name = "DIR", requires = "totals")]
    work: Option<PathBuf>,
    /// With --work: run only share I of N of the passes; a last run without it writes the report
    #[arg(long, value_name = "I/N", requires = "work", value_parser = part)]
    part: Option<(usize, usize)>,
    #[command(flatten)]
    files: FileOptions,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum EngineName {
    #[default]
    Auto,
    Dfs,
    Sweep,
}

impl Report {
    pub fn run(self, context: &Context) -> Outcome {
        let (board, labels) = self.board.load(context)?;
        let chosen: Holes = self.start.iter().map(|label| labels.hole(label)).collect::<Result<_, _>>()?;
        let starts = if chosen.is_empty() { board.holes() } else { chosen };
        let folder = self.out.clone().unwrap_or_else(|| self.usual_folder(&board, chosen));
        let engine = match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Dfs => Engine::Dfs,
            EngineName::Sweep => Engine::Sweep,
        };
        self.files.check(self.totals)?;
        if self.part.is_none() {
            pegcount::check_writable(&folder)?;
        }
        if self.totals {
            let job =
                self.work.iter().fold(Totals::of(&board).starts(starts).engine(engine), TotalsJob::work);
            if let Some((part, parts)) = self.part {
                let passes = context.job(|resources| job.resources(resources).run_part(part, parts))?;
                let row = vec![part.into(), parts.into(), passes.into()];
                context
                    .screen
                    .table(&Table::new(&["part", "parts", "passes_saved"], vec![row]), context.format)?;
                return Ok(Answer::Yes);
            }
            let totals = context.job(|resources| job.resources(resources).run())?;
            self.deliver(Files::of_totals(&totals), &totals, &labels, &folder, context)
        } else {
            let job = Census::of(&board).starts(starts).engine(engine);
            let census = context.job(|resources| job.resources(resources).run())?;
            self.deliver(Files::of(&census), census.totals(), &labels, &folder, context)
        }
    }

    /// A report on some starts, or of totals, has its own folder, so that it never replaces a full one.
    fn usual_folder(&self, board: &Board, chosen: Holes) -> PathBuf {
        let starts: String = chosen.iter().map(|hole| format!("-{hole}")).collect();
        let start = if starts.is_empty() { "" } else { "-start" };
        let totals = if self.totals { "-totals" } else { "" };
        // A file named `...txt` has the stem `..`, which would lead out of the folder.
        let name = if board.name().trim_matches('.').is_empty() { "board" } else { board.name() };
        Path::new("reports").join(format!("{name}{start}{starts}{totals}"))
    }

    fn deliver(
        &self,
        files: Files,
        totals: &Totals,
        labels: &Labels,
        folder: &Path,
        context: &Context,
    ) -> Outcome {
        let files = self.files.apply(files);
        let written = context.job(|resources| files.clone().resources(resources).write(folder))?;
        let notes = self.files.notes(&written, folder);
        if context.format == Format::Table {
            context.screen.table(&overview(totals, labels), Format::Table)?;
            context.screen.say("")?;
            notes.iter().try_for_each(|note| context.screen.say(note))?;
        } else {
            context.screen.table(&files.starts_table(), context.format)?;
            notes.iter().for_each(|note| context.tell(note));
        }
        Ok(Answer::Yes)
    }
}

/// A row for each symmetry class, with the starts of it that were counted.
fn overview(totals: &Totals, labels: &Labels) -> Table<'static> {
    let row = |class: &SymmetryClass| {
        let starts = totals.starts().filter(|&(_, its)| its == class).map(|(hole, _)| hole).collect();
        let (games, wins, share) = (class.games(), class.wins(), class.win_share());
        vec![
            labels.list(starts).into(),
            games.into(),
            wins.into(),
            share.into(),
            one_in(class.chance()).into(),
        ]
    };
    Table::new(
        &["starts", "games", "wins", "win_share", "chance"],
        totals.classes().iter().map(row).collect(),
    )
}

fn part(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text
        .split_once('/')
        .and_then(|(part, parts)| part.trim().parse().ok().zip(parts.trim().parse().ok()));
    numbers.ok_or("write the part and the number of parts, such as 2/4")
}
