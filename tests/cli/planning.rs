//! What the planner gives a full report: a forecast, saved tasks, parts, narrow passes and cancellation.

use std::collections::BTreeMap;
use std::fs;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use pegcount::report::Scope;
use pegcount::{Board, Detail, Engine, ErrorKind, Progress, Query, Resources};

use crate::harness::{Workdir, run};

/// The name and the bytes of each file in a folder.
fn files(dir: &Workdir, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(dir.path(folder)).into_iter().flatten().map(Result::unwrap);
    entries.filter_map(|it| Some((it.file_name().into_string().ok()?, fs::read(it.path()).ok()?))).collect()
}

fn report(dir: &Workdir, command: &str) -> BTreeMap<String, Vec<u8>> {
    dir.run(&format!("{command} --out out")).answer();
    files(dir, "out")
}

fn forecast(command: &str) -> serde_json::Value {
    run(&format!("{command} --dry-run --format json")).json()[0].take()
}

#[test]
fn a_dry_run_forecasts_each_board_and_writes_nothing() {
    let dir = Workdir::new();
    let rows = dir.run("report --board triangle5 triangle7 --work work --dry-run --format csv").answer();
    let rows: Vec<Vec<&str>> = rows.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!(rows[0], ["board", "method", "memory_bytes", "seconds", "tasks"]);
    assert_eq!([rows[1][0], rows[2][0], rows[2][1], rows[2][4]], ["triangle5", "triangle7", "sweep", "7"]);
    assert!(files(&dir, "").is_empty() && !dir.path("work").exists() && !dir.path("reports").exists());
}

#[test]
fn a_dry_run_refuses_what_the_report_refuses_in_the_same_words() {
    let dir = Workdir::new();
    dir.write("file", "");
    for job in [
        "report --board triangle7 --memory 10MB",
        "report --board triangle6 --memory 60MB --tables core,positions",
        "report --board triangle6 --memory 8MB --tables core,moves --start 1",
        "report --board triangle6 --memory 2MB --totals --engine dfs",
        "report --work file",
    ] {
        let (ran, dry) = (dir.run(job), dir.run(&format!("{job} --dry-run")));
        assert_eq!((ran.status, dry.status, ran.stderr), (Some(2), Some(2), dry.stderr), "{job}");
    }
}

#[test]
fn a_full_report_that_is_killed_goes_on_to_the_same_bytes() {
    const REPORT: &str = "report --board square5 --tables core,first_jumps,survival,shortest";
    let dir = Workdir::new();
    let saved = || files(&dir, "work").into_keys().filter(|name| name.ends_with(".pass")).collect::<Vec<_>>();
    let mut child = dir.command(&format!("{REPORT} --work work --out out")).spawn().unwrap();
    while saved().is_empty() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let first = saved();
    let written = || fs::metadata(dir.path("work").join(&first[0])).unwrap().modified().unwrap();
    let first_written = written();
    assert!(report(&dir, &format!("{REPORT} --work work")) == report(&Workdir::new(), REPORT));
    assert!(first.len() < saved().len() && written() == first_written);
}

#[test]
fn the_parts_of_a_full_report_leave_nothing_for_the_last_run() {
    const REPORT: &str = "report --board triangle6 --start 1,2,5 --files csv";
    const TABLES: &str = "--tables core,first_jumps,survival,shortest,moves";
    let dir = Workdir::new();
    for part in ["1/2", "2/2"] {
        dir.run(&format!("{REPORT} {TABLES} --work work --part {part}")).answer();
    }
    assert!(!dir.path("reports").exists());
    // This is enough to read the surveys, and too little to count one.
    dir.run(&format!("{REPORT} {TABLES} --work work --memory 1KB")).fails(2, "needs about");
    run(&format!("{REPORT} {TABLES} --memory 3MB")).fails(2, "needs about");
    let joined = report(&dir, &format!("{REPORT} {TABLES} --work work --memory 3MB"));
    assert!(joined == report(&Workdir::new(), &format!("{REPORT} {TABLES}")));
}

#[test]
fn saved_work_never_takes_away_the_only_method_that_fits() {
    const REPORT: &str = "report --board line.txt --tables core --files csv --memory 200kB --work work";
    let dir = Workdir::new();
    dir.write("line.txt", format!("lattice: square\n{}", "o".repeat(21)));
    for part in 1..=11 {
        dir.run(&format!("{REPORT} --part {part}/11")).answer();
    }
    assert_eq!(files(&dir, "work").len(), 11);
}

#[test]
fn boards_with_the_same_jumps_and_other_symmetries_share_no_survey() {
    let reports = |work: &str| {
        let dir = Workdir::new();
        [".ooooo.", "ooooo.."].map(|row| {
            dir.write("b.txt", format!("lattice: square\nholes: o\nooooooo\n-\n-\n{row}"));
            report(&dir, &format!("report --board b.txt --files csv {work}"))
        })
    };
    assert!(reports("--work work") == reports(""));
}

#[test]
fn narrow_passes_need_less_memory_and_give_the_same_bytes() {
    const REPORT: &str = "report --board square5 --files csv --tables core,survival";
    let wide = forecast(REPORT);
    let need: u64 = wide["memory_bytes"].as_str().unwrap().parse().unwrap();
    let lean = format!("{REPORT} --memory {}", need - 1);
    assert_eq!([&wide["method"], &forecast(&lean)["method"]], ["sweep", "sweep in narrow passes"]);
    assert!(report(&Workdir::new(), &lean) == report(&Workdir::new(), REPORT));
}

/// Raises its flag once a job is under way.
#[derive(Default)]
struct Impatient(AtomicBool);

impl Progress for Impatient {
    fn advance(&self, _steps: u64) {
        self.0.store(true, Relaxed);
    }
}

#[test]
fn every_kind_of_count_can_be_cancelled_while_it_runs() {
    let board = Board::triangle(7).unwrap();
    let query = Query::new(&board).starts([board.hole(4).unwrap()]);
    let is_cancelled = |job: &dyn Fn(Resources) -> pegcount::Result<()>| {
        let user = Impatient::default();
        let resources = Resources::default().progress(&user).cancel_flag(&user.0);
        job(resources).is_err_and(|error| error.kind() == ErrorKind::Cancelled)
    };
    for scope in [Scope::Census, Scope::Totals, Scope::Wins] {
        for engine in [Engine::Auto, if scope == Scope::Wins { Engine::Meet } else { Engine::Dfs }] {
            let job = query
                .report(scope)
                .engine(engine)
                .details((scope == Scope::Census).then_some(Detail::Shortest));
            assert!(is_cancelled(&|it| job.clone().resources(it).run().map(drop)), "{scope:?} {engine:?}");
        }
    }
    assert!(is_cancelled(&|it| query.outlook().resources(it).run().map(drop)));
    assert!(is_cancelled(&|it| query.winnable().resources(it).run().map(drop)));
}

/// Seven chains of nine holes. In each, one peg can make seven jumps in a fixed order, and the last in two ways.
/// The games of `n` chains are their interleavings: (7n)! / 7!^n * 2^n, which passes 2^128 at n = 7.
#[test]
fn a_count_past_128_bits_is_an_error() {
    let chain = [[2, 3, 1], [6, 9, 8]].into_iter();
    let chain: Vec<[usize; 3]> = chain.chain((1..=6).map(|from| [from, from + 3, from + 1])).collect();
    let jumps = (0..7).flat_map(|number| chain.iter().map(move |jump| jump.map(|hole| 9 * number + hole)));
    let jumps: String = jumps.map(|[from, over, to]| format!("add-jump: {from} {over} {to}\n")).collect();
    let dir = Workdir::new();
    dir.write("chains.txt", format!("lattice: square\n{jumps}{}o o", "o   ".repeat(62)));
    let count = |chains: usize| {
        let pegs = Vec::from_iter((1..=9 * chains).filter(|hole| hole % 9 != 1).map(|hole| hole.to_string()));
        dir.run(&format!("count --board chains.txt --pegs {} --format json", pegs.join(",")))
    };
    // C(7n, 7), a factor at a time.
    let interleavings = |chains: u128| (1..=7).fold(1, |ways, k| ways * (7 * chains - 7 + k) / k);
    let games: u128 = (1..=6).map(|chains| 2 * interleavings(chains)).product();
    assert_eq!(count(6).json()["games"], games.to_string());
    assert_eq!(games.checked_mul(2 * interleavings(7)), None);
    count(7).fails(2, "a count reached 2^128");
}

#[test]
fn a_setting_that_a_job_cannot_use_is_refused() {
    let query = Query::new(&Board::triangle(4).unwrap());
    let errors = [
        query.census().engine(Engine::Meet).run().unwrap_err(),
        query.totals().engine(Engine::Meet).run().unwrap_err(),
        query.wins().engine(Engine::Dfs).run().unwrap_err(),
        query.report(Scope::Totals).details([Detail::Survival]).run().unwrap_err(),
    ];
    assert_eq!(errors.map(|error| error.kind()), [ErrorKind::Input; 4]);
}
