//! What holds for the output of every command: Markdown, notes, closed pipes and terminals.

use std::io::{self, BufRead, BufReader};

use crate::harness::{Workdir, run};

#[test]
fn markdown_is_the_csv_table() {
    for command in [
        "boards",
        "report --board triangle4 --quiet",
        "hardest",
        "count",
        "solve",
        "solve --all --limit 3",
        "solve --all --shortest --limit 3",
        "solve --trace --start 5 --quiet",
        "play --quiet",
        "simulate --games 100 --quiet",
        "show --moves 4>1",
        "tiles tropical-fish --latin",
        "tiles tropical-fish --latin --first",
        "tiles tropical-fish --latin --all",
        "verify --board triangle4",
    ] {
        let [csv, markdown] =
            ["csv", "markdown"].map(|name| run(&format!("{command} --format {name}")).answer());
        let mut csv = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
        let mut lines: Vec<&str> = markdown.lines().collect();
        let rule = lines.remove(1);
        assert!(rule.starts_with("| ---"), "{command}\n{markdown}");
        // CSV guards against formulas, and Markdown against markup.
        let unguarded = |record: csv::StringRecord| {
            let cells: Vec<&str> = record.iter().map(|cell| cell.trim_start_matches('\'')).collect();
            format!("| {} |", cells.join(" | "))
        };
        let rows: Vec<String> = csv.records().map(|record| unguarded(record.unwrap())).collect();
        assert_eq!(lines.iter().map(|line| line.replace('\\', "")).collect::<Vec<_>>(), rows, "{command}");
    }
    assert!(run("boards --format markdown").answer().contains("\n| --- | --- | ---: | ---: | ---: |\n"));
}

#[test]
fn a_long_job_says_so_first_though_there_is_no_terminal() {
    for (work, advice) in [("", true), ("--work passes", false)] {
        let dir = Workdir::new();
        let job = format!("report --totals --board square6 --memory 2500MB --threads 1 {work}");
        let mut child = dir.command(&job).spawn().unwrap();
        let note = BufReader::new(child.stderr.take().unwrap()).lines().next();
        child.kill().unwrap();
        child.wait().unwrap();
        let note = note.unwrap().unwrap();
        assert!(note.starts_with("note: this will take about "), "{note}");
        assert_eq!(note.contains("--work"), advice, "{note}");
    }
}

#[test]
fn a_closed_pipe_leaves_the_status_as_it_is() {
    for (command, status) in [
        ("solve --board french --start 19", 1),
        ("solve --board french --start 19 --all", 1),
        ("solve --board triangle4 --trace", 1),
        ("solve --board square6 --start 8 --shortest --memory 1KB", 2),
        ("solve --board english --start 17 --all", 0),
        ("tiles tropical-fish --latin --all", 0),
        ("hardest", 0),
        ("man", 0),
        ("completions bash", 0),
        ("--help", 0),
    ] {
        for format in ["table", "csv", "json", "markdown"] {
            let (_, closed) = io::pipe().unwrap();
            let ended =
                Workdir::new().command(&format!("{command} --format {format}")).stdout(closed).output();
            let ended = ended.unwrap();
            assert_eq!(ended.status.code(), Some(status), "{command} --format {format}: {ended:?}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_control_character_of_a_name_reaches_a_terminal() {
    use std::io::Read;

    use rustix::pty::{self, OpenptFlags};

    const NAME: &str = "a\u{1b}]0;b\u{7}\u{9b}c";
    let dir = Workdir::new();
    dir.write(&format!("{NAME}.txt"), "lattice: square\no o o o");
    for (format, shown) in [("csv", r"\u{1b}]0;b\u{7}\u{9b}c"), ("markdown", r"\u{1b}"), ("json", r"\u009bc")]
    {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let terminal = pty::openpt(flags).unwrap();
        pty::unlockpt(&terminal).unwrap();
        let mut command = dir.command(&format!("hardest --board '{NAME}.txt' --format {format}"));
        let child = command.stdout(pty::ioctl_tiocgptpeer(&terminal, flags).unwrap()).spawn().unwrap();
        drop(command);
        let mut bytes = Vec::new();
        // A terminal ends with an error once the program has gone.
        let _ = std::fs::File::from(terminal).read_to_end(&mut bytes);
        assert!(child.wait_with_output().unwrap().status.success());
        let text = String::from_utf8(bytes).unwrap().replace("\r\n", "");
        assert!(text.contains(shown) && !text.contains(char::is_control), "{text:?}");
    }
    assert!(dir.run(&format!("hardest --board '{NAME}.txt' --format csv")).answer().contains(NAME));
}
