use super::assert_has;
use crate::harness::{Run, Workdir, run};

#[test]
fn draws_the_position_beside_its_labels() {
    assert_eq!(
        run("show --board triangle3 --labels letters --moves D>A").answer(),
        "5 pegs    holes\n  .         A\n x x       B C\nx x x     D E F\n\n1 jump in 1 move:\n\n1. D>A\n  X\n . x\n. x x\n"
    );
}

#[test]
fn a_peg_keeps_its_colour_in_a_picture() {
    let folder = Workdir::new();
    folder.run("show --moves '4>1 6>4 1>6' --svg game.svg").answer();
    let svg = folder.read("game.svg");
    let colours = |frame: &str| -> Vec<String> {
        let holes = frame.lines().filter(|line| line.contains("<circle") && line.contains("stroke"));
        holes
            .map(|line| line.split("fill=\"").nth(1).unwrap().split('"').next().unwrap().to_owned())
            .collect()
    };
    let frames: Vec<Vec<String>> = svg.split("<g ").skip(1).map(colours).collect();
    assert_eq!(frames.len(), 4);
    assert_eq!(frames[0].iter().collect::<std::collections::BTreeSet<_>>().len(), 15);
    let colour = |frame: usize, hole: usize| frames[frame][hole - 1].as_str();
    assert_eq!([colour(1, 1), colour(3, 6), colour(3, 4)], [colour(0, 4), colour(0, 4), colour(0, 6)]);
    assert_eq!(colour(3, 1), "#fff");
    assert_eq!(run("show --moves '4>1 6>4 1>6' --svg -").answer(), svg);
}

#[test]
fn a_boards_name_stays_text_in_a_picture() {
    let folder = Workdir::new();
    folder.write("a&b.txt", "lattice: square\nooo");
    assert_has(&folder.run("show --board 'a&b.txt' --svg -").answer(), "<title>a&#38;b: .xx</title>");
}

#[test]
fn respects_the_terminals_width_and_no_color() {
    let folder = Workdir::new();
    let with = |variables: &[(&str, &str)]| {
        Run::of(folder.command("solve --start 4").envs(variables.iter().copied()), b"").answer()
    };
    assert!(with(&[("COLUMNS", "24")]).lines().all(|line| line.len() <= 24));
    let coloured = with(&[("CLICOLOR_FORCE", "1")]);
    assert_ne!(coloured, with(&[]));
    assert_eq!(console::strip_ansi_codes(&coloured), with(&[]));
    assert_eq!(with(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), with(&[]));
}
