//! `pegcount report --files`

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use calamine::{Data, Range, Reader, Xlsx};

use crate::figures::{TABLES, USUAL_DETAILS};
use crate::harness::{Workdir, committed, project, run};

fn workbook(path: &Path) -> Xlsx<std::io::BufReader<File>> {
    calamine::open_workbook(path).unwrap()
}

/// The name and text of each part of a workbook. Its compressed bytes may differ between processors.
fn parts(path: &Path) -> Vec<(String, String)> {
    let mut archive = zip::ZipArchive::new(File::open(path).unwrap()).unwrap();
    let indices = 0..archive.len();
    let part = |index| {
        let (mut file, mut text) = (archive.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        (file.name().unwrap().to_string(), text)
    };
    indices.map(part).collect()
}

fn has_text(cells: &Range<Data>, words: &str) -> bool {
    cells.cells().any(|(.., cell)| matches!(cell, Data::String(text) if text.contains(words)))
}

/// Asserts that a CSV file's every value is in its worksheet, with its type and all its digits.
#[track_caller]
fn assert_workbook_holds(folder: &Path, file: &str) {
    let cells = workbook(&folder.join("report.xlsx")).worksheet_range(file.trim_end_matches(".csv")).unwrap();
    let headers = cells.headers().unwrap();
    let place = |name: &str| headers.iter().position(|header| header == name);
    let mut csv = csv::Reader::from_path(folder.join(file)).unwrap();
    let columns = csv.headers().unwrap().clone();
    let records: Vec<_> = csv.records().map(Result::unwrap).collect();
    assert_eq!(cells.height(), records.len() + 1, "{file}");
    for (record, row) in records.iter().zip(cells.rows().skip(1)) {
        for (column, value) in columns.iter().zip(record) {
            let expected = match (column, value) {
                (_, "") => Data::Empty,
                ("board" | "position" | "folded_position" | "holes" | "jump" | "player" | "goal", _) => {
                    Data::String(value.to_owned())
                }
                ("solvable", _) => Data::Bool(value == "true"),
                _ => Data::Float(value.parse().unwrap()),
            };
            assert_eq!(row[place(column).unwrap()], expected, "{file}, {column}");
            match place(&format!("{column}_exact")) {
                Some(exact) => {
                    assert_eq!(
                        (exact - 1, &row[exact]),
                        (place(column).unwrap(), &Data::String(value.into()))
                    );
                }
                None => assert!(value.len() <= 15 || value.parse::<u128>().is_err(), "{file}: {value}"),
            }
        }
    }
}

#[test]
fn every_kind_is_the_default_and_files_picks_some() {
    let written = |options: &str| {
        let dir = Workdir::new();
        dir.run(&format!("report --board triangle4 --out out {options}")).answer();
        let entries = fs::read_dir(dir.path("out")).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.retain(|name| name != ".pegcount-checksums");
        names.sort();
        (names.extract_if(.., |name| name.ends_with(".csv")).count(), names.join(" "))
    };
    assert_eq!(written("--files csv"), (9, "datapackage.json".into()));
    assert_eq!(written(""), written("--files all"));
    assert_eq!(written("--files xlsx,HTML --files html"), (0, "report.html report.xlsx".into()));
    assert_eq!(written("--files svg"), (0, "heatmap.svg".into()));
    assert_eq!(written("--files all"), (9, "datapackage.json heatmap.svg report.html report.xlsx".into()));
}

#[test]
fn the_summary_names_the_page_and_the_workbook_first() {
    let summary = run("report --board triangle4 --finish 3 --out out").answer().replace('\\', "/");
    let opening =
        "Open out/report.html in a browser.\nOpen out/report.xlsx in a spreadsheet.\nAlso wrote to out: s";
    assert!(summary.contains("Goal: one peg in hole 3\n") && summary.contains(opening), "{summary}");
}

#[test]
fn options_without_effect_are_refused() {
    run("report --files pdf").fails(2, "csv, xlsx, html, svg, all");
    run("report --files xlsx --decimal-comma").fails(2, "add csv to --files");
    run("report --files html --dead-ends 5").fails(2, "add csv or xlsx to --files");
    run("report --totals --dead-ends 5").fails(2, "leave out --totals or --dead-ends");
}

#[test]
fn files_of_other_kinds_are_named_as_stale() {
    let dir = Workdir::new();
    dir.run("report --board triangle4 --out out --files all").answer();
    let summary = dir.run("report --board triangle4 --out out --files csv").answer();
    assert!(summary.contains("not from this run: report.xlsx, report.html, heatmap.svg"), "{summary}");
}

#[test]
fn the_workbook_holds_every_csv_value() {
    // On triangle3 nothing can be won, so one table has no rows and the ranks are empty.
    for board in ["triangle5 --start 5", "triangle4", "triangle3"] {
        let dir = Workdir::new();
        let summary =
            dir.run(&format!("report --board {board} --out out --files csv,xlsx --tables all")).answer();
        assert!(!summary.contains("spreadsheet keeps"), "{summary}");
        let files = TABLES.iter().chain(&USUAL_DETAILS).chain(&["positions.csv"]);
        files.for_each(|file| assert_workbook_holds(&dir.path("out"), file));
    }
}

#[test]
fn the_workbook_has_a_summary_real_tables_and_meanings() {
    let dir = Workdir::new();
    dir.run("report --out out --files xlsx --dead-ends 1").answer();
    let mut book = workbook(&dir.path("out/report.xlsx"));
    let tables: Vec<&str> =
        TABLES.iter().chain(&USUAL_DETAILS).map(|file| file.trim_end_matches(".csv")).collect();
    let first = ["summary", "pegs_left", "survival_by_class", "start_by_finish"];
    assert_eq!(book.sheet_names(), [&first[..], &tables, &["meanings"]].concat());
    let summary = book.worksheet_range("summary").unwrap();
    assert!(
        has_text(&summary, "The hardest starts are holes 5, 8 and 9")
            && has_text(&summary, "rows with no position sum")
    );

    book.load_tables().unwrap();
    let ranking = book.table_by_name("ranking").unwrap();
    let holes: Vec<String> = ranking.data().rows().map(|row| row[1].to_string()).collect();
    assert_eq!(holes, ["5 8 9", "2 3 7 10 12 14", "1 11 15", "4 6 13"]);
    let meanings = book.worksheet_range("meanings").unwrap();
    for name in tables {
        let explained = meanings.rows().filter(|row| row[0] == *name).map(|row| row[1].to_string());
        assert_eq!(explained.collect::<Vec<_>>(), book.table_by_name(name).unwrap().columns());
    }
    let parts = parts(&dir.path("out/report.xlsx"));
    let with = |words| parts.iter().filter(|(_, text)| text.contains(words)).count();
    assert_eq!((with("<c:barChart>"), with("state=\"frozen\""), with("<autoFilter")), (2, 10, 11));
    assert_eq!((with("<c:lineChart>"), with("<mergeCells count=\"15\">")), (1, 1));
    assert!(with(";0.000%") > 0 && has_text(&summary, "Why hole 5 is hard: after 2 jumps"));
}

#[test]
fn the_workbook_sets_figures_side_by_side() {
    let dir = Workdir::new();
    dir.run("report --out out --files xlsx --tables survival,shortest").answer();
    let mut book = workbook(&dir.path("out/report.xlsx"));
    // The value under a heading, in the row of a label, of the first matrix after a title.
    let mut value = |sheet: &str, title: &str, label: f64, heading: &str| {
        let cells = book.worksheet_range(sheet).unwrap();
        let mut rows = cells.rows().skip_while(|row| !row[0].to_string().contains(title)).skip(1);
        let column = rows.next().unwrap().iter().position(|cell| cell == heading).unwrap();
        rows.find(|row| row[0] == label).unwrap()[column].to_string()
    };
    assert_eq!(value("pegs_left", "share of games", 1.0, "start 5"), "0.0112444321924");
    assert_eq!(value("pegs_left", "random play", 2.0, "start 1"), "0.0582339638795");
    assert_eq!(value("survival_by_class", "can still win", 1.0, "start 2"), "0.5");
    assert_eq!(value("start_by_finish", "Wins", 1.0, "finish 13"), "16128");
    assert_eq!(value("start_by_finish", "Wins", 1.0, "finish 2"), "");
    assert_eq!(value("start_by_finish", "Fewest moves", 1.0, "finish 7"), "11");
}

#[test]
fn the_workbook_states_the_goal_and_holds_wins_alone() {
    let dir = Workdir::new();
    dir.run("report --board triangle4 --leave 2 --out out --files xlsx").answer();
    let summary = workbook(&dir.path("out/report.xlsx")).worksheet_range("summary").unwrap();
    assert!(has_text(&summary, "Goal: at most 2 pegs"));
    dir.run("report --board triangle4 --wins --out out --files csv,xlsx").answer();
    assert_workbook_holds(&dir.path("out"), "wins.csv");
    assert_eq!(workbook(&dir.path("out/report.xlsx")).sheet_names(), ["start_by_finish", "wins", "meanings"]);
}

#[test]
fn long_counts_keep_every_digit_and_the_summary_says_where() {
    let dir = Workdir::new();
    dir.write("busy.txt", fs::read(project("tests/data/many-games.txt")).unwrap());
    let report =
        |files| dir.run(&format!("report --board busy.txt --start 1,16 --out out --files {files}")).answer();
    assert!(report("csv").contains("a spreadsheet keeps only 15; --files csv,xlsx adds report.xlsx"));
    assert!(report("csv,xlsx").contains("report.xlsx has them all in its _exact columns"));
    TABLES.iter().for_each(|file| assert_workbook_holds(&dir.path("out"), file));
    let mut book = workbook(&dir.path("out/report.xlsx"));
    assert!(has_text(&book.worksheet_range("meanings").unwrap(), "Every digit of wins"));
    assert!(has_text(&book.worksheet_range("summary").unwrap(), "The _exact columns have them all"));
}

#[test]
fn all_21_digits_of_the_english_count_can_be_had() {
    let dir = Workdir::new();
    let summary = dir.run("report --board english --start 17 --files csv,xlsx --out out").answer();
    assert!(summary.contains("up to 21 digits, and a spreadsheet keeps only 15; report.xlsx"), "{summary}");
    TABLES.iter().for_each(|file| assert_workbook_holds(&dir.path("out"), file));
    let mut book = workbook(&dir.path("out/report.xlsx"));
    for sheet in ["summary", "solution_counts"] {
        assert!(has_text(&book.worksheet_range(sheet).unwrap(), "577116156815309849672"), "{sheet}");
    }
}

#[test]
fn a_workbook_past_the_budget_is_refused_before_any_file_is_written() {
    let dir = Workdir::new();
    dir.run("report --files all --tables core --memory 2MB")
        .fails(2, "or list fewer dead ends with --dead-ends");
    assert!(!dir.path("reports").exists());
    dir.run("report --files all --tables core --memory 2MB --dead-ends 2").answer();
    dir.run("report --files xlsx --tables positions --memory 20MB")
        .fails(2, "take positions out of --tables");
}

#[test]
fn a_dry_run_foresees_a_workbook_that_is_asked_for_and_does_not_fit() {
    for (options, advice) in [
        ("--tables core --memory 2MB", "list fewer dead ends"),
        ("--tables positions --memory 20MB", "take positions out"),
    ] {
        run(&format!("report --files xlsx {options} --dry-run")).fails(2, advice);
    }
    run("report --tables core --memory 2MB --dry-run").answer();
    run("report --files xlsx --tables core --memory 20MB --dry-run").answer();
}

#[test]
fn a_default_workbook_has_no_positions_and_is_left_out_if_it_does_not_fit() {
    let dir = Workdir::new();
    dir.run("report --board triangle4 --tables all --out out").answer();
    let sheets = workbook(&dir.path("out/report.xlsx")).sheet_names();
    assert!(sheets.contains(&"survival".into()) && !sheets.contains(&"positions".into()), "{sheets:?}");
    assert!(dir.path("out/positions.csv").exists());

    let summary = dir.run("report --tables core --memory 2MB --out out").answer();
    assert!(summary.contains("datapackage.json, heatmap.svg\n"), "{summary}");
    assert!(!dir.path("out/report.xlsx").exists());
    let note = summary.lines().find(|line| line.starts_with("Left out report.xlsx: ")).unwrap();
    let need = note.split_once("needs about ").unwrap().1.split_once(" of memory").unwrap().0;
    dir.run(&format!("report --tables core --memory '{need}' --out out")).answer();
    assert!(dir.path("out/report.xlsx").exists());
}

#[test]
fn the_workbook_has_the_survival_chart_or_says_how_to_get_it() {
    for (options, has_chart) in [("--tables core", false), ("--totals", false), ("--tables survival", true)] {
        let dir = Workdir::new();
        dir.run(&format!("report --board triangle4 --files xlsx --out . {options}")).answer();
        let summary = workbook(&dir.path("report.xlsx")).worksheet_range("summary").unwrap();
        let is_drawn = parts(&dir.path("report.xlsx")).iter().any(|(_, text)| text.contains("<c:lineChart>"));
        assert_eq!(
            (is_drawn, has_text(&summary, "--tables core,first_jumps,survival")),
            (has_chart, !has_chart)
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_workbook_that_cannot_have_its_threads_is_no_panic() {
    // `ulimit -u` does not bind root, so the threads are refused for the size of their stacks.
    let report = |options: &str| {
        let dir = Workdir::new();
        let mut command = dir.command(&format!("report --board triangle4 --threads 1 {options}"));
        crate::harness::Run::of(command.env("RUST_MIN_STACK", (1_u64 << 60).to_string()), b"")
    };
    assert!(report("").answer().contains("Left out report.xlsx: the system will not start"));
    report("--files xlsx").fails(3, "threads that a workbook needs");
}

#[test]
fn totals_come_in_every_kind_of_file() {
    let dir = Workdir::new();
    dir.run("report --totals --files all --out out").answer();
    assert_workbook_holds(&dir.path("out"), "totals.csv");
    assert_eq!(workbook(&dir.path("out/report.xlsx")).sheet_names(), ["summary", "totals", "meanings"]);
    let page = dir.read("out/report.html");
    assert!(page.contains("<dd>1,149,568</dd>") && !page.contains("dead ends</h3>"));
    assert_eq!(dir.read("out/heatmap.svg"), committed("triangle5", "heatmap.svg"));
    assert!(dir.read("out/datapackage.json").contains("\"probability_digits\": 12"));
}

#[test]
fn chances_in_single_precision_have_only_the_digits_that_are_right() {
    let dir = Workdir::new();
    let summary = dir
        .run("report --board triangle6 --totals --engine sweep --memory 1MB --files all --out out")
        .answer();
    let sheet = workbook(&dir.path("out/report.xlsx")).worksheet_range("summary").unwrap();
    assert!(summary.contains("to 5 significant digits") && has_text(&sheet, "to 5 significant digits"));
    assert!(dir.read("out/datapackage.json").contains("\"probability_digits\": 5"));
    assert!(dir.read("out/totals.csv").lines().nth(1).unwrap().contains(",0.014536,"));
    assert_workbook_holds(&dir.path("out"), "totals.csv");
    assert!(dir.read("out/report.html").contains("Chances are known to 5 significant digits; all 12 need"));
}

#[test]
fn decimal_commas_come_with_semicolons() {
    let dir = Workdir::new();
    dir.run("report --out point --files csv").answer();
    let printed = dir.run("report --out comma --decimal-comma --format csv --quiet").answer();
    assert_eq!(printed, dir.read("comma/solution_counts.csv"));
    assert!(
        dir.read("comma/dead_ends.csv")
            .contains("\ntriangle5;1;2;./../x.x/..../.....;42488;0,0199042447856;one peg;1\n")
    );
    for file in TABLES {
        let with_points = dir.read(&format!("comma/{file}")).replace(',', ".").replace(';', ",");
        assert!(with_points == dir.read(&format!("point/{file}")), "{file}");
    }
    let package: serde_json::Value = serde_json::from_str(&dir.read("comma/datapackage.json")).unwrap();
    let resource = &package["resources"][0];
    assert_eq!(resource["dialect"]["delimiter"], ";");
    assert_eq!(resource["schema"]["fields"][6]["decimalChar"], ",");
}

/// Reports on a board file of this name, and returns the first field of a CSV row as it is written.
fn report_on_board_named(name: &str, in_markup: &str) -> String {
    let dir = Workdir::new();
    dir.write(&format!("{name}.txt"), "lattice: square\no o o o");
    let mut command = dir.command("report --files all --out out");
    assert!(command.arg(format!("--board={name}.txt")).output().unwrap().status.success());
    let mut book = workbook(&dir.path("out/report.xlsx"));
    assert_eq!(book.worksheet_range("solution_counts").unwrap()[(1, 0)], Data::String(name.into()));
    assert!(parts(&dir.path("out/report.xlsx")).iter().all(|(_, text)| !text.contains("<f>")));
    for file in ["out/report.html", "out/heatmap.svg"] {
        let text = dir.read(file);
        assert!(text.contains(&format!("<title>Peg solitaire on {in_markup}")), "{text}");
        assert!(text.contains(&format!(">{in_markup}</")), "{text}");
    }
    assert!(name == in_markup || !dir.read("out/heatmap.svg").contains(name));
    dir.read("out/finishes.csv").lines().nth(1).unwrap().rsplitn(6, ',').last().unwrap().to_owned()
}

#[test]
fn a_board_named_as_a_formula_stays_text() {
    assert_eq!(report_on_board_named("=1+1", "=1+1"), "'=1+1");
    assert_eq!(report_on_board_named("@SUM(1,2)", "@SUM(1,2)"), "\"'@SUM(1,2)\"");
}

#[test]
#[cfg(unix)] // Windows allows no such file names.
fn a_board_named_as_markup_stays_text() {
    assert_eq!(report_on_board_named("<b>", "&#60;b&#62;"), "<b>");
    assert_eq!(report_on_board_named("a&\"b\"", "a&#38;&#34;b&#34;"), "\"a&\"\"b\"\"\"");
    assert_eq!(report_on_board_named("a\u{1}b", "a\u{fffd}b"), "a\u{1}b");
}

#[test]
fn odd_boards_get_every_file() {
    // The first two holes set the spacing, so the others have gaps between them.
    let far_apart = format!("o {}", ["o"; 63].join("   "));
    for (drawing, answer, is_playable) in [
        ("o o", "From holes 1 and 2, random play wins every time.", true),
        ("o o o     o o o", "No start of this board can be won.", true),
        (&far_apart, "No start of this board can be won.", false),
    ] {
        let dir = Workdir::new();
        dir.write("odd.txt", format!("lattice: square\n{drawing}"));
        dir.run("report --board odd.txt --files all --out out").answer();
        TABLES.iter().for_each(|file| assert_workbook_holds(&dir.path("out"), file));
        let (page, map) = (dir.read("out/report.html"), dir.read("out/heatmap.svg"));
        assert!(page.contains(&format!("<h1>{answer}</h1>")) && map.contains(answer), "{drawing}");
        assert_eq!(!page.contains("no board to play on"), is_playable, "{drawing}");
        assert!(!page.contains("NaN") && !map.contains("NaN"), "{drawing}");
    }
}

#[test]
fn the_committed_page_workbook_and_heat_map_are_fresh() {
    const STALE: &str = "is stale; run `cargo run -- report`";
    let committed_workbook = parts(&project("reports/triangle5/report.xlsx"));
    for threads in [1, 3] {
        let dir = Workdir::new();
        dir.run(&format!("report --files all --out . --threads {threads}")).answer();
        for file in ["report.html", "heatmap.svg"] {
            assert!(dir.read(file) == committed("triangle5", file), "{file} {STALE}");
        }
        assert!(parts(&dir.path("report.xlsx")) == committed_workbook, "report.xlsx {STALE}");
        assert!(dir.read("report.html").len() < 500_000);
    }
}
