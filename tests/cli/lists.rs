//! `winnable`, `puzzles`, `count --each` and the table of moves.

use std::collections::HashMap;
use std::fs;
use std::io::Read;

use crate::harness::{Workdir, project, run};

fn column(csv: &str, name: &str) -> Vec<String> {
    let at = csv.lines().next().unwrap().split(',').position(|heading| heading == name).unwrap();
    csv.lines().skip(1).map(|row| row.split(',').nth(at).unwrap().to_owned()).collect()
}

/// Chances may differ in their last digit.
#[track_caller]
fn assert_expected(found: &str, file: &str) {
    let expected = fs::read_to_string(project("tests/data/expected-lists").join(file)).unwrap();
    assert_eq!(found.lines().count(), expected.lines().count(), "{file}");
    for (found, expected) in found.lines().zip(expected.lines()) {
        let is_same = |(a, b): (&str, &str)| match (a.parse::<f64>(), b.parse::<f64>()) {
            (Ok(a), Ok(b)) if b < 1.0 => (a - b).abs() <= 1e-10 * b,
            _ => a == b,
        };
        let [ours, theirs] = [found, expected].map(|row| row.split(','));
        let is_as_long = ours.clone().count() == theirs.clone().count();
        assert!(is_as_long && ours.zip(theirs).all(is_same), "{file}:\n{found}\n{expected}");
    }
}

#[test]
fn the_expected_lists_are_matched() {
    for (file, options) in [
        ("triangle5", ""),
        ("triangle4-leave-3", "--board triangle4 --leave 3"),
        ("triangle5-start-1-finish-start", "--start 1 --finish start"),
        ("english-finish-17-up-to-7-pegs", "--board english --finish 17 --peg-count ..7"),
    ] {
        assert_expected(
            &run(&format!("winnable --format csv {options}")).answer(),
            &format!("winnable/{file}.csv"),
        );
    }
}

#[test]
fn the_expected_moves_are_matched_by_both_engines() {
    for engine in ["dfs", "sweep"] {
        for (file, options) in [
            ("triangle5", ""),
            ("triangle5-finish-start", "--finish start"),
            ("square4-diagonal-finish-start", "--board square4-diagonal --finish start"),
        ] {
            let dir = Workdir::new();
            dir.run(&format!("report --out . --files csv,xlsx --tables moves --engine {engine} {options}"))
                .answer();
            assert_expected(&dir.read("moves.csv"), &format!("moves/{file}.csv"));
            assert!(dir.read("datapackage.json").contains("moves.csv"));
        }
    }
}

#[test]
fn the_triangle_has_its_known_figures() {
    assert!(run("winnable").answer().contains("13,935 positions in 2,383 rows"));
    assert!(run("winnable --symmetric").answer().contains(" in 121 rows"));
    assert_eq!(run("winnable --symmetric --format json").json().as_array().unwrap().len(), 121);
    for (pegs, count) in [(10, 40), (12, 2)] {
        let found = run(&format!("puzzles --unique --count 99 --peg-count {pegs} --format csv"));
        assert_eq!(column(&found.stdout, "unique"), vec!["true"; count]);
        found.fails(0, &format!("only {count} puzzles"));
    }
}

#[test]
fn a_file_has_what_would_be_printed() {
    let dir = Workdir::new();
    for (file, format) in [("a.csv", "csv"), ("a.JSON", "json"), ("a.md", "markdown")] {
        for options in ["--peg-count 3..4", "--start 1 --peg-count 15"] {
            assert!(
                dir.run(&format!("winnable {options} --out {file}")).answer().ends_with(&format!("{file}\n"))
            );
            assert_eq!(dir.read(file), dir.run(&format!("winnable {options} --format {format}")).answer());
        }
    }
    assert!(dir.read("a.csv").starts_with("board,position,mask,"));
}

#[test]
fn the_choice_of_puzzles_is_pinned() {
    let masks = |options| column(&run(&format!("puzzles --count 5 --format csv {options}")).answer(), "mask");
    assert_eq!(masks("--threads 1"), ["0x2544", "0x2f36", "0x7de0", "0x67e9", "0x6779"]);
    assert_eq!(masks("--threads 1"), masks("--threads 3"));
    assert_ne!(masks("--seed 1"), masks(""));
}

#[test]
fn puzzles_can_be_chosen_by_start_first_jump_and_grade() {
    let all =
        |options: &str| run(&format!("puzzles --count 9999 --peg-count 5.. --format csv {options}")).stdout;
    let masks_where = |csv: &str, name: &str, keeps: &dyn Fn(&str) -> bool| -> Vec<String> {
        column(csv, "mask")
            .into_iter()
            .zip(column(csv, name))
            .filter(|it| keeps(&it.1))
            .map(|it| it.0)
            .collect()
    };
    let any = all("");
    for (options, name, values) in [
        ("--grade 2..3", "grade", "2 3"),
        ("--grade 5..", "grade", "5 6 7"),
        ("--one-first-jump", "winning_jumps", "1"),
    ] {
        let mut expected = masks_where(&any, name, &|value| values.split(' ').any(|it| it == value));
        let forced = masks_where(&any, "legal_jumps", &|jumps| jumps == "1");
        expected.retain(|mask| name == "grade" || !forced.contains(mask));
        assert!(!expected.is_empty() && column(&all(options), "mask") == expected, "{options}");
    }
    let options = "--start 1 --finish start";
    let reached = run(&format!("winnable --peg-count 5.. --format csv {options}")).answer();
    let mut both =
        [column(&all(options), "mask"), masks_where(&reached, "random_win_probability", &|it| it != "1")];
    both.iter_mut().for_each(|masks| masks.sort());
    assert_eq!(both[0], both[1]);
}

#[test]
fn a_grade_rises_at_each_factor_of_five() {
    let rows = run("puzzles --board english --finish 17 --peg-count 9 --count 40 --format csv").answer();
    let grades = column(&rows, "grade");
    for (grade, chance) in grades.iter().zip(column(&rows, "random_win_probability")) {
        let fives = 1e-9 - chance.parse::<f64>().unwrap().log(5.0);
        assert_eq!(*grade, (1 + fives as usize).to_string(), "{chance}");
    }
    assert!(grades.contains(&"6".to_owned()), "{grades:?}");
}

/// Runs a recipe, and plays each level as the manual tells a game's author to. `kept` are the start and the finish.
fn play_levels(recipe: &str, kept: &[usize], finish: usize) {
    let dir = Workdir::new();
    for line in recipe.lines() {
        let (command, file) = line.split_once(" > ").unwrap_or((line, "printed"));
        dir.write(file, dir.run(command.strip_prefix("pegcount ").unwrap()).answer());
    }
    let json = |file| serde_json::from_str::<Vec<serde_json::Value>>(&dir.read(file)).unwrap();
    let (levels, holes, table) = (json("levels.json"), json("holes.json"), dir.read("hints.csv"));
    let hints: HashMap<String, String> =
        column(&table, "mask").into_iter().zip(column(&table, "hints")).collect();
    let number = |text: &str| text.parse::<usize>().unwrap();
    let images: Vec<Vec<usize>> =
        holes.iter().map(|hole| hole["images"].as_str().unwrap().split(' ').map(number).collect()).collect();
    let place = |hole: usize| ["x", "y"].map(|axis| holes[hole - 1][axis].as_f64().unwrap());
    let (numbers, bit) = (1..=holes.len(), |hole: usize| 1_u64 << (hole - 1));
    let hint = |pegs: u64, symmetry: usize| {
        let image = |hole: usize| images[hole - 1][symmetry];
        let turned: u64 =
            numbers.clone().filter(|&hole| pegs & bit(hole) != 0).map(|hole| bit(image(hole))).sum();
        let row =
            hints.get(&format!("{turned:#x}")).filter(|_| kept.iter().all(|&hole| image(hole) == hole))?;
        let (from, to) = row.rsplit(' ').next()?.split_once('>')?;
        Some([from, to].map(|turned| numbers.clone().find(|&hole| image(hole) == number(turned)).unwrap()))
    };
    assert_eq!(levels.len(), 50);
    for level in levels {
        let mut pegs = u64::from_str_radix(&level["mask"].as_str().unwrap()[2..], 16).unwrap();
        while let Some([from, to]) = (0..images[0].len()).find_map(|symmetry| hint(pegs, symmetry)) {
            let is_between = |&hole: &usize| {
                (0..2)
                    .all(|axis| (place(from)[axis] + place(to)[axis] - 2.0 * place(hole)[axis]).abs() < 1e-6)
            };
            let jumping = bit(from) | bit(numbers.clone().find(is_between).unwrap());
            assert_eq!(pegs & (jumping | bit(to)), jumping, "{level}");
            pegs ^= jumping | bit(to);
        }
        assert_eq!(pegs, bit(finish), "{level}");
    }
}

#[test]
fn the_manuals_recipe_gives_levels_that_its_hints_win() {
    let page = fs::read_to_string(project("docs/puzzles.md")).unwrap();
    let section = page.split_once("## Levels for a game").unwrap().1;
    let recipe = section.split("```").nth(1).unwrap().trim_start_matches("sh").trim();
    play_levels(recipe, &[17], 17);
    let from_a_corner =
        recipe.replace("english", "triangle5").replace("--finish 17", "--start 1 --finish 13");
    play_levels(&from_a_corner.replace("--unique", ""), &[1, 13], 13);
}

#[test]
fn a_worksheet_has_each_puzzle_and_its_answer() {
    let dir = Workdir::new();
    dir.write("a&b.txt", "lattice: square\no o o o\no o o o\no o o o");
    let rows = dir.run("puzzles --board a&b.txt --count 4 --worksheet a.html --format csv -q").answer();
    let page = dir.read("a.html");
    assert!(page.matches("<svg").count() == 4 && !page.contains("a&b"), "{page}");
    for (position, solution) in column(&rows, "position").iter().zip(column(&rows, "solution")) {
        assert!(page.contains(&format!("<li>{}</li>", solution.replace('>', "&#62;"))), "{page}");
        let replay = format!("show --board a&b.txt --position {position} --moves '{solution}' --format json");
        assert_eq!(dir.run(&replay).json()["pegs_left"], 1);
    }
    let none = dir.run("puzzles --peg-count 15 --worksheet a.html");
    assert!(
        none.status == Some(1) && none.stdout.contains("no puzzle") && dir.read("a.html") == page,
        "{none:?}"
    );
}

#[test]
fn bad_input_names_its_cause_and_loses_nothing() {
    let (dir, drawing) = (Workdir::new(), "lattice: square\no o o o o");
    dir.write("row.txt", drawing);
    for command in ["winnable --out", "puzzles --worksheet"] {
        for (options, words) in [
            ("--peg-count 8..5", "--peg-count runs backward"),
            ("--peg-count ''", "not a range"),
            ("--peg-count 0", "--peg-count ends at 0"),
            ("--peg-count 5..16", "asks for 16 pegs, and triangle5 has 15 holes"),
            ("--finish start", "name the hole to finish in"),
            ("--board row.txt", "also an input"),
            ("--board triangle6 --memory 100kB", "raise --memory"),
        ] {
            dir.run(&format!("{command} row.txt {options}")).fails(2, words);
        }
        dir.run(&format!("{command} . --board french")).fails(2, "it is a folder");
    }
    dir.run("puzzles --count 0").fails(2, "ask for 1 or more");
    dir.run("puzzles --grade 4..2").fails(2, "--grade runs backward, from 4 down to 2; write 2..4");
    dir.run("puzzles --grade 0").fails(2, "--grade ends at 0");
    dir.run("puzzles --grade hard").fails(2, "not a range");
    dir.run("puzzles --worksheet a.pdf").fails(2, "end the name with .html");
    assert_eq!((dir.read("row.txt").as_str(), dir.path("").read_dir().unwrap().count()), (drawing, 1));
}

#[test]
fn a_refusal_states_a_need_and_a_range_that_both_fit() {
    for command in ["winnable", "winnable --out a.csv", "puzzles"] {
        let command = format!("{command} --board english --finish 17");
        let refusal = run(&format!("{command} --peg-count ..11 --memory 1.2MB")).stderr;
        let after = |words| refusal.split_once(words).unwrap_or_else(|| panic!("{refusal}")).1;
        let need = after("needs about ").split_once(" of").unwrap().0;
        run(&format!("{command} --peg-count ..11 --memory '{need}'")).answer();
        run(&format!("{command} --peg-count {} --memory 1.2MB", after("with --peg-count "))).answer();
    }
}

#[test]
fn a_list_from_a_start_is_refused_before_its_first_row_with_a_need_that_is_enough() {
    // The search for the positions fits in this budget, and their rows do not.
    let command = "puzzles --board square4-diagonal --start 2 --peg-count 3.. --count 9999 --format csv";
    let refused = run(&format!("{command} --memory 2MB"));
    let after = |words| refused.stderr.split_once(words).unwrap_or_else(|| panic!("{refused:?}")).1;
    assert!(refused.stdout.is_empty() && after("with --peg-count ").starts_with(".."));
    run(&format!("{command} --memory '{}'", after("needs about ").split_once(" of").unwrap().0)).answer();
}

#[test]
fn a_worksheet_has_a_limit_and_the_rows_have_none() {
    let dir = Workdir::new();
    let refused = dir.run("puzzles --count 501 --worksheet a.html");
    assert!(refused.stdout.is_empty() && !dir.path("a.html").exists());
    refused.fails(2, "at most 500 puzzles");
    let numbers = column(&dir.run("puzzles --count 501 --format csv").answer(), "number");
    assert_eq!(numbers, Vec::from_iter((1..=501).map(|number| number.to_string())));
}

#[test]
fn a_closed_pipe_ends_the_job() {
    for format in ["csv", "json"] {
        // The budget would stop a job that went on to the widest layers.
        let arguments = format!("winnable --board english --finish 17 --format {format} --memory 500MB -q");
        let dir = Workdir::new();
        let mut child = dir.command(&arguments).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(0));
    }
}

#[test]
fn a_goal_in_doubtful_marks_is_settled_by_peg() {
    for command in ["winnable", "puzzles"] {
        let ask = |to: &str| Workdir::new().run(&format!("{command} --format csv --to {to}"));
        ask("./oo/ooo/oooo/ooooo").fails(2, "--peg");
        assert_eq!(ask("./oo/ooo/oooo/ooooo --peg .").answer(), ask("0x1").answer());
    }
}

#[test]
fn each_position_is_counted_as_it_would_be_alone() {
    let (dir, positions) = (Workdir::new(), ["x/../.../xx.x/..x..", "./xx/xxx/xxxx/xxxxx", "0x1", "0x1"]);
    let alone = |position| dir.run(&format!("count --position {position} --leave 2 --format csv")).answer();
    let line =
        |csv: String, number| csv.lines().nth(number).unwrap().split_once(',').unwrap().1.to_owned() + "\n";
    let expected = line(alone("0x1"), 0) + &positions.map(|position| line(alone(position), 1)).concat();
    let table =
        format!("My list\nname;Position\n;\n{}", positions.map(|it| format!("\"a;b\";{it}\n")).concat());
    let with_header =
        |header: &str, row: &str| header.to_owned() + &positions.map(|it| row.replace('_', it)).concat();
    for text in [
        positions.join("\n"),
        format!("\u{feff}\r\n {} \r\n\r\n", positions.join("\r\n")),
        table,
        with_header("\"level, pack\",position,pegs", "\n1,_,14"),
        with_header("position;note, if any", "\n_;\"two\nlines\""),
        with_header("# For Monday\n```", "\n_") + "\n```",
    ] {
        assert_eq!(dir.pipe("count --each - --leave 2 --format csv", text).answer(), expected);
    }
}

#[test]
fn each_reads_the_list_of_winnable_positions() {
    let dir = Workdir::new();
    dir.run("winnable --out list.csv").answer();
    let counted = dir.run("count --each list.csv --format csv").answer();
    assert_eq!(column(&counted, "wins"), column(&dir.read("list.csv"), "wins"));
}

#[test]
fn a_bad_line_is_refused_before_anything_is_printed() {
    for (text, options, words) in [
        ("0x1\n\nx/../../xx.x/..x..\n", "", "standard input: line 3, column 6: row 3"),
        ("./xx/xxx/xxxx/xxxxx\n0x1", "--finish start", "line 2: to finish at the start"),
        ("\n", "", "has no position"),
        ("note,position\n\"a,0x1\nb,0x2\n", "", "line 2: a quotation mark is not closed"),
        ("position\n1,2,4", "", "line 2, column 3: \"2\" is neither a peg nor an empty hole"),
        ("note,position\n\"a\nb\",0x1\nrest,", "", "line 4: this row has no position"),
        ("0x1", "--start 1", "cannot be used with"),
    ] {
        let refused = Workdir::new().pipe(&format!("count --each - {options}"), text);
        assert_eq!(refused.stdout, "");
        refused.fails(2, words);
    }
}
