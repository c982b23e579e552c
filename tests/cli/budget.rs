//! The memory budget against the memory that the program really takes.

use std::fs;
use std::process::Stdio;

use pegcount::Board;

use crate::harness::{Workdir, project, run};

/// The program itself, its threads' stacks and its allowance for estimates.
const UNCOUNTED_BYTES: f64 = 25e6;

/// The need that a job states when it has no memory, as it is written and in bytes.
fn stated_need(job: &str) -> (String, f64) {
    let refusal = run(&format!("{job} --memory 1")).stderr;
    let (_, need) = refusal.split_once("needs about ").unwrap_or_else(|| panic!("{job}: {refusal}"));
    let need = need.split(" of memory").next().unwrap();
    (format!("'{need}'"), need.parse::<bytesize::ByteSize>().unwrap().0 as f64)
}

/// Runs a job, and returns its exit status, its messages and its peak memory in bytes.
fn measure(dir: &Workdir, job: &str) -> (Option<i32>, String, f64) {
    let mut command = dir.command(&format!("{job} --threads 2"));
    let child = command.stdin(Stdio::null()).stdout(Stdio::null()).spawn().unwrap();
    let peaks = std::iter::from_fn(|| {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
        std::thread::sleep(std::time::Duration::from_millis(1));
        Some(1024.0 * status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse::<f64>().ok()?)
    });
    let peak = peaks.last().unwrap_or(0.0);
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap(), peak)
}

fn check_stated_need(job: &str) {
    let (need, bytes) = stated_need(job);
    let (status, messages, peak) = measure(&Workdir::new(), &format!("{job} --memory {need}"));
    assert_eq!(status, Some(0), "{job} with {need}: {messages}");
    assert!(peak < bytes + UNCOUNTED_BYTES, "{job} took {peak} bytes of {need}");
    assert!(bytes < (4.0 * peak).max(UNCOUNTED_BYTES), "{job} asked for {need}, and took {peak} bytes");
}

const COUNTS: [&str; 12] = [
    "report --files csv",
    "report --files csv --tables core --engine sweep --leave 3",
    "report --files csv --tables core,moves --start 2",
    "report --files csv --tables core --engine dfs --start 2",
    "report --totals --finish start",
    "report --totals --engine dfs --start 1,2",
    "report --work work --part 1/2",
    "report --wins",
    "hardest --format csv",
    "count --start 2",
    "winnable --start 2 --peg-count ..8",
    "puzzles",
];

fn check_boards(holes: std::ops::RangeInclusive<usize>) {
    let boards =
        Board::builtin_names().filter(|name| holes.contains(&Board::load(name).unwrap().hole_count()));
    for board in boards {
        // That one would need some 60 GB.
        let is_too_large = |job: &str| board == "english" && job.contains("--totals --engine dfs");
        for job in COUNTS.iter().filter(|job| !is_too_large(job)) {
            check_stated_need(&format!("{job} --board {board}"));
        }
    }
}

#[test]
fn a_stated_need_is_enough_and_near_the_peak_on_small_boards() {
    check_boards(10..=25);
}

#[test]
#[ignore = "takes minutes"]
fn a_stated_need_is_enough_and_near_the_peak_up_to_the_english_board() {
    check_boards(26..=33);
}

#[test]
fn a_stated_need_is_enough_and_near_the_peak_on_large_boards() {
    let pegs = Vec::from_iter((4..=19).map(|hole| hole.to_string())).join(",");
    for board in Board::builtin_names().filter(|name| Board::load(name).unwrap().hole_count() > 28) {
        check_stated_need(&format!("count --board {board} --pegs {pegs}"));
    }
    check_stated_need("report --board triangle7 --start 4 --files csv --tables core,first_jumps,survival");
    check_stated_need("report --board english --start 17 --totals");
    check_stated_need("report --board triangle6 --start 1,2 --files csv --tables positions");
}

/// These two starts have the fewest and the most positions on a win. The counts are slow, so their peaks are given.
#[test]
fn the_need_of_counting_moves_follows_the_start() {
    for (options, peak) in
        [("--start 2 --tables core,moves", 1.63e9), ("--start 9 --tables core,shortest", 1.68e9)]
    {
        let (need, bytes) = stated_need(&format!("report --board english {options}"));
        assert!(peak < bytes && bytes < 4.0 * peak, "{options}: {need}");
    }
}

#[test]
fn every_count_answers_or_is_refused_within_a_small_budget() {
    const BUDGET: f64 = 12e6;
    let dir = Workdir::new();
    dir.write("many.txt", "x/xx/x.x/xx../.....\n".repeat(100_000));
    for job in [
        "report --board triangle7",
        "report --board triangle6 --tables all --dead-ends all",
        "report --board triangle6 --dead-ends all",
        "report --board english --engine dfs --start 17",
        "report --board english --totals",
        "report --board english --wins",
        "hardest --board triangle6",
        "hardest --board english --perfect-from 8",
        "count --board english --start 17",
        "hardest --board english --player most-jumps",
        "count --each many.txt",
        "count --board wiegleb45 --start 23 --depth 20",
        "solve --each many.txt",
        "solve --board english --start 17 --shortest",
        "solve --board english --start 17 --longest-sweep",
        "solve --board english --start 17 --worst",
        "play --board english --start 17",
        "simulate --board english --start 17 --games 1000",
        "winnable --board english --finish 17 --out hints.csv",
        "winnable --board english --start 17",
        "puzzles --board english --count 100000 --peg-count 5..9",
        "tiles tropical-fish --latin",
        "verify --board triangle6",
    ] {
        let (status, messages, peak) = measure(&dir, &format!("{job} --memory {BUDGET}"));
        assert!(status == Some(0) || status == Some(2) && messages.contains("memory"), "{job}: {messages}");
        assert!(peak < BUDGET + UNCOUNTED_BYTES, "{job} took {peak} bytes");
    }
}

/// The first job drops most of each group that it makes. The second frees many small blocks, and then takes a large one.
#[test]
fn memory_that_a_job_has_freed_does_not_add_to_its_peak() {
    for (job, budget) in [
        ("report --board diamond41 --wins --start 2 --finish 4", 104e6),
        ("winnable --board french --finish 1 --peg-count ..13", 240e6),
    ] {
        let (status, messages, peak) = measure(&Workdir::new(), &format!("{job} --memory {budget}"));
        assert!(status == Some(0) && peak < budget + UNCOUNTED_BYTES, "{job} took {peak} bytes: {messages}");
    }
}

#[test]
fn the_games_along_a_long_mirror_are_counted_within_the_budget() {
    let dir = Workdir::new();
    dir.write("axis27.txt", fs::read(project("tests/data/axis27.txt")).unwrap());
    let (status, messages, peak) =
        measure(&dir, "report --totals --board axis27.txt --start 5 --memory 150MB");
    assert!(status == Some(0) && peak < 150e6 + UNCOUNTED_BYTES, "{peak}: {messages}");

    // Here the totals fit, but some games are won, so those along the mirror must be searched.
    let line = |step: usize| {
        (2..21 - 2 * step).map(move |at| format!("add-line: {at} {} {}\n", at + step, at + 2 * step))
    };
    let lines: String = line(2).chain(line(3)).collect();
    dir.write("axis21.txt", format!("lattice: square\n{lines}    o\n{}\n    o", "o ".repeat(19)));
    let job = format!("report --totals --board {} --start 5 --leave 3", dir.path("axis21.txt").display());
    run(&format!("{job} --memory 10MB")).fails(2, "distinct up to symmetry needs about");
    check_stated_need(&job);
}
