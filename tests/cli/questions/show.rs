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

#[test]
fn lists_and_draws_every_jump_of_a_board() {
    let folder = Workdir::new();
    let hoppers = include_str!("../../../boards/hoppers13.txt");
    folder.write("diagonal.txt", hoppers.replace("add-line", "# add-line"));
    assert_has(&folder.run("show --board diagonal.txt --jumps").answer(), "diagonal has 20 jumps.");
    let list = folder.run("show --board hoppers13 --jumps --format csv --svg a.svg").answer();
    assert!(list.starts_with("jump,from,over,to\n1>3,1,2,3\n1>7,1,4,7\n1>11,1,6,11\n"), "{list}");
    assert_eq!(list.lines().count(), 1 + 32);
    assert_eq!(folder.read("a.svg").matches(", over ").count(), 16);
    folder.write("one-way.txt", "lattice: square\nremove-jump: 1 2 3\noooo");
    let svg = folder.run("show --board one-way.txt --jumps --labels letters --svg -").answer();
    assert_has(&svg, "marker-end=\"url(#head)\"><title>C&#62;A, over B</title>");
    assert_has(&svg, "\"1.5\"><title>B&#62;D and D&#62;B, over C</title>");
    run("show --jumps --start 1").fails(2, "cannot be used with");
}

#[test]
fn a_picture_never_replaces_an_input() {
    let folder = Workdir::new();
    for (options, text) in [
        ("--position", "0x7ffe"),
        ("--moves", "4>1"),
        ("--board", "lattice: square\nooo"),
        ("--jumps --board", "lattice: square\nooo"),
    ] {
        folder.write("p.txt", text);
        folder.run(&format!("show {options} p.txt --svg ./p.txt")).fails(2, "it is also an input");
        assert_eq!(folder.read("p.txt"), text);
    }
}

#[test]
fn a_plain_picture_is_black_and_white_with_a_frame_for_each_move() {
    let game = "show --start 4 --moves '1>4 7>2 6>4 4>1 1>6'";
    let svg = run(&format!("{game} --svg - --plain")).answer();
    let arrows: Vec<usize> =
        svg.split("<g ").skip(1).map(|frame| frame.matches("marker-end").count()).collect();
    assert_eq!(arrows, [0, 1, 1, 3]);
    assert_has(&svg, ">3. 6&#62;4&#62;1&#62;6<");
    assert!(
        svg.split("=\"#").skip(1).all(|colour| colour.starts_with("000\"") || colour.starts_with("fff\""))
    );
    assert_eq!(run(&format!("{game} --format json")).json()["chains"], "1>4 7>2 6>4>1>6");
}

#[test]
fn a_name_for_another_kind_of_picture_is_refused() {
    let folder = Workdir::new();
    for command in ["show", "show --jumps", "solve"] {
        folder.run(&format!("{command} --svg x.PNG")).fails(2, "SVG");
    }
    assert!(!folder.path("x.PNG").exists());
}

#[test]
fn the_holes_have_coordinates_and_images_that_fit_the_jumps() {
    for (name, symmetries) in [("triangle5", 6), ("english", 8), ("hexagon19", 12)] {
        let holes = run(&format!("show --board {name} --holes --format json")).json();
        let holes = holes.as_array().unwrap();
        let place = |hole: usize| ["x", "y"].map(|axis| holes[hole - 1][axis].as_f64().unwrap());
        let images = |hole: usize| -> Vec<usize> {
            holes[hole - 1]["images"].as_str().unwrap().split(' ').map(|it| it.parse().unwrap()).collect()
        };
        let board = pegcount::Board::load(name).unwrap();
        let jumps: Vec<_> =
            board.jumps().iter().map(|it| [it.from(), it.over(), it.to()].map(|it| it.number())).collect();
        assert_eq!(holes.len(), board.hole_count());
        for &jump @ [from, over, _] in &jumps {
            let ([x, y], [over_x, over_y]) = (place(from), place(over));
            assert!(((x - over_x).hypot(y - over_y) - 1.0).abs() < 1e-9, "{name}: {jump:?}");
            assert_eq!((images(from).len(), images(from)[0]), (symmetries, from));
            assert!((0..symmetries).all(|turn| jumps.contains(&jump.map(|hole| images(hole)[turn]))));
        }
    }
    let lettered = run("show --holes --labels letters --format csv").answer();
    assert_has(&lettered, "hole,x,y,images\nA,2,0,A A K K O O\nB,1.5,0.866025403784,B C G L J N\n");
    assert_has(&run("show --holes").answer(), "2      1.500   0.866  2 3 7 12 10 14\n");
    run("show --holes --start 1").fails(2, "cannot be used with");
}
