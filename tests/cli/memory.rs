//! Refusals for want of memory, and boards that suit only one engine.

use crate::harness::{Workdir, run};

#[test]
fn the_stated_need_is_enough() {
    for board in ["triangle4", "triangle5", "star13", "square4-diagonal", "hexagon19", "triangle6", "square5"]
    {
        for options in ["", "--tables core", "--totals", "--leave 3", "--totals --finish start"] {
            let job = format!("report --board {board} --engine sweep {options}");
            let (need, _) = stated_need(&job);
            run(&format!("{job} --memory {need}")).answer();
            run(&format!("{} --memory {need}", job.replace("--engine sweep", ""))).answer();
        }
    }
}

#[test]
fn a_need_past_the_budget_is_its_two_largest_layers() {
    // C(41, 20) positions in each of two layers, over 16 classes and 2 symmetries, at 4 bytes and a margin.
    run("hardest --board diamond41 --leave 3 --memory 1GB").fails(2, "needs about 71");
}

#[test]
fn a_board_past_the_sweep_names_that_limit_and_no_machine() {
    for job in ["report", "report --totals", "report --totals --work passes", "hardest"] {
        let refusal = run(&format!("{job} --board triangle9"));
        assert!(
            !refusal.stderr.contains("larger machine") && !refusal.stderr.contains("--totals"),
            "{refusal:?}"
        );
        refusal.fails(2, "triangle9 has 45 holes, and counting a full board stops at 44");
    }
}

#[test]
fn the_wins_of_the_densest_board_are_refused() {
    let dir = Workdir::new();
    dir.write("dense.txt", "lattice: square-diagonal\n".to_owned() + &"o o o o o o o o\n".repeat(8));
    dir.run("report --board dense.txt --wins").fails(2, "use a smaller board");
}

#[test]
fn a_large_board_with_few_positions_goes_to_the_search() {
    let dir = Workdir::new();
    dir.write(
        "apart.txt",
        "lattice: triangular\n     o\n    o o\n   o o o\n  o o o o\n o o o o o\n-\n".to_owned()
            + " "
            + &"o   ".repeat(30),
    );
    dir.run("report --board apart.txt --totals --work passes").answer();
    assert!(dir.run("verify --board apart.txt").answer().ends_with("5 passed, 0 failed, 2 skipped.\n"));
    dir.run("report --board apart.txt --engine sweep --memory 20MB").fails(2, "or leave out --engine");
    dir.run("report --board apart.txt --memory 10KB").fails(2, "the budget is 10.0 kB; raise --memory");
}

/// A line of holes where a peg can also jump to any far hole, over the one half way.
fn far_jumps(holes: usize) -> String {
    let far_pairs = (1..=holes)
        .flat_map(|from| (1..=holes).filter(move |&to| from.abs_diff(to) > 2).map(move |to| (from, to)));
    let jumps: String =
        far_pairs.map(|(from, to)| format!("add-jump: {from} {} {to}\n", (from + to) / 2)).collect();
    format!("lattice: square\n{jumps}{}", "o".repeat(holes))
}

#[test]
fn thousands_of_jumps_on_64_holes_are_refused() {
    let dir = Workdir::new();
    dir.write("many.txt", far_jumps(64));
    dir.run("report --board many.txt").fails(2, "stops at 44");
    dir.run("count --board many.txt --pegs 1,2,3").answer();
}

#[test]
fn a_refusal_offers_only_the_smaller_jobs_that_would_run() {
    run("report --board triangle6 --memory 5MB").fails(2, "or count less with --tables core");
    run("report --board triangle6 --memory 5MB --tables core").answer();
    let searched = run("report --board triangle6 --engine dfs --memory 1MB");
    assert!(searched.status == Some(2) && !searched.stderr.contains("--totals"), "{searched:?}");
}

/// Here the ways to make one move are far too many to list.
#[test]
fn the_fewest_moves_come_on_a_board_where_a_peg_can_jump_almost_anywhere() {
    let dir = Workdir::new();
    dir.write("free.txt", far_jumps(16));
    dir.run("report --board free.txt --start 1 --tables shortest --out out").answer();
    let moves = |row: &str| row.split(',').nth(4).unwrap().parse::<usize>().unwrap();
    let fewest = dir.read("out/shortest.csv").lines().skip(1).map(moves).min().unwrap();
    let solution = dir.run("solve --board free.txt --start 1 --shortest").answer();
    assert!(solution.contains(&format!(" {fewest} move")), "{fewest}: {solution}");
}

/// The need that a job states when it has no memory, as it is written and in bytes.
fn stated_need(job: &str) -> (String, f64) {
    let refusal = run(&format!("{job} --memory 1")).stderr;
    let (_, need) = refusal.split_once("needs about ").unwrap_or_else(|| panic!("{job}: {refusal}"));
    let need = need.split(" of memory").next().unwrap();
    (format!("'{need}'"), need.parse::<bytesize::ByteSize>().unwrap().0 as f64)
}

#[test]
fn the_stated_need_is_enough_for_positions_the_search_and_parts() {
    for job in [
        "report --board triangle6 --tables positions --files csv",
        "report --board triangle6 --tables core --engine dfs",
        "report --board triangle6 --totals --engine dfs",
        "report --board triangle6 --work work --part 1/2",
        "report --board triangle6 --totals --work work --part 2/2",
        "report --board triangle6 --wins",
        "count --board triangle6 --start 1",
        "winnable --board triangle6 --format csv",
        "winnable --board triangle6 --start 1",
        "puzzles --board triangle6",
    ] {
        let ran = run(&format!("{job} --memory {}", stated_need(job).0));
        assert!(ran.status == Some(0), "{job}: {}", ran.stderr);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_real_peak_is_within_the_budget() {
    /// The program itself, its threads' stacks and the rows that are being written.
    const UNCOUNTED_BYTES: f64 = 25e6;
    for job in [
        "report --board triangle7 --start 1 --files csv",
        "report --board triangle7 --start 4 --files csv --tables core,first_jumps,survival",
        "report --board english --start 17 --totals",
        "report --board triangle6 --files csv --tables positions",
    ] {
        let (dir, (need, bytes)) = (Workdir::new(), stated_need(job));
        let mut child = dir.command(&format!("{job} --threads 2 --memory {need}")).spawn().unwrap();
        let peaks = std::iter::from_fn(|| {
            std::thread::sleep(std::time::Duration::from_millis(2));
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
            Some(1024.0 * status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse::<f64>().ok()?)
        });
        let peak = peaks.last().unwrap();
        assert!(child.wait().unwrap().success(), "{job}");
        assert!((bytes / 4.0..bytes + UNCOUNTED_BYTES).contains(&peak), "{job}: {peak} for {need}");
    }
}
