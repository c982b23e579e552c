//! Board files.

use pegcount::notation::Reader;
use pegcount::{Board, Labelling};

use crate::mutator::mutate;

#[test]
fn board_files() {
    let samples = [
        include_str!("../../boards/english.txt"),
        include_str!("../../boards/star13.txt"),
        "# one way\nlattice: triangular\nremove-jump: 1 2 4\nadd-jump: 1 5 4\no\noo\nooo\n",
        "lattice: square-diagonal\nholes: o\n.oo\n-\n\tooo\n",
        include_str!("../../boards/hoppers13.txt"),
        "```\nlattice: square\nholes: +.# # marks\nremove-line: 2 3 4\n##+## # top\n+.+++\n```",
        "lattice: square\nholes: ●○\n##●##\n●○●●●\n#####\n##●##\n",
    ];
    mutate(&samples, |text| {
        Board::from_drawing("mutant", text).is_ok_and(|board| {
            // What a board prints as is a board file too, and of the same board.
            let again = Board::from_drawing("mutant", &format!("{board:?}")).unwrap();
            assert_eq!(again.jumps(), board.jumps());
            assert_eq!(format!("{again:?}"), format!("{board:?}"));
            let labels = board.labels(Labelling::One).unwrap();
            let drawn = Reader::new(&board, &labels).drawn_position().unwrap_or_default();
            assert!(drawn.is_none_or(|drawn| drawn.pegs().is_subset(board.holes())));
            true
        })
    });
}
