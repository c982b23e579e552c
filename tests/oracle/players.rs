//! The players' chances, against a separate counter and against a plain recursion with no folding.

use std::collections::HashMap;

use pegcount::{Board, Census, Detail, Engine, ErrorKind, Goal, Jump, Player, Position, Query, Resources};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{assert_close, random_board};

const ENGINES: [Engine; 3] = [Engine::Auto, Engine::Dfs, Engine::Sweep];

/// A player's games, apart from the library's rules. They are won at `target`, or else with at most `leave` pegs.
struct Oracle<'a> {
    board: &'a Board,
    player: Player,
    target: Option<Position>,
    leave: usize,
    known: HashMap<Position, f64>,
}

impl Oracle<'_> {
    fn children(&self, position: Position) -> Vec<(Jump, Position)> {
        self.board.jumps().iter().filter_map(|&jump| Some((jump, position.after(jump)?))).collect()
    }

    fn liking(&self, jump: Jump, child: Position) -> usize {
        match self.player {
            Player::Random => 0,
            Player::NoCorners => usize::from(self.board.jumps().iter().any(|it| it.over() == jump.to())),
            Player::MostJumps => self.children(child).len(),
            other => panic!("the oracle does not know {other}"),
        }
    }

    fn chance(&mut self, position: Position) -> f64 {
        if self.target.map_or(position.peg_count() <= self.leave, |target| target == position) {
            return 1.0;
        }
        if let Some(&chance) = self.known.get(&position) {
            return chance;
        }
        let mut children = self.children(position);
        let best = children.iter().map(|&(jump, child)| self.liking(jump, child)).max();
        children.retain(|&(jump, child)| Some(self.liking(jump, child)) == best);
        let chance = children.iter().map(|&(_, child)| self.chance(child) / children.len() as f64).sum();
        self.known.insert(position, chance);
        chance
    }
}

#[test]
fn every_engine_agrees_with_a_separate_counter() {
    let table = include_str!("../data/expected-lists/players.csv");
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert_eq!(rows.len(), 160);
    for rows in rows.chunk_by(|a, b| a[..3] == b[..3]) {
        let (board, player) = (Board::load(rows[0][0]).unwrap(), rows[0][2].parse().unwrap());
        let goal = match rows[0][1] {
            "one peg" => Goal::ONE_PEG,
            "finish start" => Goal::FINISH_AT_START,
            "leave 2" => Goal::leave(2).unwrap(),
            other => panic!("unknown goal {other}"),
        };
        for engine in ENGINES {
            let chances = Query::new(&board).goal(goal).chances(player).engine(engine).run().unwrap();
            for row in rows {
                let start = board.hole(row[3].parse().unwrap()).unwrap();
                assert_close(chances.of_start(start).unwrap(), row[4].parse().unwrap());
            }
        }
    }
}

#[test]
fn an_unknown_player_is_refused_with_the_list() {
    assert_eq!(" MOST_jumps ".parse(), Ok(Player::MostJumps));
    let error = "greedy".parse::<Player>().unwrap_err().to_string();
    assert_eq!(error, "there is no player \"greedy\"; choose one of random, no-corners, most-jumps");
}

#[test]
fn a_count_that_does_not_fit_is_refused_with_its_need() {
    let query = Query::new(&Board::load("french").unwrap());
    for &player in Player::ALL {
        let error =
            query.chances(player).resources(Resources::default().memory(2_000_000)).run().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Memory);
        assert!(
            error.memory_needed() > Some(2_000_000) && error.to_string().contains(player.name()),
            "{error}"
        );
    }
}

#[test]
fn the_forecast_of_a_census_includes_its_players() {
    let job = Query::new(&Board::triangle(6).unwrap()).census();
    assert!(job.forecast().unwrap().time < job.details([Detail::Players]).forecast().unwrap().time);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_boards_under_each_kind_of_goal(board in random_board(4, 4, 14), kind in 0..5_usize, choices in prop::collection::vec(0..64_usize, 2..10)) {
        let holes = Vec::from_iter(board.holes());
        let chosen = |choice: &usize| holes[choice % holes.len()];
        let play = |position: Position, choice: &usize| {
            let jumps = Vec::from_iter(board.legal_jumps(position));
            jumps.get(choice % jumps.len().max(1)).and_then(|&jump| position.after(jump)).unwrap_or(position)
        };
        let reached = choices[1..].iter().fold(board.start(chosen(&choices[0])), play);
        let leave = if kind == 0 { 1 } else { 2 + choices[1] % 4 };
        let goal = match kind {
            0 | 1 => Goal::leave(leave).unwrap(),
            2 => Goal::finish(chosen(&choices[1])),
            3 => Goal::FINISH_AT_START,
            _ => Goal::to(reached),
        };
        let starts: Vec<_> = if choices[0] % 2 == 0 { holes.clone() } else { choices.iter().map(chosen).collect() };
        let query = Query::new(&board).starts(starts.clone()).goal(goal);
        let census: Census = query.census().details([Detail::Players]).run().unwrap();
        for (number, &player) in Player::ALL.iter().enumerate() {
            let counted = ENGINES.map(|engine| query.chances(player).engine(engine).run().unwrap());
            for &start in &starts {
                let finish = |hole| Some(Position::from_iter([hole]));
                let target = [None, None, finish(chosen(&choices[1])), finish(start), Some(reached)][kind];
                let right = Oracle { board: &board, player, target, leave, known: HashMap::new() }.chance(board.start(start));
                let (listed, chance) = census.start(start).unwrap().players().unwrap()[number];
                prop_assert_eq!(listed, player);
                assert_close(chance, right);
                counted.iter().for_each(|chances| assert_close(chances.of_start(start).unwrap(), right));
            }
        }
    }
}
