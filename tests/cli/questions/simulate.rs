use std::io::{BufRead, BufReader};

use super::{assert_has, assert_sorted_solutions};
use crate::harness::{Workdir, run};

#[test]
fn the_seed_alone_decides_the_games() {
    for position in ["--start 4", "--board english --start 17 --memory 1MB"] {
        let answer =
            |options: &str| run(&format!("simulate {position} --games 70,000 --quiet {options}")).answer();
        let one_thread = answer("--seed 7 --threads 1");
        assert_eq!(one_thread, answer("--seed 7 --threads 3"));
        assert_ne!(one_thread.replace("seed 7", "seed 8"), answer("--seed 8"));
    }
}

#[test]
fn the_random_sequence_is_pinned() {
    let answer = run("simulate --format json").json();
    assert_eq!((&answer["wins"], &answer["distinct_solutions"]), (&"6892".into(), &"3293".into()));
}

#[test]
fn the_games_agree_with_the_exact_chances() {
    let answer = run("simulate --start 5 --games 1e6 --seed 1 --format json").json();
    let rows = answer["pegs_left"].as_array().unwrap();
    assert_eq!(rows.len(), 10);
    assert_eq!(
        rows.iter().map(|row| row["games"].as_str().unwrap().parse::<u64>().unwrap()).sum::<u64>(),
        1_000_000
    );
    for row in rows {
        let [estimate, low, high, exact] =
            ["estimate", "interval_low", "interval_high", "random_probability"]
                .map(|name| row[name].as_f64().unwrap());
        assert!(low <= estimate && estimate < high && (estimate - exact).abs() < high - low, "{row}");
    }
}

#[test]
fn the_interval_is_wilsons() {
    // For n games out of n, its lower end is n / (n + 1.96²).
    let answer = run("simulate --pegs 1,2 --games 10 --format json").json();
    let row = &answer["pegs_left"][0];
    assert!((row["interval_low"].as_f64().unwrap() - 0.722_467).abs() < 1e-6, "{row}");
    assert_eq!(row["interval_high"], 1);
}

#[test]
fn saves_the_distinct_solutions() {
    let folder = Workdir::new();
    let answer = folder.run("simulate --start 4 --games 2e5 --solutions out/found.txt --format json").json();
    let found = folder.read("out/found.txt");
    assert_eq!(answer["distinct_solutions"], found.lines().count().to_string());
    assert!(found.lines().count() > 1000);
    assert_sorted_solutions(4, &found);
}

#[test]
fn a_bad_file_is_refused_before_the_games_are_played() {
    let folder = Workdir::new();
    folder.write("file", "");
    folder.run("simulate --games 1e18 --solutions .").fails(2, "is a folder");
    folder.run("simulate --games 1e18 --solutions file/found.txt").fails(2, "is a file");
    for games in ["0", "1,5", "1.5", "1e20", "2e19", "1e4294967296", "many"] {
        folder.run(&format!("simulate --games {games}")).fails(2, "write a whole number");
    }
}

#[test]
fn plays_where_the_exact_chances_are_out_of_reach() {
    let large = "simulate --board triangle10 --games 1000 --memory 2MB";
    let answered = run(&format!("{large} --format csv"));
    assert!(answered.stdout.lines().skip(1).all(|row| row.ends_with(',')), "{answered:#?}");
    answered.fails(0, "--exact counts them");
    run(&format!("{large} --exact")).fails(2, "stops at 44");
}

#[test]
fn a_goal_changes_the_wins_and_not_the_games() {
    let sampled = |goal: &str| run(&format!("simulate --games 20000 --format json {goal}")).json();
    let count = |value: &serde_json::Value| value.as_str().unwrap().parse::<u64>().unwrap();
    let (usual, three) = (sampled(""), sampled("--leave 3"));
    assert_eq!(usual["pegs_left"], three["pegs_left"]);
    assert_eq!((&usual["goal"], &three["goal"]), (&"one peg".into(), &"leave 3".into()));
    assert_eq!(sampled(&format!("--leave {}", u64::MAX))["wins"], "20000");
    assert_eq!(
        count(&three["wins"]),
        (0..3).map(|row| count(&usual["pegs_left"][row]["games"])).sum::<u64>()
    );
    let finishes =
        ["start", "7", "10", "13"].map(|hole| count(&sampled(&format!("--finish {hole}"))["wins"]));
    assert_eq!(finishes.iter().sum::<u64>(), count(&usual["wins"]));
    let answer = run("simulate --games 100 --finish 2").answer();
    assert_has(
        &answer,
        "0 wins with one peg in hole 2, 0 distinct solutions.\nNo order of jumps can end with one peg in hole 2.",
    );
}

#[test]
fn solutions_that_outgrow_the_memory_are_left_out_unless_they_are_to_be_saved() {
    let (folder, games) = (Workdir::new(), "simulate --leave 4 --games 50000 --format json");
    let roomy = folder.run(games).json();
    let cramped = folder.run(&format!("{games} --memory 1MB"));
    let answer: serde_json::Value = serde_json::from_str(&cramped.stdout).unwrap();
    assert_eq!(
        (&answer["wins"], &answer["pegs_left"][3]["games"]),
        (&roomy["wins"], &roomy["pegs_left"][3]["games"])
    );
    assert!(answer["distinct_solutions"].is_null() && roomy["distinct_solutions"].is_string());
    cramped.fails(0, "distinct solutions is left out, since they did not fit in memory");
    folder.run(&format!("{games} --memory 1MB --solutions found.txt")).fails(2, "raise --memory");
    assert!(!folder.path("found.txt").exists());
}

#[test]
fn the_solutions_never_replace_an_input() {
    let folder = Workdir::new();
    for (option, text) in [
        ("--position", "./xx/xxx/xxxx/xxxxx"),
        ("--to", "x/../.x./..../x...x"),
        ("--moves", "4>1"),
        ("--board", "lattice: square\no o o"),
    ] {
        folder.write("p.txt", text);
        folder.run(&format!("simulate {option} p.txt --solutions ./p.txt")).fails(2, "also an input");
        assert_eq!(folder.read("p.txt"), text);
    }
}

#[test]
fn a_long_simulation_says_so_first() {
    let folder = Workdir::new();
    let mut child = folder.command("simulate --games 1e15").spawn().unwrap();
    let note = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().unwrap();
    child.wait().unwrap();
    let note = note.unwrap().unwrap();
    assert!(note.starts_with("note: this will take about ") && !note.contains("--work"), "{note}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_small_address_space_gives_an_answer_or_a_clear_error() {
    let games = "simulate --leave 4 --games 300000 --format json";
    let script = format!("ulimit -v 300000; exec \"$0\" {games} --threads 7");
    let limited =
        std::process::Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_pegcount")]).output();
    let limited = limited.unwrap();
    // The allocator's reserves for the first threads sometimes leave no room for the stack of the last.
    if String::from_utf8_lossy(&limited.stderr).contains("cannot start") {
        return assert_eq!(limited.status.code(), Some(3), "{limited:?}");
    }
    assert_eq!(limited.status.code(), Some(0), "{limited:?}");
    let answer: serde_json::Value = serde_json::from_slice(&limited.stdout).unwrap();
    assert_eq!(answer["wins"], run(games).json()["wins"]);
}
