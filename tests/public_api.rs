//! Every public item of release 0.1.0, with its signature. A change that would break a program written
//! against the release stops this file from compiling. A release adds to it; nothing is ever taken out.
#![allow(dead_code, reason = "compiling is the check")]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Write};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use pegcount::notation::{Game, Reader};
use pegcount::report::{FileKind, Report, Written};
use pegcount::search::{
    Advice, Coach, Finding, Obstacle, Prospect, Sample, Simulation, Solutions, Solver, Step, Trace, Verdict,
};
use pegcount::tiles::{Placement, Puzzle, Rules, Solution, Tally};
use pegcount::verify::{Check, Status, Verification};
use pegcount::{
    Board, Cell, Census, CensusJob, Count, Ending, Engine, Error, ErrorKind, Hole, Holes, HolesIter, Jump,
    Labelling, Labels, Outlook, OutlookJob, PegCount, Position, Progress, Resources, Result, Start,
    SymmetryClass, Table, Totals, TotalsJob, picture,
};

/// Calls each function with arguments of these types, for a result of that type. Generics stand in brackets.
macro_rules! functions {
    ($($($path:ident)::+ $([$($generics:tt)*])? ($($name:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        const _: () = {
            fn _call $(<$($generics)*>)? ($($name: $type),*) $(-> $result)? {
                $($path)::+($($name),*)
            }
        };
    )*};
}

functions! {
    Game::push(this: &mut Game, jump: Jump) -> Result<()>;
    Game::pop(this: &mut Game) -> Option<Jump>;
    Game::first_position(this: &Game) -> Position;
    Game::jumps(this: &Game) -> &[Jump];
    Game::end(this: &Game) -> Position;
    Game::steps(this: &Game) -> impl Iterator<Item = (Option<Jump>, Position)>;
    Game::moves(this: &Game) -> impl Iterator<Item = &[Jump]>;
    Game::first_hole(this: &Game, hole: Hole, jumps: usize) -> Hole;
    Game::notation(this: &Game, labels: &Labels) -> String;

    Reader::new['a](board: &'a Board, labels: &'a Labels) -> Reader<'a>;
    Reader::peg['a](this: Reader<'a>, mark: char) -> Reader<'a>;
    Reader::position(this: &Reader<'_>, text: &str) -> Result<Position>;
    Reader::holes(this: &Reader<'_>, text: &str) -> Result<Holes>;
    Reader::game(this: &Reader<'_>, start: Position, text: &str) -> Result<Game>;

    picture::svg(board: &Board, labels: &Labels, game: &Game) -> Result<String>;

    Report::of['a](census: &'a Census) -> Report<'a>;
    Report::of_totals['a](totals: &'a Totals) -> Report<'a>;
    Report::files['a](this: Report<'a>, kinds: impl IntoIterator<Item = FileKind>) -> Report<'a>;
    Report::dead_ends['a](this: Report<'a>, limit: usize) -> Report<'a>;
    Report::decimal_comma['a](this: Report<'a>, wanted: bool) -> Report<'a>;
    Report::resources['a](this: Report<'a>, resources: Resources<'a>) -> Report<'a>;
    Report::starts_table['a](this: &Report<'a>) -> Table<'a>;
    Report::classes_table['a](this: &Report<'a>, classes: &[SymmetryClass]) -> Table<'a>;
    Report::write(this: &Report<'_>, folder: impl AsRef<Path>) -> Result<Written>;

    Solutions::obstacle(this: &Solutions<'_>) -> Option<Obstacle>;

    Advice::prospect(this: &Advice) -> Prospect;
    Advice::jumps(this: &Advice) -> &[(Jump, Prospect)];

    Coach::new['a](board: &'a Board) -> Coach<'a>;
    Coach::finish['a](this: Coach<'a>, hole: Hole) -> Coach<'a>;
    Coach::advise(this: &mut Coach<'_>, position: Position, resources: Resources<'_>) -> Result<Advice>;

    Sample::games_leaving(this: &Sample, pegs: usize) -> Count;
    Sample::share(this: &Sample, pegs: usize) -> f64;
    Sample::interval(this: &Sample, pegs: usize) -> (f64, f64);
    Sample::solutions(this: &Sample) -> impl ExactSizeIterator<Item = Game>;

    Simulation::new['a](board: &'a Board, position: Position) -> Simulation<'a>;
    Simulation::games['a](this: Simulation<'a>, games: u64) -> Simulation<'a>;
    Simulation::seed['a](this: Simulation<'a>, seed: u64) -> Simulation<'a>;
    Simulation::resources['a](this: Simulation<'a>, resources: Resources<'a>) -> Simulation<'a>;
    Simulation::run(this: &Simulation<'_>) -> Result<Sample>;
    Simulation::exact_chances(this: &Simulation<'_>) -> Result<Vec<f64>>;
    Simulation::quick_exact_chances(this: &Simulation<'_>) -> Result<Option<Vec<f64>>>;

    Finding::verdict(this: &Finding) -> &Verdict;
    Finding::game(this: &Finding) -> &Game;
    Finding::is_solution(this: &Finding) -> bool;
    Finding::is_proven_best(this: &Finding) -> bool;

    Solver::new['a](board: &'a Board, position: Position) -> Solver<'a>;
    Solver::finish['a](this: Solver<'a>, hole: Hole) -> Solver<'a>;
    Solver::target['a](this: Solver<'a>, position: Position) -> Solver<'a>;
    Solver::timeout['a](this: Solver<'a>, timeout: Duration) -> Solver<'a>;
    Solver::resources['a](this: Solver<'a>, resources: Resources<'a>) -> Solver<'a>;
    Solver::first(this: &Solver<'_>) -> Result<Finding>;
    Solver::shortest(this: &Solver<'_>) -> Result<Finding>;
    Solver::worst(this: &Solver<'_>) -> Result<Finding>;
    Solver::all['a](this: &Solver<'a>) -> Result<Solutions<'a>>;
    Solver::trace['a](this: &Solver<'a>) -> Result<Trace<'a>>;

    Trace::position(this: &Trace<'_>) -> Position;
    Trace::solution(this: &Trace<'_>) -> Option<Game>;

    Puzzle::load(name_or_path: impl AsRef<Path>, rules: Rules) -> Result<Puzzle>;
    Puzzle::from_csv(name: &str, text: &str, rules: Rules) -> Result<Puzzle>;
    Puzzle::name(this: &Puzzle) -> &str;
    Puzzle::rows(this: &Puzzle) -> usize;
    Puzzle::columns(this: &Puzzle) -> usize;
    Puzzle::count['a](this: &'a Puzzle, resources: Resources<'_>) -> Result<Tally<'a>>;
    Puzzle::first['a](this: &'a Puzzle, resources: Resources<'_>) -> Option<Solution<'a>>;
    Puzzle::list['a, E: From<Error>](
        this: &'a Puzzle, resources: Resources<'_>, visit: impl FnMut(&Solution<'a>) -> Result<(), E>
    ) -> Result<Tally<'a>, E>;

    Rules::size(this: Rules, rows: usize, columns: usize) -> Rules;
    Rules::latin(this: Rules, latin: bool) -> Rules;
    Rules::rotate(this: Rules, rotate: bool) -> Rules;

    Placement::row(this: &Placement<'_>) -> usize;
    Placement::column(this: &Placement<'_>) -> usize;
    Placement::tile(this: &Placement<'_>) -> usize;
    Placement::face['a](this: &Placement<'a>) -> Option<&'a str>;
    Placement::turns(this: &Placement<'_>) -> usize;

    Solution::number(this: &Solution<'_>) -> u64;
    Solution::placements['a, 's](this: &'s Solution<'a>) -> &'s [Placement<'a>];
    Solution::table['a, 's](this: &'s Solution<'a>) -> Table<'s>;
    Solution::to_svg(this: &Solution<'_>) -> String;

    Tally::solutions(this: &Tally<'_>) -> Count;
    Tally::up_to_rotation(this: &Tally<'_>) -> Option<Count>;
    Tally::first['a, 's](this: &'s Tally<'a>) -> Option<&'s Solution<'a>>;

    Verification::of['a](board: &'a Board) -> Verification<'a>;
    Verification::resources['a](this: Verification<'a>, resources: Resources<'a>) -> Verification<'a>;
    Verification::run(this: Verification<'_>) -> Result<Vec<Check>>;

    Board::triangle(side: usize) -> Result<Board>;
    Board::builtin_names() -> impl Iterator<Item = String>;
    Board::load(name_or_path: impl AsRef<Path>) -> Result<Board>;
    Board::from_drawing(name: &str, text: &str) -> Result<Board>;
    Board::labels(this: &Board, labelling: Labelling) -> Result<Labels>;
    Board::name(this: &Board) -> &str;
    Board::lattice_name(this: &Board) -> &'static str;
    Board::hole_count(this: &Board) -> usize;
    Board::holes(this: &Board) -> Holes;
    Board::hole(this: &Board, number: usize) -> Result<Hole>;
    Board::jumps(this: &Board) -> &[Jump];
    Board::legal_jumps(this: &Board, position: Position) -> impl Iterator<Item = Jump> + Clone + use<'_>;
    Board::symmetry_count(this: &Board) -> usize;
    Board::start(this: &Board, empty: Hole) -> Position;
    Board::notation(this: &Board, position: Position) -> String;
    Board::draw(this: &Board, mark: impl Fn(Hole) -> String) -> Vec<String>;

    Hole::number(this: Hole) -> usize;

    Holes::len(this: Holes) -> usize;
    Holes::is_empty(this: Holes) -> bool;
    Holes::contains(this: Holes, hole: Hole) -> bool;
    Holes::iter(this: Holes) -> HolesIter;

    Jump::from(this: Jump) -> Hole;
    Jump::over(this: Jump) -> Hole;
    Jump::to(this: Jump) -> Hole;

    Labelling::name(this: Labelling) -> &'static str;

    Labels::name(this: &Labels, hole: Hole) -> &str;
    Labels::list(this: &Labels, holes: Holes) -> String;
    Labels::jump(this: &Labels, jump: Jump) -> String;
    Labels::hole(this: &Labels, label: &str) -> Result<Hole>;

    Position::peg_count(this: Position) -> usize;
    Position::has_peg(this: Position, hole: Hole) -> bool;
    Position::pegs(this: Position) -> Holes;
    Position::after(this: Position, jump: Jump) -> Option<Position>;

    Census::of(board: &Board) -> CensusJob<'_>;
    Census::board(this: &Census) -> &Board;
    Census::starts(this: &Census) -> &[Start];
    Census::start(this: &Census, hole: Hole) -> Option<&Start>;
    Census::totals(this: &Census) -> &Totals;
    Census::hardest_first(this: &Census) -> Vec<SymmetryClass>;

    CensusJob::starts['a](this: CensusJob<'a>, holes: impl IntoIterator<Item = Hole>) -> CensusJob<'a>;
    CensusJob::engine['a](this: CensusJob<'a>, engine: Engine) -> CensusJob<'a>;
    CensusJob::resources['a](this: CensusJob<'a>, resources: Resources<'a>) -> CensusJob<'a>;
    CensusJob::run(this: CensusJob<'_>) -> Result<Census>;

    Outlook::of(board: &Board, position: Position) -> OutlookJob<'_>;
    Outlook::games(this: &Outlook) -> Count;
    Outlook::wins(this: &Outlook) -> Count;
    Outlook::win_share(this: &Outlook) -> f64;
    Outlook::chance(this: &Outlook) -> f64;
    Outlook::finishes(this: &Outlook) -> Holes;
    Outlook::fewest_pegs_left(this: &Outlook) -> usize;
    Outlook::most_pegs_left(this: &Outlook) -> usize;
    Outlook::jumps(this: &Outlook) -> &[(Jump, Outlook)];

    OutlookJob::finish['a](this: OutlookJob<'a>, hole: Hole) -> OutlookJob<'a>;
    OutlookJob::resources['a](this: OutlookJob<'a>, resources: Resources<'a>) -> OutlookJob<'a>;
    OutlookJob::run(this: OutlookJob<'_>) -> Result<Outlook>;

    Start::hole(this: &Start) -> Hole;
    Start::symmetry_class(this: &Start) -> Hole;
    Start::games(this: &Start) -> Count;
    Start::wins(this: &Start) -> Count;
    Start::losses(this: &Start) -> Count;
    Start::win_share(this: &Start) -> f64;
    Start::chance(this: &Start) -> f64;
    Start::peg_counts(this: &Start) -> &[PegCount];
    Start::positions(this: &Start) -> Count;
    Start::folded_positions(this: &Start) -> Count;
    Start::winnable_positions(this: &Start) -> Count;
    Start::dead_end_count(this: &Start) -> Count;
    Start::fewest_pegs_left(this: &Start) -> usize;
    Start::most_pegs_left(this: &Start) -> usize;
    Start::finishes(this: &Start) -> Vec<(Hole, Ending)>;
    Start::endings(this: &Start, pegs: usize, limit: usize) -> Vec<Ending>;

    SymmetryClass::lowest(this: &SymmetryClass) -> Hole;
    SymmetryClass::holes(this: &SymmetryClass) -> Holes;
    SymmetryClass::games(this: &SymmetryClass) -> Count;
    SymmetryClass::wins(this: &SymmetryClass) -> Count;
    SymmetryClass::losses(this: &SymmetryClass) -> Count;
    SymmetryClass::distinct_wins(this: &SymmetryClass) -> Count;
    SymmetryClass::is_winnable(this: &SymmetryClass) -> bool;
    SymmetryClass::win_share(this: &SymmetryClass) -> f64;
    SymmetryClass::chance(this: &SymmetryClass) -> f64;
    SymmetryClass::hardness_rank(this: &SymmetryClass) -> Option<usize>;

    Totals::of(board: &Board) -> TotalsJob<'_>;
    Totals::board(this: &Totals) -> &Board;
    Totals::starts(this: &Totals) -> impl Iterator<Item = (Hole, &SymmetryClass)>;
    Totals::classes(this: &Totals) -> &[SymmetryClass];
    Totals::class_of(this: &Totals, hole: Hole) -> Option<&SymmetryClass>;
    Totals::hardest_first(this: &Totals) -> Vec<SymmetryClass>;
    Totals::chance_digits(this: &Totals) -> usize;

    TotalsJob::starts['a](this: TotalsJob<'a>, holes: impl IntoIterator<Item = Hole>) -> TotalsJob<'a>;
    TotalsJob::engine['a](this: TotalsJob<'a>, engine: Engine) -> TotalsJob<'a>;
    TotalsJob::resources['a](this: TotalsJob<'a>, resources: Resources<'a>) -> TotalsJob<'a>;
    TotalsJob::work['a](this: TotalsJob<'a>, folder: impl Into<PathBuf>) -> TotalsJob<'a>;
    TotalsJob::run(this: TotalsJob<'_>) -> Result<Totals>;
    TotalsJob::run_part(this: TotalsJob<'_>, part: usize, parts: usize) -> Result<usize>;

    Count::to_u128(this: Count) -> Option<u128>;
    Count::to_f64(this: Count) -> f64;

    Error::kind(this: &Error) -> ErrorKind;

    Resources::memory['a](this: Resources<'a>, bytes: u64) -> Resources<'a>;
    Resources::progress['a](this: Resources<'a>, progress: &'a dyn Progress) -> Resources<'a>;

    Cell::to_json(this: &Cell) -> String;

    Table::write_csv(this: &Table<'_>, out: impl Write) -> io::Result<()>;
    Table::to_json(this: &Table<'_>) -> String;
    Table::columns['a, 's](this: &'s Table<'a>) -> &'s [&'static str];
    Table::rows(this: &Table<'_>) -> impl Iterator<Item = Vec<Cell>>;
}

/// May be shared between threads.
trait Shared: Send + Sync + Unpin {}
impl<T: Send + Sync + Unpin> Shared for T {}

/// Has every auto trait.
trait Plain: Shared + UnwindSafe + RefUnwindSafe {}
impl<T: Shared + UnwindSafe + RefUnwindSafe> Plain for T {}

/// The compiler refuses a bound that does not hold.
fn _traits()
where
    Game: Plain + Clone + Debug + Eq + Hash,
    Reader<'static>: Plain + Copy + Debug,
    FileKind: Plain + Copy + Debug + Eq + Hash,
    Report<'static>: Shared + Clone + Debug,
    Written: Plain + Clone + Debug,
    Solutions<'static>: Shared + Iterator<Item = Result<Game>> + Debug,
    Advice: Plain + Clone + Debug + Eq,
    Coach<'static>: Plain + Clone + Debug,
    Prospect: Plain + Copy + Debug + Eq + Hash,
    Sample: Plain + Clone + Debug,
    Simulation<'static>: Shared + Copy + Debug,
    Finding: Plain + Clone + Debug + Eq,
    Obstacle: Plain + Copy + Debug + Eq + Hash,
    Solver<'static>: Shared + Copy + Debug,
    Verdict: Plain + Clone + Debug + Eq,
    Step: Plain + Copy + Debug + Eq + Hash,
    Trace<'static>: Plain + Clone + Iterator<Item = Step> + Debug,
    Puzzle: Plain + Clone + Debug,
    Rules: Plain + Copy + Debug + Default + Eq,
    Placement<'static>: Plain + Copy + Debug,
    Solution<'static>: Plain + Clone + Debug,
    Tally<'static>: Plain + Clone + Debug,
    Check: Plain + Clone + Debug + Eq,
    Status: Plain + Copy + Debug + Eq + Hash,
    Verification<'static>: Shared + Clone + Debug,
    Board: Plain + Clone + Debug,
    Hole: Plain + Copy + Ord + Hash + Display + Debug,
    Holes: Plain + Copy + Default + Eq + Hash + Display + Debug,
    Holes: IntoIterator<Item = Hole, IntoIter = HolesIter> + FromIterator<Hole>,
    HolesIter: Plain + Clone + Debug + Iterator<Item = Hole> + ExactSizeIterator,
    Jump: Plain + Copy + Ord + Hash + Display + Debug,
    Labelling: Plain + Copy + Debug + Default + Eq + Hash + FromStr<Err = Error>,
    Labels: Plain + Clone + Debug,
    Position: Plain + Copy + Default + Ord + Hash + FromIterator<Hole> + Debug,
    Census: Plain + Clone + Debug,
    CensusJob<'static>: Shared + Clone + Debug,
    Ending: Plain + Copy + Debug + PartialEq,
    Engine: Plain + Copy + Debug + Default + Eq + Hash,
    Outlook: Plain + Clone + Debug,
    OutlookJob<'static>: Shared + Clone + Debug,
    PegCount: Plain + Copy + Debug + PartialEq,
    Start: Plain + Clone + Debug,
    SymmetryClass: Plain + Copy + Debug + PartialEq,
    Totals: Plain + Clone + Debug,
    TotalsJob<'static>: Shared + Clone + Debug,
    Count: Plain + Copy + Debug + Default + Ord + Hash + From<u64> + From<u128> + Display,
    Error: Plain + Clone + Debug + Eq + Display + std::error::Error,
    ErrorKind: Plain + Copy + Debug + Eq + Hash,
    Resources<'static>: Shared + Copy + Default + Debug,
    Cell: Plain + Clone + Debug + PartialEq + Display,
    Cell: From<Hole>
        + From<String>
        + for<'a> From<&'a str>
        + From<usize>
        + From<Count>
        + From<f64>
        + From<bool>,
    Cell: From<Option<Count>>,
    Table<'static>: Shared + Debug,
{
}

// Constants, variants and fields.
const _: &[FileKind] = FileKind::ALL;
const _: &[FileKind] = &[FileKind::Csv, FileKind::Workbook, FileKind::Page, FileKind::HeatMap];
const _: usize = Report::DEAD_END_LIMIT;
const _: fn(Written) -> Vec<String> = |this| this.files;
const _: fn(Written) -> Vec<String> = |this| this.stale_files;
const _: fn(Written) -> Count = |this| this.dead_ends_left_out;
const _: fn(Written) -> Option<usize> = |this| this.long_count_digits;
const _: &[Prospect] = &[Prospect::Winnable, Prospect::Lost, Prospect::Unknown];
const _: &[Obstacle] =
    &[Obstacle::TooFewPegs, Obstacle::PositionClass, Obstacle::SeparatePieces, Obstacle::Exhausted];
const _: fn(Obstacle) -> Verdict = Verdict::Impossible;
const _: fn(Error) -> Verdict = Verdict::Undecided;
const _: &[Verdict] = &[Verdict::Solved];
const _: fn(Jump) -> Step = Step::Jump;
const _: fn(Jump) -> Step = Step::Retreat;
const _: &[&str] = Solution::COLUMNS;
const _: fn(Check) -> String = |this| this.name;
const _: fn(Check) -> Status = |this| this.status;
const _: fn(Check) -> String = |this| this.detail;
const _: fn(Check) -> Option<String> = |this| this.source;
const _: &[Status] = &[Status::Passed, Status::Failed, Status::Skipped];
const _: &[Labelling] = Labelling::ALL;
const _: &[Labelling] = &[
    Labelling::One,
    Labelling::Zero,
    Labelling::Letters,
    Labelling::Hex,
    Labelling::Grid,
    Labelling::RowColumn,
];
const _: fn(Ending) -> Position = |this| this.position;
const _: fn(Ending) -> Count = |this| this.games;
const _: fn(Ending) -> f64 = |this| this.chance;
const _: &[Engine] = &[Engine::Auto, Engine::Dfs, Engine::Sweep];
const _: fn(PegCount) -> usize = |this| this.pegs;
const _: fn(PegCount) -> Count = |this| this.positions;
const _: fn(PegCount) -> Count = |this| this.folded_positions;
const _: fn(PegCount) -> Count = |this| this.winnable_positions;
const _: fn(PegCount) -> Count = |this| this.final_positions;
const _: fn(PegCount) -> Count = |this| this.games;
const _: fn(PegCount) -> f64 = |this| this.chance;
const _: Count = Count::ZERO;
const _: &[ErrorKind] = &[
    ErrorKind::Input,
    ErrorKind::Memory,
    ErrorKind::Overflow,
    ErrorKind::Undecided,
    ErrorKind::Mismatch,
    ErrorKind::System,
];
const _: fn(String) -> Cell = Cell::Text;
const _: fn(u64) -> Cell = Cell::Number;
const _: fn(Count) -> Cell = Cell::Count;
const _: fn(f64) -> Cell = Cell::Share;
const _: fn(bool) -> Cell = Cell::Flag;
const _: &[Cell] = &[Cell::Empty];

/// A listener with every method of the release, and no other.
struct Tasks(AtomicU64);

impl Progress for Tasks {
    fn begin(&self, _task: &str, _steps: Option<u64>) {
        self.0.fetch_add(1, Relaxed);
    }

    fn advance(&self, _steps: u64) {}

    fn warn(&self, _message: &str) {}
}

struct Deaf;

impl Progress for Deaf {}

#[test]
fn a_program_written_against_the_release_gets_its_answers() -> Result<()> {
    let (board, tasks) = (Board::triangle(5)?, Tasks(AtomicU64::new(0)));
    let census = Census::of(&board).resources(Resources::default().progress(&tasks)).run()?;
    let hardest = census.hardest_first()[0];
    assert_eq!((hardest.holes().to_string(), hardest.wins().to_u128()), ("5 8 9".to_owned(), Some(1550)));
    assert!(tasks.0.load(Relaxed) > 0);

    let refusal = Census::of(&board).resources(Resources::default().progress(&Deaf).memory(1)).run();
    assert_eq!(refusal.unwrap_err().kind(), ErrorKind::Memory);
    Ok(())
}
