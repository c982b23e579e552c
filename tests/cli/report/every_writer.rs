//! Every command that writes, over a stranger's file, an edited one of ours and an unchanged one.

use std::fs;

use crate::harness::Workdir;

/// What shows a file to be pegcount's own.
#[derive(PartialEq)]
enum Proof {
    Checksum,
    Beginning,
}

/// A command, a second one that writes other bytes to the same file, and that file.
const WRITERS: &[(&str, &str, &str, Proof)] = &[
    ("report --board triangle4 --out out", "--leave 2", "out/finishes.csv", Proof::Checksum),
    ("report --board triangle3 --totals --out out", "--leave 2", "out/report.xlsx", Proof::Checksum),
    ("report --board triangle4 --wins --out out", "--start 2", "out/wins.csv", Proof::Checksum),
    ("tiles four.csv --out out", "--size 1x4", "out/solutions.csv", Proof::Checksum),
    ("man --out out", "", "out/pegcount-report.1", Proof::Checksum),
    ("winnable --board triangle4 --out out/a.csv", "--leave 2", "out/a.csv", Proof::Beginning),
    ("winnable --board triangle4 --out out/a.json", "--leave 2", "out/a.json", Proof::Beginning),
    ("winnable --board triangle4 --out out/a.md", "--leave 2", "out/a.md", Proof::Beginning),
    ("puzzles --board triangle4 --worksheet out/a.html", "--count 1", "out/a.html", Proof::Beginning),
    ("show --svg out/a.svg", "--start 2", "out/a.svg", Proof::Beginning),
    ("solve --svg out/a.svg", "--plain", "out/a.svg", Proof::Beginning),
    ("tiles four.csv --svg out/a.svg", "--size 1x4", "out/a.svg", Proof::Beginning),
    ("simulate --games 2000 --solutions out/a.txt", "--labels letters", "out/a.txt", Proof::Beginning),
];

#[test]
fn a_file_that_is_not_shown_to_be_ours_is_moved_aside_with_a_note() {
    for (command, variation, file, proof) in WRITERS {
        let dir = Workdir::new();
        dir.write("four.csv", "top,right,bottom,left\n".to_owned() + &"a,a,a,a\n".repeat(4));
        // The bytes of the file that the run moved aside, if it did.
        let kept_by = |options: &str| {
            let ran = dir.run(&format!("{command} {options}"));
            assert_eq!(ran.status, Some(0), "{command} {options}: {ran:#?}");
            let said = ran.stdout + &ran.stderr;
            let notes =
                said.lines().filter_map(|line| line.strip_prefix("Kept the old ")?.split([' ', ',']).nth(2));
            let kept: Vec<_> = notes.map(|path| dir.path(path)).collect();
            assert!(kept.len() <= 1, "{said}");
            kept.first().map(|path| fs::read(path).unwrap())
        };
        let ours = || fs::read(dir.path(file)).unwrap();

        dir.write(file, "my notes\n");
        assert_eq!(kept_by(""), Some(b"my notes\n".into()), "{command}");
        let first = ours();
        assert_eq!(kept_by(variation), None, "{command}");
        assert!(ours() != first || variation.is_empty(), "{command}");

        let edited_first = [&b"mine,"[..], &ours()].concat();
        dir.write(file, &edited_first);
        assert!(kept_by("") == Some(edited_first) && ours() == first, "{command}");
        if *proof == Proof::Checksum {
            let edited_last = [&first, &b"mine\n"[..]].concat();
            dir.write(file, &edited_last);
            assert!(kept_by("") == Some(edited_last) && ours() == first, "{command}");
        }
    }
}

#[test]
fn a_file_in_the_place_of_a_saved_pass_is_moved_aside() {
    for command in ["report --out out --files csv", "hardest --format csv"] {
        let dir = Workdir::new();
        let run = || dir.run(&format!("{command} --board triangle4 --work work"));
        run().answer();
        let pass = fs::read_dir(dir.path("work")).unwrap().next().unwrap().unwrap().path();
        let saved = fs::read_to_string(&pass).unwrap();
        run().answer();
        assert_eq!(fs::read_to_string(&pass).unwrap(), saved);
        for (number, text) in (1..).zip(["my notes\n".to_owned(), saved.replace("start ", "start 1")]) {
            fs::write(&pass, &text).unwrap();
            run().fails(0, "Kept the old ");
            assert_eq!(fs::read_to_string(pass.with_extension(format!("kept-{number}.pass"))).unwrap(), text);
            assert_eq!(fs::read_to_string(&pass).unwrap(), saved);
        }
    }
}
