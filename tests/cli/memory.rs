//! Refusals for want of memory, and boards that suit only one engine.

use crate::harness::{Workdir, run};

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
