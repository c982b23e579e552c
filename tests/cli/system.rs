//! Modes, links, locks and limits, as a Unix system has them.
#![cfg(unix)]

use std::fs::{self, File, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::harness::Workdir;

#[test]
fn a_replaced_file_keeps_its_mode_and_its_links() {
    let dir = Workdir::new();
    let files = ["out/finishes.csv", "elsewhere/counts.csv", "game.svg"];
    for file in files {
        dir.write(file, "old");
        fs::set_permissions(dir.path(file), Permissions::from_mode(0o640)).unwrap();
    }
    symlink("../elsewhere/counts.csv", dir.path("out/solution_counts.csv")).unwrap();
    dir.run("report --board triangle4 --out out").answer();
    dir.run("show --svg game.svg --quiet").answer();
    assert!(dir.path("out/solution_counts.csv").is_symlink());
    for file in files {
        assert!(dir.read(file).contains("triangle"), "{file}");
        assert_eq!(fs::metadata(dir.path(file)).unwrap().permissions().mode() & 0o777, 0o640, "{file}");
    }
}

#[test]
fn a_wait_for_the_lock_is_told() {
    let dir = Workdir::new();
    dir.write("out/finishes.csv", "old");
    let folder = File::open(dir.path("out")).unwrap();
    folder.lock().unwrap();
    let mut child = dir.command("report --board triangle4 --out out").spawn().unwrap();
    let warning = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(warning, "warning: another process has locked out; waiting up to 30 s");
    assert_eq!(dir.read("out/finishes.csv"), "old");
    folder.unlock().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(0));
    assert!(dir.read("out/finishes.csv").contains("triangle4"));
}

#[test]
fn a_name_that_is_too_long_is_refused_before_the_count() {
    // The count itself would be refused for its memory.
    let (dir, name) = (Workdir::new(), "x".repeat(300));
    dir.run(&format!("report --out new/{name} --memory 1")).fails(2, "the name is too long");
    dir.run(&format!("simulate --solutions new/{name} --memory 1")).fails(2, "the name is too long");
}

#[cfg(target_os = "linux")]
#[test]
fn the_default_budget_heeds_each_ulimit_in_its_own_way() {
    let free_megabytes = |flag: &str| {
        let script = format!("ulimit {flag} 600000; exec \"$0\" report --board english --threads 2");
        let (dir, mut shell) = (Workdir::new(), std::process::Command::new("sh"));
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_pegcount")]).current_dir(dir.path(""));
        let ended = shell.output().unwrap();
        let error = String::from_utf8(ended.stderr).unwrap();
        assert_eq!(ended.status.code(), Some(2), "{error}");
        let (before, _) = error.split_once(" MB is free").unwrap_or_else(|| panic!("{error}"));
        before.rsplit(' ').next().unwrap().parse::<f64>().unwrap()
    };
    // The limit is 614 MB. Only the address space has to hold the allocator's reserves.
    let [data, address_space] = ["-d", "-v"].map(free_megabytes);
    assert!((550.0..614.0).contains(&data), "{data}");
    assert!((100.0..420.0).contains(&address_space), "{address_space}");
}

#[cfg(target_os = "linux")]
#[test]
fn many_threads_under_a_small_data_limit_still_answer() {
    let script = "ulimit -d 100000; exec \"$0\" report --totals --board triangle6 --threads 8";
    let (dir, mut shell) = (Workdir::new(), std::process::Command::new("sh"));
    let ended = shell.args(["-c", script, env!("CARGO_BIN_EXE_pegcount")]).current_dir(dir.path("")).output();
    assert!(ended.as_ref().unwrap().status.success(), "{ended:?}");
}
