//! The tile counter against a search that tries every tile in every cell, and against closed forms.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pegcount::tiles::{Puzzle, Rules, Solution};
use pegcount::{Count, Error, ErrorKind, Progress, Resources};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// How a tile looks: its face, and its edges clockwise from the top. `-n` is the other half of `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Look {
    face: u32,
    edges: [i32; 4],
}

impl Look {
    fn turned(mut self, turns: usize) -> Self {
        self.edges.rotate_right(turns);
        self
    }
}

#[derive(Clone, Debug)]
struct Case {
    tiles: Vec<Look>,
    rows: usize,
    columns: usize,
    latin: bool,
    rotate: bool,
}

impl Case {
    fn puzzle(&self) -> Puzzle {
        let mut text = "face,top,right,bottom,left\n".to_owned();
        for Look { face, edges: [top, right, bottom, left] } in &self.tiles {
            writeln!(text, "{face},{top},{right},{bottom},{left}").unwrap();
        }
        let rules = Rules::default().size(self.rows, self.columns).latin(self.latin).rotate(self.rotate);
        Puzzle::from_csv("case", &text, rules).unwrap()
    }

    fn brute_force(&self) -> BTreeSet<Vec<Look>> {
        let halved =
            self.tiles.iter().flat_map(|tile| tile.edges).filter(|&edge| edge < 0).map(i32::abs).collect();
        let mut found = BTreeSet::new();
        self.fill(&halved, &mut Vec::new(), &self.tiles, &mut found);
        found
    }

    fn fill(
        &self,
        halved: &BTreeSet<i32>,
        laid: &mut Vec<Look>,
        left: &[Look],
        found: &mut BTreeSet<Vec<Look>>,
    ) {
        if left.is_empty() {
            found.insert(laid.clone());
        }
        let (cell, width) = (laid.len(), self.columns);
        let meet = |a: i32, b: i32| a == if halved.contains(&a.abs()) { -b } else { b };
        let in_line = |other: usize| other / width == cell / width || other % width == cell % width;
        let mut tried = BTreeSet::new();
        for (index, tile) in left.iter().enumerate() {
            for look in (0..if self.rotate { 4 } else { 1 }).map(|turns| tile.turned(turns)) {
                let fits = (cell < width || meet(laid[cell - width].edges[2], look.edges[0]))
                    && (cell % width == 0 || meet(laid[cell - 1].edges[1], look.edges[3]))
                    && !(self.latin
                        && (0..cell).any(|other| in_line(other) && laid[other].face == look.face));
                if fits && tried.insert(look) {
                    laid.push(look);
                    self.fill(halved, laid, &[&left[..index], &left[index + 1..]].concat(), found);
                    laid.pop();
                }
            }
        }
    }

    /// The least of the ways that a grid looks as it turns and keeps its shape.
    fn upright(&self, grid: &[Look]) -> Vec<Look> {
        let side = self.columns;
        let turn = |grid: &Vec<Look>| -> Vec<Look> {
            if self.rows != side {
                return grid.iter().rev().map(|look| look.turned(2)).collect();
            }
            (0..grid.len())
                .map(|cell| grid[(side - 1 - cell % side) * side + cell / side].turned(1))
                .collect()
        };
        std::iter::successors(Some(grid.to_vec()), |grid| Some(turn(grid))).take(4).min().unwrap()
    }

    fn looks(&self, solution: &Solution) -> Vec<Look> {
        let used: BTreeSet<usize> = solution.placements().iter().map(|placed| placed.tile()).collect();
        assert_eq!(used.len(), self.tiles.len(), "a tile lies in two cells");
        solution
            .placements()
            .iter()
            .map(|placed| self.tiles[placed.tile() - 1].turned(placed.turns()))
            .collect()
    }

    /// Counting, listing and stopping at the first must all agree with brute force.
    fn check(&self) {
        let (puzzle, expected) = (self.puzzle(), self.brute_force());
        let orbits: BTreeSet<_> =
            expected.iter().filter(|_| self.rotate).map(|grid| self.upright(grid)).collect();
        let mut listed = Vec::new();
        let listing = puzzle.list(Resources::default(), |solution| {
            listed.push(self.looks(solution));
            assert_eq!(solution.number(), listed.len() as u64);
            Ok::<(), Error>(())
        });
        for counts in [listing.unwrap(), puzzle.count(Resources::default()).unwrap()] {
            assert_eq!(counts.solutions(), Count::from(expected.len() as u64));
            assert_eq!(counts.up_to_rotation(), self.rotate.then_some(Count::from(orbits.len() as u64)));
            assert_eq!(counts.first().map(|first| self.looks(first)).as_ref(), listed.first());
        }
        assert_eq!(
            puzzle.first(Resources::default()).unwrap().map(|first| self.looks(&first)).as_ref(),
            listed.first()
        );
        listed.sort();
        assert!(listed.iter().eq(&expected));
    }
}

/// How the tiles of a case come about.
#[derive(Clone, Copy, Debug)]
enum Cut {
    /// Unrelated tiles, which seldom have a solution.
    Loose,
    /// From a solved grid.
    Solved,
    /// Sets of equal tiles, as a grid needs if a turn by so many quarters is to leave it unchanged.
    Copies(usize),
}

/// Shuffled tiles for one of the sizes, with up to so many faces. Some pictures come in halves.
fn cases(
    sizes: &'static [(usize, usize)],
    pictures: std::ops::RangeInclusive<i32>,
    faces: u32,
    cuts: &'static [Cut],
) -> impl Strategy<Value = Case> {
    let choices = (prop::sample::select(sizes), pictures, prop::sample::select(cuts), any::<[bool; 2]>());
    choices.prop_perturb(move |((rows, columns), pictures, cut, [latin, rotate]), mut random| {
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        let (halved, faces) = (below(pictures as usize + 1) as i32, 1 + below(faces as usize));
        let mate = |edge: i32| if edge.abs() <= halved { -edge } else { edge };
        let mut tiles: Vec<Look> = Vec::new();
        for cell in 0..rows * columns {
            let mut edges = [0; 4].map(|_| 1 + below(pictures as usize) as i32);
            edges = edges.map(|edge| if below(2) == 0 { edge } else { mate(edge) });
            if !matches!(cut, Cut::Loose) {
                edges[0] = if cell < columns { edges[0] } else { mate(tiles[cell - columns].edges[2]) };
                edges[3] = if cell % columns == 0 { edges[3] } else { mate(tiles[cell - 1].edges[1]) };
            }
            // Under the rule on faces, most cases get faces that allow their solution.
            let diagonal = (cell / columns + cell % columns) % rows.max(columns);
            let face = if latin && faces > 1 { diagonal + below(faces - 1) * 16 } else { below(faces) };
            tiles.push(Look { face: face as u32, edges });
        }
        if let Cut::Copies(turns) = cut {
            let orbit = 4 / turns;
            let centre = tiles.len() / orbit * orbit;
            for index in 0..centre {
                tiles[index] = tiles[index / orbit * orbit].turned(index % orbit * turns);
            }
            for tile in &mut tiles[centre..] {
                tile.edges = std::array::from_fn(|side| tile.edges[side % turns]);
            }
        }
        for index in 0..tiles.len() {
            tiles[index] = tiles[index].turned(if rotate { below(4) } else { 0 });
            tiles.swap(index, below(index + 1));
        }
        Case { tiles, rows, columns, latin, rotate }
    })
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn small_puzzles_with_many_solutions(case in cases(
        &[(1, 1), (1, 2), (3, 1), (1, 4), (2, 2), (2, 3), (3, 2)], 1..=3, 3, &[Cut::Loose, Cut::Solved],
    )) {
        case.check();
    }

    #[test]
    fn puzzles_whose_solutions_may_turn_into_themselves(case in cases(
        &[(1, 2), (3, 1), (2, 2), (2, 3)], 1..=2, 2, &[Cut::Copies(1), Cut::Copies(2)],
    )) {
        case.check();
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn puzzles_that_may_turn_about_a_centre_tile(case in cases(&[(3, 3)], 3..=4, 2, &[Cut::Copies(1), Cut::Copies(2)])) {
        case.check();
    }

    #[test]
    fn middling_puzzles(case in cases(&[(3, 3), (3, 4), (5, 2), (4, 4)], 6..=12, 3, &[Cut::Solved])) {
        case.check();
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn large_puzzles_with_many_pictures(case in cases(&[(5, 6), (7, 9), (11, 11), (16, 16)], 4000..=5000, 3, &[Cut::Solved])) {
        case.check();
    }
}

/// So many copies of each tile, with no rule on faces and no turning.
fn copies(rows: usize, columns: usize, tiles: &[(usize, u32, [i32; 4])]) -> Case {
    let tiles = tiles.iter().flat_map(|&(copies, face, edges)| vec![Look { face, edges }; copies]).collect();
    Case { tiles, rows, columns, latin: false, rotate: false }
}

fn count(case: &Case) -> Result<u128, ErrorKind> {
    let puzzle = case.puzzle();
    let counts = puzzle.count(Resources::default()).map_err(|error| error.kind())?;
    Ok(counts.solutions().to_u128().unwrap())
}

#[test]
fn identical_tiles_make_one_solution() {
    assert_eq!(count(&copies(16, 16, &[(256, 0, [1; 4])])), Ok(1));
}

#[test]
fn tiles_that_differ_only_in_face_make_a_factorial() {
    let faces = |cells: u32| (0..cells).map(|face| (1, face, [1; 4])).collect::<Vec<_>>();
    assert_eq!(count(&copies(2, 17, &faces(34))), Ok((1..=34).product()));
    assert_eq!(count(&copies(5, 7, &faces(35))), Err(ErrorKind::Overflow));
}

#[test]
fn counts_far_past_any_search_are_exact() {
    // The rows do not meet each other's pictures, so any 8 of the 16 can be the first kind.
    assert_eq!(count(&copies(16, 4, &[(32, 0, [1, 2, 1, 2]), (32, 0, [1, 3, 1, 3])])), Ok(12_870));
    // A row is a closed walk between two pictures: it starts at either, its 40 changes cut it into 41
    // runs, and the 40 tiles of each plain kind are spread over 21 and 20 of them.
    let walk = copies(
        1,
        120,
        &[(40, 0, [9, 1, 9, 1]), (40, 0, [9, 2, 9, 2]), (20, 0, [9, 1, 9, 2]), (20, 0, [9, 2, 9, 1])],
    );
    let choose = |n: u128, k: u128| (1..=k).fold(1, |product, i| product * (n - k + i) / i);
    assert_eq!(count(&walk), Ok(2 * choose(60, 20) * choose(59, 19)));
}

#[test]
fn plain_tiles_under_the_rule_on_faces_count_latin_squares() {
    for (side, squares) in [(3, 12), (4, 576), (5, 161_280)] {
        let faces: Vec<_> = (0..side as u32).map(|face| (side, face, [1; 4])).collect();
        assert_eq!(count(&Case { latin: true, ..copies(side, side, &faces) }), Ok(squares));
    }
}

#[test]
fn a_list_stops_when_its_visitor_fails() {
    let faces: Vec<_> = (0..16).map(|face| (1, face, [1; 4])).collect();
    let (puzzle, mut visits) = (copies(4, 4, &faces).puzzle(), 0);
    let listing = puzzle.list(Resources::default(), |_| {
        visits += 1;
        if visits < 3 { Ok(()) } else { Err(Box::<dyn std::error::Error>::from("enough")) }
    });
    assert_eq!((listing.unwrap_err().to_string().as_str(), visits), ("enough", 3));
}

#[test]
fn a_solution_that_turns_into_itself_counts_once_up_to_rotation() {
    // Four marks on plain tiles: all outwards in 2^4 ways, or two meeting (4 joins × 2^2), or two pairs (2).
    let case = Case { rotate: true, ..copies(2, 2, &[(4, 0, [1, 2, 2, 2])]) };
    let puzzle = case.puzzle();
    let counts = puzzle.count(Resources::default()).unwrap();
    assert_eq!((counts.solutions(), counts.up_to_rotation()), (34_u64.into(), Some(11_u64.into())));
    case.check();
}

#[test]
fn a_pinwheel_turns_into_itself_unless_its_faces_may_not_repeat() {
    let pinwheel = copies(3, 3, &[(1, 0, [1; 4]), (4, 1, [2, 3, 1, 4]), (4, 2, [2, 4, 3, 2])]);
    for latin in [false, true] {
        let case = Case { rotate: true, latin, ..pinwheel.clone() };
        assert_eq!(count(&case) == Ok(0), latin);
        case.check();
    }
}

/// Raises its flag once a job is under way.
#[derive(Default)]
struct Canceller(AtomicBool);

impl Progress for Canceller {
    fn begin(&self, _task: &str, _steps: Option<u64>) {
        self.0.store(true, Relaxed);
    }
}

#[test]
fn a_count_a_search_and_a_list_can_be_cancelled() {
    // With turning, the fish have far too many layouts to count or list.
    let puzzle = Puzzle::load("tropical-fish", Rules::default().rotate(true)).unwrap();
    type Job<'a> = &'a dyn Fn(Resources) -> Option<Error>;
    let jobs: [Job; 3] = [
        &|resources| puzzle.count(resources).err(),
        &|resources| puzzle.first(resources).err(),
        &|resources| puzzle.list(resources, |_| Ok(())).err(),
    ];
    for job in jobs {
        let canceller = Canceller::default();
        let error = job(Resources::default().progress(&canceller).cancel_flag(&canceller.0));
        assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::Cancelled));
    }
}

#[test]
fn a_list_can_be_cancelled_between_two_solutions() {
    let faces: Vec<_> = (0..16).map(|face| (1, face, [1; 4])).collect();
    let (puzzle, stop) = (copies(4, 4, &faces).puzzle(), AtomicBool::new(false));
    let listing = puzzle.list(Resources::default().cancel_flag(&stop), |_| {
        assert!(!stop.swap(true, Relaxed), "a solution came after the flag was raised");
        Ok::<(), Error>(())
    });
    assert_eq!(listing.unwrap_err().kind(), ErrorKind::Cancelled);
}
