//! Times pairs of whole commands in turn, and prints how many times faster the first is.
//!
//! Most rows are against release 0.1.0, which this builds from the git history. A word after `--` picks the rows
//! whose command has it. `triangle8` takes most of an hour, and runs only when it is picked.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RELEASE: &str = "7723439";
/// A pair is timed until so long has passed, and the round with the median ratio counts.
const PATIENCE: Duration = Duration::from_secs(12);
const ON_REQUEST: &str = "triangle8";

/// What a command is timed against.
#[derive(Clone, Copy)]
enum Rival {
    /// The release, on the same command. It has no `--tables`, and always writes the core ones.
    Release,
    /// The release, on this command.
    ReleaseOn(&'static str),
    OneThread,
}

const ENGLISH_CENTRE: &str = "report --board english --start 17";
const ROWS: [(&str, Rival); 16] = [
    ("count --board english --start 17 --finish 17", Rival::Release),
    ("report --totals --board english --start 17", Rival::ReleaseOn(ENGLISH_CENTRE)),
    ("report --wins --board english --start 17 --finish 17", Rival::ReleaseOn(ENGLISH_CENTRE)),
    (ENGLISH_CENTRE, Rival::Release),
    ("report --board english --start 17 --engine dfs", Rival::Release),
    ("report --board triangle6 --tables core", Rival::Release),
    ("report --board triangle6 --engine dfs --tables core", Rival::Release),
    ("report --board triangle6 --engine dfs --tables core", Rival::OneThread),
    ("report --board english", Rival::Release),
    ("report --board triangle7", Rival::Release),
    ("report --board triangle7", Rival::OneThread),
    ("report --totals --board triangle7", Rival::Release),
    ("report --totals --board english --memory 600MB", Rival::Release),
    ("report --totals --board triangle8 --memory 12GB", Rival::Release),
    ("report --tables core", Rival::Release),
    ("tiles tropical-fish", Rival::Release),
];

struct Run {
    seconds: f64,
    /// Only Linux tells it.
    peak_bytes: Option<f64>,
}

fn main() -> Result<()> {
    let words: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    let is_picked = |command: &str| match &words[..] {
        [] => !command.contains(ON_REQUEST),
        words => words.iter().any(|word| command.contains(word)),
    };
    let (ours, release) = (Path::new(env!("CARGO_BIN_EXE_pegcount")), &build_release()?);
    println!("| command | time | memory | against | its time | its memory | ratio |");
    println!("| --- | --: | --: | --- | --: | --: | --: |");
    for (command, rival) in ROWS.into_iter().filter(|(command, _)| is_picked(command)) {
        let (name, program, its_command) = match rival {
            Rival::Release => ("0.1.0".to_owned(), &**release, command.replace(" --tables core", "")),
            Rival::ReleaseOn(other) => (format!("0.1.0's `{other}`"), &**release, other.to_owned()),
            Rival::OneThread => ("one thread".to_owned(), ours, format!("{command} --threads 1")),
        };
        let (began, mut rounds) = (Instant::now(), Vec::new());
        while began.elapsed() < PATIENCE {
            rounds.push((run(program, &its_command)?, run(ours, command)?));
        }
        // A shared machine's pace drifts, so only times from one round are compared.
        let ratio = |(its, our): &(Run, Run)| its.seconds / our.seconds;
        rounds.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
        let median = &rounds[(rounds.len() - 1) / 2];
        println!(
            "| `{command}` | {} | {name} | {} | {:.2} |",
            median.1.cells(),
            median.0.cells(),
            ratio(median)
        );
    }
    Ok(())
}

/// Builds the release under `target/`, where later runs find it built.
fn build_release() -> Result<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(RELEASE);
    if !folder.join("Cargo.toml").exists() {
        let archive = folder.with_extension("tar");
        succeed(Command::new("git").args(["archive", RELEASE, "--output"]).arg(&archive))?;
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

/// Runs a command in an empty folder, which takes its files.
fn run(program: &Path, command: &str) -> Result<Run> {
    let folder = tempfile::tempdir()?;
    let began = Instant::now();
    let mut child = Command::new(program)
        .args(command.split(' '))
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
