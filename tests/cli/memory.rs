//! Refusals for want of memory, and boards that suit only one engine.

use crate::harness::{Workdir, run};

#[test]
fn the_stated_need_is_enough() {
    for board in ["triangle4", "triangle5", "star13", "square4-diagonal", "hexagon19", "triangle6", "square5"]
    {
        for totals in ["", "--totals"] {
            let job = format!("report --board {board} --engine sweep {totals}");
            let refusal = run(&format!("{job} --memory 1")).stderr;
            let need = refusal.split("needs about ").nth(1).unwrap().split(" of memory").next().unwrap();
            run(&format!("{job} --memory '{need}'")).answer();
        }
    }
}

#[test]
fn a_need_past_the_machine_is_its_two_largest_layers() {
    // C(45, 22) positions in each of two layers, over 4 classes and 2 symmetries, at 4 bytes and a margin.
    let refusal = run("hardest --board triangle9 --memory 1GB");
    assert!(refusal.stderr.contains("use a larger machine"), "{refusal:?}");
    refusal.fails(2, "needs about 4.3 TB");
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
    assert!(dir.run("verify --board apart.txt").answer().ends_with("4 passed, 0 failed, 2 skipped.\n"));
    dir.run("report --board apart.txt --engine sweep --memory 1MB").fails(2, "or leave out --engine sweep");
    dir.run("report --board apart.txt --memory 10KB").fails(2, "more memory than the budget");
}

#[test]
fn thousands_of_jumps_on_64_holes_are_refused() {
    let dir = Workdir::new();
    let far_pairs = (1..=64_usize)
        .flat_map(|from| (1..=64).filter(move |&to| from.abs_diff(to) > 2).map(move |to| (from, to)));
    let jumps: String =
        far_pairs.map(|(from, to)| format!("add-jump: {from} {} {to}\n", (from + to) / 2)).collect();
    dir.write("many.txt", format!("lattice: square\n{jumps}{}", "o".repeat(64)));
    dir.run("report --board many.txt").fails(2, "use a larger machine");
    dir.run("count --board many.txt --pegs 1,2,3").answer();
}
