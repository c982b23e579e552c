//! Times pairs of whole commands in turn, and prints the first one's time as a multiple of the second one's.
//!
//! Most rows are against another revision, which this builds from the git history:
//! `cargo bench --bench ratios -- [--against REVISION] [WORD…]`. The words pick the rows whose command has one of
//! them. `triangle8` takes most of an hour, and runs only when it is picked.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The revision to compare with, unless `--against` names another.
const LAST_RELEASE: &str = "3a84d8b";
/// A pair is timed again until this time has passed, and the round with the median ratio counts.
const PATIENCE: Duration = Duration::from_secs(12);
const ON_REQUEST: &str = "triangle8";

/// What a command is timed against.
#[derive(Clone, Copy)]
enum Rival {
    /// The other revision, on the same command.
    Same,
    /// The other revision, on this command.
    Other(&'static str),
    OneThread,
}

const TRIANGLE7: &str = "report --board triangle7";
const ENGLISH: &str = "report --board english";
const ENGLISH_1: &str = "report --board english --start 1";
const ENGLISH_CENTRE: &str = "report --board english --start 17";
const ROWS: [(&str, Rival); 23] = [
    ("report --board triangle7 --tables core,first_jumps,survival", Rival::Other(TRIANGLE7)),
    ("report --board english --tables core,first_jumps,survival", Rival::Other(ENGLISH)),
    ("report --board english --start 1 --tables core,first_jumps,survival", Rival::Other(ENGLISH_1)),
    ("report --board triangle7 --tables core,shortest", Rival::Other(TRIANGLE7)),
    ("report --board triangle6", Rival::Same),
    ("winnable --board english --start 17 --finish 17 --out hints.csv", Rival::Other(ENGLISH_CENTRE)),
    ("winnable --board english --finish 17", Rival::Other(ENGLISH_CENTRE)),
    (
        "puzzles --board english --finish 17 --peg-count 6..14 --unique --count 50",
        Rival::Other(ENGLISH_CENTRE),
    ),
    ("report --tables core", Rival::Same),
    ("report --board triangle6 --tables core", Rival::Same),
    ("report --board triangle6 --engine dfs --tables core", Rival::Same),
    (TRIANGLE7, Rival::Same),
    (TRIANGLE7, Rival::OneThread),
    (ENGLISH, Rival::Same),
    (ENGLISH_CENTRE, Rival::Same),
    ("report --board english --start 17 --engine dfs", Rival::Same),
    ("count --board english --start 17 --finish 17", Rival::Same),
    ("report --wins --board english --start 17 --finish 17", Rival::Same),
    ("report --totals --board english --start 17", Rival::Same),
    ("report --totals --board english --memory 600MB", Rival::Same),
    ("report --totals --board triangle7", Rival::Same),
    ("report --totals --board triangle8 --memory 12GB", Rival::Same),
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
        [] => !command.contains(ON_REQUEST),
        words => words.iter().any(|word| command.contains(word)),
    };
    let (ours, other) = (Path::new(env!("CARGO_BIN_EXE_pegcount")), &build(&revision)?);
    println!("| command | time | memory | against | its time | its memory | ratio |");
    println!("| --- | --: | --: | --- | --: | --: | --: |");
    for (command, rival) in ROWS.into_iter().filter(|(command, _)| is_picked(command)) {
        let (name, program, its_command) = match rival {
            Rival::Same => (revision.clone(), &**other, command.to_owned()),
            Rival::Other(its) => (format!("`{its}` of {revision}"), &**other, its.to_owned()),
            Rival::OneThread => ("one thread".to_owned(), ours, format!("{command} --threads 1")),
        };
        let (began, mut rounds) = (Instant::now(), Vec::new());
        while began.elapsed() < PATIENCE {
            rounds.push((run(program, &its_command)?, run(ours, command)?));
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

/// Runs a command in an empty folder, which takes its files. A report writes only its CSV files.
fn run(program: &Path, command: &str) -> Result<Run> {
    let folder = tempfile::tempdir()?;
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
    fn cells(&self) -> String {
        let digits = if self.seconds < 1.0 { 3 } else { 1 + usize::from(self.seconds < 10.0) };
        let memory = self.peak_bytes.map_or(String::new(), |bytes| format!("{:.0} MB", bytes / 1e6));
        format!("{:.digits$} s | {memory}", self.seconds)
    }
}
