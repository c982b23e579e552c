use crate::harness::{Workdir, run};

fn classes(arguments: &str) -> Vec<u64> {
    let rows = run(&format!("hardest --format json {arguments}")).json();
    rows.as_array().unwrap().iter().map(|row| row["symmetry_class"].as_u64().unwrap()).collect()
}

#[test]
fn the_inner_holes_are_hardest() {
    let answer = run("hardest").answer();
    let first = answer.lines().find(|line| line.contains("1 in")).unwrap();
    assert!(["5 8 9", "1,550", "1.12%", "1 in 579"].iter().all(|figure| first.contains(figure)), "{answer}");
    assert!(answer.contains("3 2 4 2 3"), "{answer}");
}

#[test]
fn each_measure_has_its_own_order() {
    assert_eq!(classes(""), [5, 2, 1, 4]);
    let rows = run("hardest --board triangle6 --format json").json();
    for (measure, column) in [("chance", "random_win_probability"), ("share", "win_share"), ("wins", "wins")]
    {
        let figure = |class: &u64| {
            let row = rows.as_array().unwrap().iter().find(|row| row["symmetry_class"] == *class).unwrap();
            row[column].to_string().trim_matches('"').parse::<f64>().unwrap()
        };
        assert!(
            classes(&format!("--board triangle6 --by {measure}")).iter().map(figure).is_sorted(),
            "{measure}"
        );
    }
}

#[test]
fn starts_that_cannot_be_won_are_listed_apart() {
    assert!(run("hardest --board triangle4").answer().contains("Cannot be won (-): 1 5 7 10"));
}

#[test]
fn a_board_that_nobody_can_win_gets_the_command_that_ranks_it() {
    let dir = Workdir::new();
    dir.write("it's small.txt", "lattice: square\no o o\no o o\no o o\n");
    for (arguments, pegs) in
        [("--board triangle3", 2), ("--board triangle4 --finish start", 1), ("--board \"it's small.txt\"", 4)]
    {
        let answer = dir.run(&format!("hardest {arguments}")).answer();
        assert!(
            answer.starts_with("No start of") && answer.contains(&format!("leave {pegs} peg")),
            "{answer}"
        );
        let (_, command) = answer.split_once("  pegcount ").unwrap();
        assert!(dir.run(command).answer().contains("hardest first"), "{answer}");
    }
    assert!(dir.run("hardest --board triangle4 --finish start").answer().contains("no order of jumps"));
}

#[test]
fn the_hardest_start_follows_the_goal() {
    assert_eq!(classes("--finish start"), [2, 1, 4, 5]);
    let answer = run("hardest --finish start").answer();
    assert!(answer.contains("Goal: one peg in the starting hole\n"), "{answer}");
    assert!(answer.contains("Why hole 2 is hard") && answer.contains("Cannot be won (-): 5 8 9"), "{answer}");
    run("hardest --finish 1 --leave 2").fails(2, "cannot be used with");
}

#[test]
fn a_sentence_says_why() {
    let why = "Why hole 5 is hard: after 2 jumps, 66.7% of random games from hole 5 can still be won, against 100% \
               from hole 4, the easiest start. After 8 jumps it is 1.17%, against 5.34%.\n";
    assert!(run("hardest").answer().contains(why));
    assert!(run("hardest --labels letters").answer().contains("Why hole E is hard"));
}

#[test]
fn the_sentence_compares_like_with_like_and_calls_no_tied_start_the_easiest() {
    let why = "Why hole 2 is hard: after 1 jump, 50.0% of random games from hole 2 can still be won, against 100% \
               from hole 5, an easier start.\n";
    let answer = run("hardest --perfect-from 13").answer();
    assert!(answer.contains(why), "{answer}");
}

#[test]
fn rank_is_by_the_measure_that_was_asked_for() {
    let table = run("hardest --board triangle4 --board triangle5 --by wins --format csv").answer();
    assert!(table.lines().next().unwrap().ends_with(",random_win_probability,goal,rank,ranked_by"));
    let rows = table.lines().skip(1).map(|row| row.strip_suffix(",wins").unwrap());
    let ranks = rows.map(|row| (row.split(',').next().unwrap(), row.rsplit(',').next().unwrap()));
    let (four, five) = ("triangle4", "triangle5");
    assert!(ranks.eq([
        (four, "1"),
        (four, ""),
        (four, ""),
        (five, "1"),
        (five, "2"),
        (five, "3"),
        (five, "4")
    ]));
    assert!(run("hardest --format markdown").answer().starts_with("| board"));
}

#[test]
fn a_player_who_sees_the_ending_has_the_chance_of_surviving_to_it() {
    let rows = |pegs: usize| {
        let rows = run(&format!("hardest --perfect-from {pegs} --format json")).json();
        let row = |row: &serde_json::Value| {
            format!("{} {} {}", row["symmetry_class"], row["rank"], row["player_win_probability"])
        };
        rows.as_array().unwrap().iter().map(row).collect::<Vec<_>>()
    };
    assert_eq!(rows(13), ["2 1 0.5", "1 2 1", "4 2 1", "5 2 1"]);
    assert_eq!(rows(99), ["1 1 1", "2 1 1", "4 1 1", "5 1 1"]);
    assert_eq!(rows(1)[0], "5 1 0.00172635531001");
    run("hardest --perfect-from 0").fails(2, "from 1 up");
    run("hardest --perfect-from 5 --by wins").fails(2, "cannot be used with");
}

#[test]
fn passes_are_saved_and_serve_again() {
    let dir = Workdir::new();
    let first = dir.run("hardest --work work --format csv").answer();
    // With no memory, it could count nothing itself.
    assert_eq!(dir.run("hardest --work work --format csv --memory 1KB").answer(), first);
}

#[test]
fn chances_of_five_digits_are_noted_in_every_format_with_the_memory_for_twelve() {
    let dir = Workdir::new();
    for format in ["table", "csv", "json", "markdown"] {
        let ran = dir.run(&format!("hardest --board triangle6 --memory 1MB --work work --format {format}"));
        assert!(ran.status == Some(0) && (ran.stdout + &ran.stderr).contains("all 12 need"), "{format}");
    }
    let precise = dir.run("hardest --board triangle6 --work work --format csv").answer();
    assert_eq!(precise, run("hardest --board triangle6 --format csv").answer());
}

#[test]
fn several_boards_share_a_piped_target_and_are_refused_before_any_is_counted() {
    let answer = Workdir::new().pipe("hardest --board triangle4 --board triangle5 --to -", "0x1\n").answer();
    assert!(answer.contains("of triangle4") && answer.contains("of triangle5"), "{answer}");
    let refused = run("hardest --board triangle5 triangle9");
    assert_eq!(refused.stdout, "");
    refused.fails(2, "triangle9 has 45 holes");
}

#[test]
fn the_last_column_names_the_measure() {
    for (options, name) in [
        ("", "chance"),
        ("--by share", "share"),
        ("--perfect-from 6", "perfect-from 6"),
        ("--player No_Corners", "player no-corners"),
    ] {
        let table = run(&format!("hardest --board triangle4 --format csv {options}")).answer();
        let last_column: Vec<&str> = table.lines().map(|row| row.rsplit(',').next().unwrap()).collect();
        assert_eq!(last_column, ["ranked_by", name, name, name]);
    }
}

#[test]
fn a_reason_that_does_not_fit_is_left_out_with_its_need() {
    let hardest = |memory: &str| run(&format!("hardest --board triangle6 --memory '{memory}'")).answer();
    let answer = hardest("2MB");
    let note = answer.lines().find(|line| line.starts_with("The reason is left out: ")).expect(&answer);
    let need = note.split_once("needs about ").expect(note).1.split_once(" of memory").unwrap().0;
    assert!(!answer.contains("Why hole") && hardest(need).contains("Why hole"), "{answer}");
}
