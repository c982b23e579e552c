//! Tile files.

use pegcount::Resources;
use pegcount::tiles::{Halves, Puzzle, Rules};

use crate::mutator::mutate;

#[test]
fn tile_files() {
    let samples = [
        include_str!("../../puzzles/nine-halves.csv"),
        "face,top,right,bottom,left\nA,a,b,c,d\nB,a,d,c,b\nB,c,b,a,d\nA,c,d,a,b\n",
        "My tiles;;\r\n\r\nLeft;Face;TOP;right;bottom;note\r\n\"a;b\";Ä;'-ß;=+SS;x;\"two\nlines\"\r\n;;;;;\r\n",
        "north\teast\tsouth\twest\n1\t-1\t2\t-2\n-1\t2\t1\t2\n1\t1\t-2\t2\n2\t-1\t-1\t1\n",
        "```\ntop  right bottom left\n\"a head\" a_tail b/head b-tail\n```",
        "| top | right | bottom | left |\n|---|---|---|---|\n| a head | a tail | b tail | b head |",
        "top,right,bottom,left\nA,a,Bé,bé\nbé,BÉ,a,A\nA,bé,a,BÉ\na,A,bé,Bé",
        "top,right,bottom,left\nsun1,sun2,é1,é2",
    ];
    let mut inputs = 0;
    mutate(&samples, |text| {
        inputs += 1;
        let rules = Rules::default().latin(inputs % 3 == 0).rotate(inputs % 2 == 0);
        let rules = rules
            .halves([Halves::Signs, Halves::Signs, Halves::Signs, Halves::Case, Halves::None][inputs % 5]);
        match Puzzle::from_csv("mutant", text, rules) {
            // What is accepted can be solved and drawn too. Larger puzzles could take any time.
            Ok(puzzle) if puzzle.rows() <= 2 => {
                let halved = puzzle.clone().halves("head", "tail").ok();
                let puzzle = halved.unwrap_or(puzzle);
                let first = puzzle.first(Resources::default()).unwrap_or_else(|error| {
                    assert!(error.to_string().contains("two halves"), "{error}");
                    None
                });
                let is_drawable = |c: char| c == '\n' || !c.is_control();
                assert!(first.is_none_or(|first| first.to_svg().chars().all(is_drawable)));
            }
            Ok(_) => {}
            Err(error) => {
                let message = error.to_string();
                assert!(message.starts_with("line ") || message.starts_with("it is empty"), "{message}");
                assert!(!message.contains('\n'), "{message}");
                return false;
            }
        }
        true
    });
}
