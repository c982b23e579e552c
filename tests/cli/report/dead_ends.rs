//! `report --dead-ends`, and the rows that sum the dead ends that are not listed.

use pegcount::report::{Report, TableKind};
use pegcount::{Board, Cell, Census, Goal};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::harness::Workdir;

#[test]
fn a_list_that_is_cut_ends_with_a_row_for_the_rest() {
    let dir = Workdir::new();
    let report = |limit| dir.run(&format!("report --start 1 --files csv --out . --dead-ends {limit}"));
    assert!(!report("all").answer().contains("Summed") && !dir.read("dead_ends.csv").contains(",,"));
    assert!(report("0").answer().contains("Summed 118 "));
    let table = dir.read("dead_ends.csv");
    let header = "board,start,pegs,position,games,random_probability,goal,positions";
    assert!(
        table.starts_with(&format!("{header}\ntriangle5,1,2,,139614,0.0582339638795,one peg,")),
        "{table}"
    );
    assert!(dir.read("datapackage.json").contains("\"format_version\": 2"));
    report("some").fails(2, "whole number, or all");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(20),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn each_starts_rows_sum_to_its_losses_and_its_dead_ends(
        name in prop::sample::select(&["triangle4", "star13", "triangle5"]),
        goal in 0..5,
        number in 1..=4_usize,
        limit in prop_oneof![0..12_usize, Just(usize::MAX)],
    ) {
        let board = Board::load(name).unwrap();
        let hole = |number| board.hole(number).unwrap();
        let goal = match goal {
            0 => Goal::ONE_PEG,
            1 => Goal::FINISH_AT_START,
            2 => Goal::finish(hole(number)),
            3 => Goal::leave(number).unwrap(),
            _ => Goal::to(pegcount::Position::from_iter([hole(number), hole(7), hole(10)])),
        };
        let census = Census::of(&board).goal(goal).run().unwrap();
        let rows: Vec<_> = Report::of(&census).dead_ends(limit).table(TableKind::DeadEnds).unwrap().rows().collect();
        for start in census.starts() {
            let own = || rows.iter().filter(|row| row[1] == Cell::from(start.hole()));
            let sum = |column: usize| own().map(|row| row[column].to_string().parse::<u128>().unwrap()).sum::<u128>();
            prop_assert_eq!((sum(4).into(), sum(7).into()), (start.losses(), start.dead_end_count()));
            let chance: f64 = own().map(|row| row[5].to_string().parse::<f64>().unwrap()).sum();
            prop_assert!((chance + start.chance() - 1.0).abs() < 1e-10);
        }
    }
}

#[test]
fn a_long_list_comes_in_short_blocks_and_in_order() {
    let board = Board::load("square5").unwrap();
    let [corner, centre] = [5, 13].map(|number| board.hole(number).unwrap());
    let census = Census::of(&board).starts([corner]).goal(Goal::finish(centre)).run().unwrap();
    let start = &census.starts()[0];
    for limit in [512, 600, usize::MAX] {
        let table = Report::of(&census).dead_ends(limit).table(TableKind::DeadEnds).unwrap();
        let longest_block = (0..table.block_count()).map(|number| table.block(number).len()).max().unwrap();
        let mut whole = Vec::new();
        for pegs in 1..25 {
            let mut endings = start.endings(pegs, usize::MAX);
            endings.retain(|ending| ending.position != [centre].into_iter().collect());
            let remainder = (endings.len() > limit).then(String::new);
            whole.extend(endings.iter().take(limit).map(|it| board.notation(it.position)).chain(remainder));
        }
        assert!((512..=513).contains(&longest_block), "{longest_block}");
        assert!(table.rows().map(|row| row[3].to_string()).eq(whole), "{limit}");
    }
}
