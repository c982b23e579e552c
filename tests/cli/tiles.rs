use std::collections::BTreeSet;
use std::fs;
use std::io::Read;

use crate::harness::{Run, Workdir, project, run};

const HEADER: &str = "face,top,right,bottom,left\n";
/// Eight solutions: the two rows can swap, and so can the two tiles in each.
const INSECTS: &str = "face,top,right,bottom,left\nAnt,a,b,c,d\nBee,a,d,c,b\nBee,c,é,a,f\nAnt,c,f,a,é\n";

fn puzzle(name: &str) -> String {
    fs::read_to_string(project(&format!("puzzles/{name}.csv"))).unwrap()
}

fn tiles(arguments: &str, file: impl AsRef<[u8]>) -> Run {
    Workdir::new().pipe(&format!("tiles - {arguments}"), file)
}

fn rows(csv: &str) -> Vec<Vec<&str>> {
    csv.lines().skip(1).map(|line| line.split(',').collect()).collect()
}

/// Tiles that all fit anywhere, so that they have a factorial of solutions.
fn plain_tiles(count: usize) -> String {
    (0..count).fold(HEADER.to_owned(), |text, face| text + &format!("{face},a,a,a,a\n"))
}

#[test]
fn the_fish_have_one_solution_by_their_own_rules() {
    let answer = run("tiles tropical-fish --latin --format json").json();
    let first_row: Vec<_> = (0..6).map(|cell| answer["first"][cell]["face"].as_str().unwrap()).collect();
    assert_eq!(first_row, ["Zebra", "Rainbow", "Stars", "Clown", "Tang", "Puffer"]);
    assert_eq!(answer["solutions"], "1");
}

#[test]
fn the_fish_have_608_valid_and_distinct_solutions_without_the_rule_on_faces() {
    let folder = Workdir::new();
    assert_eq!(folder.run("tiles tropical-fish --out out --format json").json()["solutions"], "608");
    let (fish, list) = (puzzle("tropical-fish"), folder.read("out/solutions.csv"));
    assert!(list.starts_with("solution,row,column,tile,face,turns\n"));
    let (fish, list) = (rows(&fish), rows(&list));
    let mut grids = BTreeSet::new();
    for (solution, number) in list.chunks(36).zip(1..) {
        let grid: Vec<_> = solution.iter().map(|row| &fish[row[3].parse::<usize>().unwrap() - 1]).collect();
        assert_eq!(grid.iter().collect::<BTreeSet<_>>().len(), 36);
        for (cell, row) in solution.iter().enumerate() {
            let [face, top, _, _, left] = grid[cell][..] else { panic!("{:?}", grid[cell]) };
            assert_eq!(row[..3], [number, cell / 6 + 1, cell % 6 + 1].map(|number| number.to_string()));
            assert_eq!(row[4..], [face, "0"]);
            assert!(cell < 6 || grid[cell - 6][3] == top);
            assert!(cell % 6 == 0 || grid[cell - 1][2] == left);
        }
        grids.insert(grid);
    }
    assert_eq!((grids.len(), list.len()), (608, 608 * 36));
}

#[test]
fn nine_halves_have_four_solutions_and_one_up_to_rotation() {
    assert!(tiles("--rotate", puzzle("nine-halves")).answer().contains("4 solutions, 1 up to rotation."));
    assert_eq!(
        tiles("--rotate --format csv", puzzle("nine-halves")).answer(),
        "puzzle,rows,columns,latin,rotate,solutions,up_to_rotation\ntiles,3,3,false,true,4,1\n"
    );
}

#[test]
fn the_output_is_the_same_for_any_number_of_threads() {
    // Two pictures give tens of thousands of solutions, spread over many threads' work.
    let edges = |tile: usize| [0, 1, 2, 3].map(|side| ["a", "b"][tile >> side & 1]).join(",");
    let file = (2..14).fold(HEADER.to_owned(), |text, tile| text + &format!("x,{}\n", edges(tile)));
    for mode in ["", "--first", "--all --format csv"] {
        let answer = |threads| tiles(&format!("--size 3x4 {mode} --threads {threads}"), &file).answer();
        let alone = answer(1);
        assert!([0, 3, 1000].into_iter().all(|threads| answer(threads) == alone), "{mode}");
    }
}

#[test]
fn all_gives_the_same_solutions_in_each_format_and_in_the_file() {
    let folder = Workdir::new();
    let csv = folder.pipe("tiles - --all --format csv --out .", INSECTS).answer();
    assert_eq!(csv, folder.read("solutions.csv"));
    let json = tiles("--all --format json", INSECTS).json();
    let cells = json["all"].as_array().unwrap().iter().flat_map(|solution| solution.as_array().unwrap());
    let listed: Vec<String> = cells.map(|cell| cell["tile"].to_string()).collect();
    assert_eq!(listed, rows(&csv).iter().map(|row| row[3]).collect::<Vec<_>>());
    assert_eq!((listed.len(), &json["solutions"], &json["first"]), (8 * 4, &"8".into(), &json["all"][0]));
    assert_eq!(tiles("--all", INSECTS).answer().matches("Solution ").count(), 8);
}

#[test]
fn first_needs_no_count() {
    tiles("", plain_tiles(256)).fails(2, "use --first");
    let folder = Workdir::new();
    let answer = folder.pipe("tiles - --first --out . --format json", plain_tiles(256)).json();
    assert!(answer["solutions"].is_null() && answer["first"][255]["row"] == 16, "{answer}");
    assert_eq!(rows(&folder.read("solutions.csv")).len(), 256);
}

#[test]
fn no_solution_is_status_1_in_every_format() {
    for (arguments, words) in [
        ("", "0 solutions."),
        ("--first", "0 solutions."),
        ("--format csv", "false,false,0,\n"),
        ("--all --format csv", "solution,row,column,tile,face,turns\n"),
        ("--all --format json", "\"all\": []"),
        ("--format json", "\"solutions\": \"0\""),
    ] {
        let answer = tiles(arguments, puzzle("nine-halves"));
        assert!(answer.status == Some(1) && answer.stdout.contains(words), "{answer:#?}");
    }
    tiles("--svg a.svg", puzzle("nine-halves")).fails(1, "a.svg was not written");
}

#[test]
fn files_are_read_as_spreadsheets_save_them() {
    let utf16 = format!("\u{feff}{}", INSECTS.replace(',', "\t").replace('\n', "\r\n"));
    let expected = tiles("--all --format csv", INSECTS).answer();
    let variants: [Vec<u8>; _] = [
        INSECTS.replace(',', ";").into(),
        format!("\u{feff}sep=;\n{}", INSECTS.replace(',', " ; ")).into(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [b"K\xe4fer\n", INSECTS.as_bytes()].concat(),
        INSECTS.replace('\n', "\r").replacen('é', "E\u{301}", 1).into(),
        format!("Top tiles,,,,\n\n{}", INSECTS.replace('\n', ",\n,,,,\n\n")).into(),
        INSECTS
            .lines()
            .map(|line| format!("\"{}\"\n", line.replace(',', "\",\"")))
            .collect::<String>()
            .into(),
        "LEFT,Note,Bottom,Right,Top,Face\nd,\"a,\nb\",c,b,a,Ant\nb,,C,D,A,Bee\nf,,a,É,c,Bee\né,,a,f,c,Ant"
            .into(),
    ];
    for file in variants {
        assert_eq!(
            tiles("--all --format csv", &file).answer(),
            expected,
            "{}",
            String::from_utf8_lossy(&file)
        );
    }
}

#[test]
fn halves_survive_a_spreadsheet() {
    let halves = puzzle("nine-halves");
    for file in [
        halves.replace('+', ""),
        halves.replace('-', "'-").replace('+', "'+"),
        halves.replace('-', "=-").replace('+', "=+"),
        halves.replace('-', "– "),
    ] {
        assert_eq!(tiles("--rotate --format json", &file).json()["solutions"], "4", "{file}");
    }
}

#[test]
fn spaces_or_markdown_may_set_out_the_tiles() {
    let halves = puzzle("nine-halves");
    let table: String = halves.lines().map(|line| format!("| {} |\n", line.replace(',', " | "))).collect();
    for file in [
        halves.replace(',', " "),
        format!("Tiles from the top left\n  {}", halves.replace(',', "   ").replace('\n', " \n\t")),
        format!("```csv\n{halves}```\n"),
        table.replace("| ", "| `").replace(" |", "` |"),
        table.replacen('\n', "\n| --- | :-- | --: | :-: |\n", 1),
    ] {
        assert_eq!(tiles("--rotate --format json", &file).json()["solutions"], "4", "{file}");
    }
    tiles("", "top right bottom left\nsun head b c d").fails(2, "line 2: spaces split this row into 5");
}

#[test]
fn halves_may_be_named_by_two_words() {
    for separator in [" ", "/", "-", "_", " - "] {
        let mut file = puzzle("nine-halves");
        for picture in ["sun", "moon", "star", "cloud"] {
            file = file.replace(&format!("-{picture}"), &format!("{picture}{separator}tail"));
            file = file.replace(&format!("+{picture}"), &format!("{picture}{separator}head"));
        }
        assert_eq!(tiles("--rotate --halves 'Head, tail' --format json", &file).json()["solutions"], "4");
        tiles("--rotate", &file).fails(2, "use --halves head,tail if they are; or --halves none");
        tiles("--halves head,foot", &file).fails(2, "no edge's name has \"foot\"");
        tiles("--halves head,HEAD", &file).fails(2, "two different words");
        tiles("--halves head", &file).fails(2, "such as head,tail");
    }
    // An edge that ends in neither word is whole, even where its picture also comes in halves.
    let pair = |one, other| format!("top,right,bottom,left\na top,{one},a end,b\nc,d,c,{other}");
    let status = |one, other| tiles("--size 1x2 --halves top,end", pair(one, other)).status.unwrap();
    assert_eq!([status("a", "a"), status("a", "a end"), status("a top", "a top")], [0, 1, 1]);
}

/// The nine halves, with each `+name` and `-name` spelt another way.
fn respelt(plus: fn(&str) -> String, minus: fn(&str) -> String) -> String {
    ["sun", "moon", "star", "cloud"].iter().fold(puzzle("nine-halves"), |file, picture| {
        file.replace(&format!("+{picture}"), &plus(picture)).replace(&format!("-{picture}"), &minus(picture))
    })
}

#[test]
fn letter_case_that_may_mark_halves_needs_the_option() {
    let capitalised = |name: &str| name[..1].to_uppercase() + &name[1..];
    for file in [respelt(str::to_uppercase, str::to_owned), respelt(capitalised, str::to_owned)] {
        tiles("--rotate", &file).fails(2, "use --halves case if they are; or --halves none");
        assert_eq!(tiles("--rotate --halves case --format json", &file).json()["solutions"], "4");
        assert_eq!(tiles("--rotate --halves none --format json", &file).json()["solutions"], "476");
    }
}

#[test]
fn names_that_pair_off_are_never_counted_on_a_guess() {
    for (file, words) in [
        (respelt(|name| format!("{name}1"), |name| format!("{name}2")), "1,2"),
        (respelt(|name| format!("{name}+"), |name| format!("{name}-")), "+,-"),
        (respelt(|name| format!("{name}H"), |name| format!("{name}T")), "H,T"),
        (respelt(|name| format!("{name}'"), str::to_owned), "\"',\""),
        (respelt(|name| format!("~{name}"), str::to_owned), "\"~,\""),
        (respelt(|name| format!("{name}tail"), |name| format!("{name}head")), "head,tail"),
        (respelt(|name| format!("{name} tail"), |name| format!("{name} top")), "tail,top"),
        (respelt(|name| format!("left {name}"), |name| format!("right {name}")), "left,right"),
        (respelt(|name| format!("L{name}"), |name| format!("R{name}")), "L,R"),
    ] {
        tiles("--rotate", &file).fails(2, &format!("use --halves {words} if they are; or --halves none"));
        assert_eq!(
            tiles(&format!("--rotate --halves {words} --format json"), &file).json()["solutions"],
            "4"
        );
        tiles("--rotate --halves none", &file).status.filter(|&status| status < 2).unwrap();
    }
}

#[test]
fn names_that_are_only_alike_match_as_they_are() {
    for names in ["blue,black,blue,black", "1,11,2,12", "red1,red2,red3,red4", "sea,sky,sand,sun"] {
        let file = format!("top,right,bottom,left\n{names}");
        assert_eq!(tiles("--format json", file).json()["solutions"], "1", "{names}");
    }
    let boats = "top,right,bottom,left\nsunH,boat,sunT,sunH\nsunT,sunT,sunH,boat";
    assert_eq!(tiles("--size 1x2 --halves H,T --format json", boats).json()["solutions"], "2");
}

#[test]
fn a_search_that_passes_the_memory_budget_is_refused() {
    let tile = |number: usize| format!("{number},a,a,a,{}\n", ["a", "b"][number % 2]);
    let file = HEADER.to_owned() + &(0..256).map(tile).collect::<String>();
    tiles("--rotate --first --memory 20MB", file).fails(2, "the search needs about");
}

#[test]
fn an_edited_list_is_moved_aside() {
    let folder = Workdir::new();
    for _ in 0..2 {
        folder.pipe("tiles - --out .", INSECTS).answer();
    }
    let list = folder.read("solutions.csv");
    folder.write("solutions.csv", format!("{list}my note\n"));
    folder.pipe("tiles - --out .", INSECTS).fails(0, "solutions.kept-1.csv");
    assert_eq!([folder.read("solutions.csv") + "my note\n"], [folder.read("solutions.kept-1.csv")]);
}

#[test]
fn names_that_are_not_unicode_are_refused() {
    let file = "top,right,bottom,left\nа,Черный,а,белый\nа,белый,а,черный";
    assert_eq!(tiles("--size 1x2 --format json", file).json()["solutions"], "2");
    let windows_1251 = |c: char| if c.is_ascii() { c as u8 } else { (c as u32 - 'А' as u32 + 0xc0) as u8 };
    tiles("--size 1x2", file.chars().map(windows_1251).collect::<Vec<_>>()).fails(2, "save it as UTF-8");
}

#[test]
fn a_fault_in_the_file_is_named_with_its_line() {
    for (arguments, file, words) in [
        ("", String::new(), "it is empty"),
        ("", "a,b,c,d\n".into(), "line 1: there is no header; begin with the line top,right,bottom,left"),
        ("", "Title\n\ntop,right,left\na,b,c".into(), "line 3: there is no column \"bottom\""),
        ("", "top,right,bottom,left,Top\n".into(), "line 1: there are two columns for top"),
        ("", HEADER.into(), "line 1: no tile follows"),
        ("", format!("{HEADER}\n\nx,a, ,c,d"), "line 4: the right edge is empty"),
        ("", format!("{HEADER}x,a,b,c"), "line 2: the left edge is empty"),
        ("", format!("{HEADER}x,a,b,c,d,e"), "line 2: \"e\" is in a column with no heading"),
        ("", format!("{HEADER}x,#NAME?,b,c,d"), "line 2: the top edge is \"#NAME?\""),
        ("", format!("{HEADER}x,a,b,c,\"d\nx,a,b,c,d\n"), "line 2: a quotation mark is not closed"),
        ("", plain_tiles(6), "line 7: the file ends with tile 6, and 6 tiles make no square"),
        ("--size 2x4", plain_tiles(6), "a 2x4 grid takes 8; check the tiles; or use --size 2x3"),
        ("--size 2x2", plain_tiles(6), "line 6: this is tile 5 of 6"),
        ("--size 0x4", plain_tiles(4), "a grid has 1 to 256 cells"),
        ("--size 4", plain_tiles(4), "such as 3x4"),
        ("", plain_tiles(257), "line 258: this tile is past the limit of 256"),
        ("", format!("{HEADER}x,a,b,c,d{}", ",".repeat(20_000)), "more than 16384 columns"),
        ("", INSECTS.repeat(20_000), "limit of 1 MB"),
        ("--latin", puzzle("nine-halves"), "line 2: the tile has no face"),
    ] {
        tiles(arguments, file).fails(2, words);
    }
    run("tiles tropical").fails(2, "use a path or tropical-fish");
    run("tiles missing.csv").fails(2, "cannot read missing.csv");
}

#[test]
fn a_misspelt_edge_is_named_when_there_is_no_solution() {
    let file = puzzle("nine-halves").replace("+star,+moon", "+star,+mono");
    for mode in ["", "--first", "--all"] {
        tiles(mode, &file).fails(1, "line 3: no other tile matches \"+mono\"");
    }
}

#[test]
fn a_face_keeps_its_spelling() {
    let face = "Café 👩\u{200d}🔧";
    assert_eq!(tiles("--format json", format!("{HEADER}{face},a,b,c,d")).json()["first"][0]["face"], face);
}

#[test]
fn names_stay_text_in_every_file() {
    let folder = Workdir::new();
    let answer = folder.pipe("tiles - --out . --svg a.svg", format!("{HEADER}@A1&\u{1b},<b>,b,c,d")).answer();
    assert!(!answer.contains('\u{1b}'), "{answer:?}");
    assert!(folder.read("solutions.csv").contains(",'@A1&"));
    let picture = folder.read("a.svg");
    assert!(picture.contains("&#60;b&#62;") && picture.contains("@A1&#38;\u{fffd}"), "{picture}");
}

#[test]
fn a_bad_target_is_refused_before_the_search() {
    let folder = Workdir::new();
    folder.write("solutions.csv", INSECTS);
    folder.run("tiles solutions.csv --out .").fails(2, "it is also an input");
    folder.run("tiles tropical-fish --out new --svg new/solutions.csv").fails(2, "it is also another output");
    assert!(!folder.path("new").exists());

    folder.run("tiles tropical-fish --svg picture/").fails(2, "it is a folder");
    folder.run("tiles tropical-fish --out solutions.csv").fails(2, "is a file; name a folder");
    folder.run("tiles tropical-fish --svg .").fails(2, "it is a folder");
    assert_eq!(folder.read("solutions.csv"), INSECTS);
}

#[test]
fn a_narrow_terminal_gets_a_row_at_a_time() {
    let folder = Workdir::new();
    let answer = Run::of(folder.command("tiles tropical-fish --latin").env("COLUMNS", "30"), b"").answer();
    assert!(answer.lines().all(|line| line.chars().count() <= 30), "{answer}");
    assert!(answer.contains("row 1: Zebra, Rainbow, Stars,"), "{answer}");
}

#[test]
fn a_closed_pipe_ends_a_list_but_not_its_file() {
    let folder = Workdir::new();
    folder.write("endless.csv", plain_tiles(16));
    folder.write("long.csv", plain_tiles(7));
    for arguments in ["tiles endless.csv --all", "tiles long.csv --size 1x7 --all --out ."] {
        let mut child = folder.command(arguments).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{arguments}");
        let warning = "warning: this may never finish: a sample suggests at least 10^13 solutions to list";
        assert_eq!(
            output.stderr.starts_with(warning.as_bytes()),
            arguments.contains("endless"),
            "{output:?}"
        );
    }
    assert_eq!(rows(&folder.read("solutions.csv")).len(), 5040 * 7);
}
