//! Times pairs of whole commands in turn, and prints how many times faster the first is.
//!
//! `PEGCOUNT_BASELINES` may name a folder with the programs `plain`, `sweep` and `tiles` that
//! `docs/performance.md` describes, and their input files. Without it, their rows are left out.

use std::error::Error;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// A pair is timed at least so many times, and for so long. The round with the median ratio counts.
const ROUNDS: usize = 3;
const PATIENCE: Duration = Duration::from_secs(12);

/// Commands that are timed together. `{in}` is the folder of the baselines and `{out}` a scratch folder.
type Job = Vec<String>;

fn main() -> Result<(), Box<dyn Error>> {
    let ours = |arguments: &str| vec![format!("pegcount {arguments} --out {{out}}")];
    let census = |board: &str, start: usize| format!("sweep {{in}}/{board} census {start}");
    let threads = |arguments: &str| {
        (ours(&format!("{arguments} --threads 2")), ours(&format!("{arguments} --threads 1")))
    };
    let plain = vec!["plain {in}/triangle6.txt triangle6 {out}".to_owned()];
    let (triangle6, triangle7, english) =
        ("report --board triangle6", "report --board triangle7", "report --board english --start 17");
    let searched = &format!("{triangle6} --engine dfs");
    let pairs: [(&str, (Job, Job)); 10] = [
        ("baseline `plain`", (ours(triangle6), plain.clone())),
        ("baseline `plain`", (ours(searched), plain)),
        (
            "baseline `sweep`, 7 starts",
            (ours(triangle7), [1, 2, 4, 5, 7, 8, 13].map(|start| census("triangle7.txt 14", start)).into()),
        ),
        ("baseline `sweep`", (ours(english), vec![census("english.txt 15", 17)])),
        (
            "baseline `tiles`",
            (ours("tiles tropical-fish"), vec!["tiles {in}/tropical-fish.csv 6 6 free".to_owned()]),
        ),
        ("the full report", (ours(&format!("{triangle7} --totals")), ours(triangle7))),
        ("one thread", threads(triangle6)),
        ("one thread", threads(searched)),
        ("one thread", threads(triangle7)),
        ("one thread", threads(english)),
    ];
    let baselines = std::env::var_os("PEGCOUNT_BASELINES");
    println!("| command | time | against | its time | ratio |\n| --- | --: | --- | --: | --: |");
    for (rival, (job, other)) in pairs {
        if baselines.is_none() && rival.starts_with("baseline") {
            continue;
        }
        let folder = Path::new(baselines.as_deref().unwrap_or_default());
        let (began, mut rounds) = (Instant::now(), Vec::new());
        while rounds.len() < ROUNDS || began.elapsed() < PATIENCE {
            rounds.push((seconds(&other, folder)?, seconds(&job, folder)?));
        }
        // A shared machine's pace drifts, so only times from one round are compared.
        rounds.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
        let (its_time, time) = rounds[(rounds.len() - 1) / 2];
        let command = job[0].replace("pegcount ", "").replace(" --out {out}", "");
        println!("| `{command}` | {time:.3} s | {rival} | {its_time:.3} s | {:.2} |", its_time / time);
    }
    Ok(())
}

fn seconds(job: &Job, baselines: &Path) -> Result<f64, Box<dyn Error>> {
    let out = tempfile::tempdir()?;
    let filled = |word: &str| {
        word.replace("{in}", &baselines.to_string_lossy()).replace("{out}", &out.path().to_string_lossy())
    };
    let began = Instant::now();
    for line in job {
        let (program, arguments) = line.split_once(' ').ok_or("a command has arguments")?;
        let program = if program == "pegcount" {
            env!("CARGO_BIN_EXE_pegcount").into()
        } else {
            baselines.join(program)
        };
        let output =
            Command::new(program).args(arguments.split(' ').map(filled)).stdout(Stdio::null()).output()?;
        if !output.status.success() {
            return Err(format!("{line}: {}", String::from_utf8_lossy(&output.stderr)).into());
        }
    }
    Ok(began.elapsed().as_secs_f64())
}
