//! Board files.

use pegcount::notation::Reader;
use pegcount::{Board, Labelling};

use crate::mutator::mutate_bytes;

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
        "lattice: square\nholes: o.\n[\"o o . o\",\n \"o o o o\"]",
        "lattice: square\n##.o.##\n2oo,o..\n##...##",
    ];
    let utf16: Vec<u8> =
        "\u{feff}lattice: square\r\n●●● # é".encode_utf16().flat_map(u16::to_le_bytes).collect();
    mutate_bytes(&[&samples.map(str::as_bytes)[..], &[&utf16[..]]].concat(), |bytes| {
        Board::from_file_bytes("mutant.txt", bytes).is_ok_and(|board| {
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
