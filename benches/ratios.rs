//! Times pairs of whole commands in turn, and prints the first one's time as a multiple of the second one's.
//!
//! Most rows are against another revision, which this builds from the git history:
//! `cargo bench --bench ratios -- [--against REVISION] [WORD…]`. The words pick the rows whose command has one of
//! them. Rows on `triangle8` and `wiegleb45` take minutes, and run only when they are picked.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The revision to compare with, unless `--against` names another.
const LAST_RELEASE: &str = "f051c33";
/// A pair is timed again until this time has passed, and the round with the median ratio counts.
const PATIENCE: Duration = Duration::from_secs(12);
const ON_REQUEST: [&str; 2] = ["triangle8", "wiegleb45"];
/// The file of levels that `solve --each` reads, and the command that prints them.
const LEVELS: &str = "levels.csv";
const MAKE_LEVELS: &str = "puzzles --board english --peg-count 5..16 --count 200 --format csv";

/// What a command is timed against.
#[derive(Clone, Copy)]
enum Rival {
    /// The other revision, on the same command.
    Same,
    /// This revision, on this command.
    Own(&'static str),
    /// This revision, on this command, once for each of the levels.
    EachLevel(&'static str),
    None,
}

const ROWS: &[(&str, Rival)] = &[
    ("report --tables core", Rival::Same),
    ("report --board triangle6", Rival::Same),
    ("report --board triangle6 --tables core", Rival::Same),
    ("report --board triangle6 --engine dfs --tables core", Rival::Same),
    ("report --board triangle7", Rival::Same),
    ("report --board triangle7", Rival::Own("report --board triangle7 --threads 1")),
    ("report --board triangle7 --tables core,first_jumps,survival", Rival::Same),
    ("report --board triangle7 --tables core,shortest", Rival::Same),
    ("report --board english", Rival::Same),
    ("report --board english --tables core,first_jumps,survival", Rival::Same),
    ("report --board english --start 1 --tables core,first_jumps,survival", Rival::Same),
    ("report --board english --start 17", Rival::Same),
    ("report --board english --start 17 --engine dfs", Rival::Same),
    ("count --board english --start 17 --finish 17", Rival::Same),
    ("report --totals --board english --start 17", Rival::Same),
    ("report --totals --board english --memory 600MB", Rival::Same),
    ("report --totals --board triangle7", Rival::Same),
    ("report --totals --board triangle8 --memory 12GB", Rival::Same),
    ("report --wins --board english --start 17 --finish 17", Rival::Same),
    ("report --wins --board diamond41", Rival::Same),
    ("report --wins --board wiegleb45 --start 23 --finish 23 --memory 6GB", Rival::None),
    ("winnable --board english --start 17 --finish 17 --out hints.csv", Rival::Same),
    ("winnable --board english --start 17 --finish 17", Rival::Same),
    ("winnable --board english --finish 17", Rival::Same),
    ("puzzles --board english --finish 17 --peg-count 6..14 --unique --count 50", Rival::Same),
    (
        "hardest --board english --format csv --player most-jumps",
        Rival::Own("hardest --board english --format csv"),
    ),
    ("count --board cross49.txt --start 25 --depth 13 --memory 4GB", Rival::None),
    ("solve --board english --each levels.csv", Rival::EachLevel("solve --board english")),
    ("tiles tropical-fish", Rival::Same),
];

struct Run {
    seconds: f64,
    /// Only Linux tells it.
    peak_bytes: Option<f64>,
}

fn main() -> Result<()> {
    let mut words: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    let revision = match words.iter().position(|word| word == "--against") {
        Some(flag) if flag + 1 == words.len() => return Err("--against needs a revision".into()),
        Some(flag) => words.drain(flag..flag + 2).skip(1).collect(),
        None => LAST_RELEASE.to_owned(),
    };
    let is_picked = |command: &str| match &words[..] {
        [] => !ON_REQUEST.iter().any(|board| command.contains(board)),
        words => words.iter().any(|word| command.contains(word)),
    };
    let (ours, other) = (Path::new(env!("CARGO_BIN_EXE_pegcount")), &build(&revision)?);
    println!("| command | time | memory | against | its time | its memory | ratio |");
    println!("| --- | --: | --: | --- | --: | --: | --: |");
    for &(command, rival) in ROWS.iter().filter(|(command, _)| is_picked(command)) {
        let levels = if command.contains(LEVELS) { printed(ours, MAKE_LEVELS)? } else { String::new() };
        let (name, program, its_commands) = match rival {
            Rival::Same => (revision.clone(), &**other, vec![command.to_owned()]),
            Rival::Own(its) => (format!("`{its}`"), ours, vec![its.to_owned()]),
            Rival::EachLevel(its) => (format!("`{its}` on each level"), ours, for_each_level(its, &levels)?),
            Rival::None => {
                println!("| `{command}` | {} | | | | |", run(ours, command, &levels)?.cells());
                continue;
            }
        };
        let (began, mut rounds) = (Instant::now(), Vec::new());
        while began.elapsed() < PATIENCE {
            let its_runs = its_commands.iter().map(|command| run(program, command, ""));
            let its = its_runs.reduce(|all, next| Ok(all?.then(&next?))).ok_or("there is no level")??;
            rounds.push((its, run(ours, command, &levels)?));
        }
        // A shared machine's pace drifts, so only times from one round are compared.
        let ratio = |(its, our): &(Run, Run)| our.seconds / its.seconds;
        rounds.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
        let median = &rounds[rounds.len() / 2];
        println!(
            "| `{command}` | {} | {name} | {} | {:.2} |",
            median.1.cells(),
            median.0.cells(),
            ratio(median)
        );
    }
    Ok(())
}

/// Builds a revision under `target/`, where later runs find it built.
fn build(revision: &str) -> Result<PathBuf> {
    // A name such as `main` moves, so the folder is named for the commit.
    let found = Command::new("git").args(["rev-list", "--max-count=1", revision, "--"]).output()?;
    let commit = str::from_utf8(&found.stdout)?.trim();
    if commit.is_empty() {
        return Err(format!("git knows no revision {revision}").into());
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(commit);
    if !folder.join("Cargo.toml").exists() {
        let archive = folder.with_extension("tar");
        succeed(Command::new("git").args(["archive", commit, "--output"]).arg(&archive))?;
        fs::create_dir_all(&folder)?;
        succeed(Command::new("tar").arg("-xf").arg(&archive).current_dir(&folder))?;
    }
    let build = ["build", "--quiet", "--release", "--locked", "--target-dir", "target"];
    succeed(Command::new(env!("CARGO")).args(build).current_dir(&folder))?;
    Ok(folder.join("target/release/pegcount"))
}

fn succeed(command: &mut Command) -> Result<()> {
    if command.status()?.success() { Ok(()) } else { Err(format!("{command:?} failed").into()) }
}

fn printed(program: &Path, command: &str) -> Result<String> {
    Ok(String::from_utf8(Command::new(program).args(command.split(' ')).output()?.stdout)?)
}

fn for_each_level(command: &str, levels: &str) -> Result<Vec<String>> {
    let mut reader = csv::Reader::from_reader(levels.as_bytes());
    let column = reader.headers()?.iter().position(|name| name == "position").ok_or("there is no level")?;
    reader.records().map(|row| Ok(format!("{command} --position {}", &row?[column]))).collect()
}

/// Runs a command in a new folder, which has its inputs and takes its files. A report writes only its CSV files.
fn run(program: &Path, command: &str, levels: &str) -> Result<Run> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join(LEVELS), levels)?;
    fs::write(folder.path().join("cross49.txt"), include_str!("../data/cross49.txt"))?;
    let began = Instant::now();
    let mut child = Command::new(program)
        .args(command.split(' '))
        .args(command.starts_with("report").then_some("--files=csv"))
        .arg("--quiet")
        .current_dir(&folder)
        .stdout(Stdio::null())
        .spawn()?;
    let process = child.id();
    let watcher = thread::spawn(move || {
        let readings = std::iter::from_fn(|| {
            thread::sleep(Duration::from_millis(3));
            peak_bytes(process)
        });
        readings.last()
    });
    let (status, seconds) = (child.wait()?, began.elapsed().as_secs_f64());
    let peak_bytes = watcher.join().ok().flatten();
    if status.success() {
        Ok(Run { seconds, peak_bytes })
    } else {
        Err(format!("{command}: {status}").into())
    }
}

/// The most memory that a running process has held.
fn peak_bytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    Some(1024.0 * status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse::<f64>().ok()?)
}

impl Run {
    fn then(self, next: &Self) -> Self {
        let peak_bytes = self.peak_bytes.into_iter().chain(next.peak_bytes).reduce(f64::max);
        Self { seconds: self.seconds + next.seconds, peak_bytes }
    }

    fn cells(&self) -> String {
        let digits = if self.seconds < 1.0 { 3 } else { 1 + usize::from(self.seconds < 10.0) };
        let memory = self.peak_bytes.map_or(String::new(), |bytes| format!("{:.0} MB", bytes / 1e6));
        format!("{:.digits$} s | {memory}", self.seconds)
    }
}
