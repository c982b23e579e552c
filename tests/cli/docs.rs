//! Runs every command in the README and the docs.
//!
//! In a `console` block, a line that begins with `$` is run, and what follows is its output: `...` skips any
//! lines, and `[exit N]` is its status. A block marked `file=NAME` is written to that file first. An `sh` block
//! holds long jobs, so its `pegcount` commands get a tiny budget, and must answer or be refused for just that.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::{Run, Workdir, project};

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|end| end == "md"));
    docs.chain(["README.md", "CONTRIBUTING.md", "reports/README.md"].map(project)).collect()
}

/// Each fenced block's first line and body.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap_or((block, "")))
}

fn fits(found: &[&str], wanted: &[&str]) -> bool {
    match (wanted.split_first(), found.split_first()) {
        (None, rest) => rest.is_none(),
        (Some((&"...", wanted)), _) => (0..=found.len()).any(|skipped| fits(&found[skipped..], wanted)),
        (Some((line, wanted)), rest) => {
            rest.is_some_and(|(first, found)| first == line && fits(found, wanted))
        }
    }
}

fn check_example(dir: &Workdir, example: &str, page: &Path) {
    let (command, output) = example.split_once('\n').unwrap_or((example, ""));
    let (input, arguments) = command.split_once("pegcount").unwrap();
    let input = shlex::split(input).unwrap().get(1).map_or(String::new(), |text| text.replace("\\n", "\n"));
    let run = dir.pipe(arguments, input);
    let status =
        run.status.filter(|&status| status != 0).map_or(String::new(), |status| format!("[exit {status}]"));
    let found = format!("{}{}{status}", run.stdout, run.stderr);
    // The pages write paths with `/`.
    let [found, output] = [&found, output].map(|text| text.replace(std::path::MAIN_SEPARATOR, "/"));
    let (lines, wanted): (Vec<&str>, Vec<&str>) =
        (found.lines().collect(), output.trim_end().lines().collect());
    assert!(fits(&lines, &wanted), "{}: $ {command}\n{found}", page.display());
}

fn check_long_job(dir: &Workdir, line: &str) {
    let line = line.split('#').next().unwrap();
    let Some((_, arguments)) = line.split_once("pegcount ").or(line.split_once("cargo run --release -- "))
    else {
        return;
    };
    let arguments = arguments.split(['>', '|']).next().unwrap().split(":::").next().unwrap();
    let arguments = ["{}", "$SLURM_ARRAY_TASK_ID", "$SLURM_CPUS_PER_TASK"]
        .iter()
        .fold(arguments.replace('~', "home"), |arguments, variable| arguments.replace(variable, "1"));
    let mut words = shlex::split(&arguments).unwrap();
    if let Some(flag) = words.iter().position(|word| word == "--memory") {
        let budget = words.drain(flag..flag + 2).next_back().unwrap();
        dir.run(&format!("boards --memory '{budget}'")).answer();
    }
    let run = Run::of(dir.command("").args(words).args(["--memory", "100KB"]), b"");
    assert!(run.status == Some(0) || is_refused_at_100_kb(&run), "{line}\n{run:#?}");
}

/// A job that is too large for the machine itself is refused with its need instead of the budget.
fn is_refused_at_100_kb(run: &Run) -> bool {
    let error = run.stderr.lines().last().unwrap_or_default();
    let is_past_budget = error.contains("100.0 kB; raise --memory");
    let is_past_machine = error.contains(" needs about ") && error.contains(" is free; use a larger machine");
    run.status == Some(2) && error.starts_with("error: ") && (is_past_budget || is_past_machine)
}

#[test]
#[should_panic(expected = "unexpected argument '--memory-limit'")]
fn a_long_job_with_a_wrong_option_is_noticed() {
    check_long_job(&Workdir::new(), "pegcount report --board triangle7 --memory-limit 1GB");
}

#[test]
fn every_command_runs_and_prints_what_the_page_shows() {
    let mut examples = 0;
    for page in pages() {
        let dir = Workdir::new();
        for (kind, body) in blocks(&fs::read_to_string(&page).unwrap()) {
            if let Some((_, name)) = kind.split_once(" file=") {
                dir.write(name, format!("{body}\n"));
            } else if kind == "sh" {
                body.lines().for_each(|line| check_long_job(&dir, line));
            } else if kind == "console" {
                for example in format!("\n{body}").split("\n$ ").skip(1) {
                    check_example(&dir, example, &page);
                    examples += 1;
                }
            }
        }
    }
    assert!(examples > 30, "only {examples} examples were found");
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let path = link.split([')', '#']).next().unwrap();
            let is_on_the_web = path.starts_with("https://");
            assert!(
                is_on_the_web || page.parent().unwrap().join(path).exists(),
                "{}: {path}",
                page.display()
            );
        }
    }
}

#[test]
fn every_long_count_is_in_a_committed_report() {
    let folders = ["reports", "reports/wiegleb45-wins"].map(|parent| fs::read_dir(project(parent)).unwrap());
    let tables = folders.into_iter().flatten().flat_map(|folder| {
        let folder = folder.unwrap().path();
        ["solution_counts.csv", "totals.csv", "wins.csv"]
            .map(|table| fs::read_to_string(folder.join(table)).unwrap_or_default())
    });
    let with_all_wins = |table: String| {
        let column =
            table.lines().next().and_then(|header| header.split(',').position(|name| name == "wins"));
        let wins = table.lines().skip(1).filter_map(|row| row.split(',').nth(column?)?.parse::<u128>().ok());
        format!("{table}{}\n", wins.sum::<u128>())
    };
    let reported = tables.map(with_all_wins).collect::<String>().replace('\n', ",");
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split("\n```").step_by(2).collect();
        let numbers = prose.split(|c: char| !c.is_ascii_digit() && c != ',');
        for count in numbers.filter(|number| number.split(',').filter(|group| group.len() == 3).count() > 3) {
            let count = count.replace(',', "");
            assert!(reported.contains(&format!(",{count},")), "{}: {count}", page.display());
        }
    }
}
