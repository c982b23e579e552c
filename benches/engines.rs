//! Times a full census by each engine, and prints the table of `docs/performance.md`.
//!
//! Each case runs in a process of its own, so that the peak memory is its own.

use std::env;
use std::error::Error;
use std::process::Command;
use std::time::{Duration, Instant};

use pegcount::{Board, Census, Engine};

/// A board and a start.
const CASES: [(&str, usize); 6] =
    [("triangle5", 1), ("hexagon19", 1), ("triangle6", 1), ("square5", 1), ("triangle7", 4), ("english", 17)];
/// A case is repeated until it has taken this long, and its best time counts.
const PATIENCE: Duration = Duration::from_secs(4);

fn main() -> Result<(), Box<dyn Error>> {
    if let [_, flag, board, start, engine] = &env::args().collect::<Vec<_>>()[..]
        && flag == "--case"
    {
        return measure(board, start.parse()?, engine);
    }
    println!("| board, start | holes | games | engine | threads | time | peak memory | positions a second |");
    println!("| --- | --: | --: | --- | --: | --: | --: | --: |");
    let cores = std::thread::available_parallelism()?.get();
    for (board, start) in CASES {
        for (engine, threads) in [("dfs", cores), ("sweep", 1), ("sweep", cores)] {
            let mut case = Command::new(env::current_exe()?);
            case.args(["--case", board, &start.to_string(), engine])
                .env("RAYON_NUM_THREADS", threads.to_string());
            if !case.status()?.success() {
                return Err(format!("{engine} failed on {board}").into());
            }
        }
    }
    Ok(())
}

fn measure(name: &str, start: usize, engine_name: &str) -> Result<(), Box<dyn Error>> {
    let board = Board::load(name)?;
    let engine = if engine_name == "dfs" { Engine::Dfs } else { Engine::Sweep };
    let job = Census::of(&board).starts([board.hole(start)?]).engine(engine);
    let began = Instant::now();
    let census = job.clone().run()?;
    let (mut best, memory) = (began.elapsed(), peak_memory().unwrap_or_else(|| "unknown".to_owned()));
    while began.elapsed() < PATIENCE {
        let again = Instant::now();
        job.clone().run()?;
        best = best.min(again.elapsed());
    }
    let (counted, seconds) = (&census.starts()[0], best.as_secs_f64());
    let time = if seconds < 1.0 { format!("{:.1} ms", 1e3 * seconds) } else { format!("{seconds:.1} s") };
    println!(
        "| {name}, {start} | {} | {:.2e} | {engine_name} | {} | {time} | {memory} | {:.1} million |",
        board.hole_count(),
        counted.games().to_f64(),
        rayon::current_num_threads(),
        counted.positions().to_f64() / seconds / 1e6,
    );
    Ok(())
}

/// Linux keeps this figure.
fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: f64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(format!("{:.0} MB", kibibytes * 1024.0 / 1e6))
}
