//! A folder is stopped at each of its renames in turn.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::{ErrorKind, Resources};

type Files = BTreeMap<String, String>;

const NEW_NAMES: [&str; 4] = ["a.csv", "b.csv", "edited.csv", "fresh.csv"];

/// Publishes files whose text, and whose subject's board, is `text`.
fn publish(path: &Path, names: &[&str], text: &str, related: &[String], rename: Rename) -> Result<Replaced> {
    let folder = Folder { rename, ..Folder::open(path, names)? };
    let files = names.iter().map(|name| folder.write(name, |out| out.write_all(text.as_bytes())).unwrap());
    let subject = Subject { board: text.to_owned(), ..Subject::default() };
    folder.publish(files.collect(), &subject, related, &Context::new(Resources::default()))
}

/// An old report, of which the user has edited one file.
fn old_folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    publish(folder.path(), &["a.csv", "b.csv", "edited.csv", "outdated.csv"], "old", &[], SYSTEM_RENAME)
        .unwrap();
    fs::write(folder.path().join("edited.csv"), "mine").unwrap();
    folder
}

/// Publishes the new report, and calls `mishap` before the rename of this number.
fn publish_new(path: &Path, number: usize, mishap: impl Fn() -> io::Result<()> + Sync) -> Result<Replaced> {
    let count = AtomicUsize::new(0);
    let rename = |from: &Path, to: &Path| {
        if count.fetch_add(1, Ordering::Relaxed) == number {
            mishap()?;
        }
        fs::rename(from, to)
    };
    publish(path, &NEW_NAMES, "new", &["outdated.csv".to_owned()], &rename)
}

fn files(path: &Path) -> Files {
    let entries = fs::read_dir(path).unwrap().map(Result::unwrap);
    entries
        .map(|it| (it.file_name().into_string().unwrap(), fs::read_to_string(it.path()).unwrap()))
        .collect()
}

fn new_files() -> Files {
    let folder = old_folder();
    publish_new(folder.path(), usize::MAX, || Ok(())).unwrap();
    files(folder.path())
}

/// Five files are staged, three cleared, one moved aside and five installed.
const RENAMES: usize = 14;

#[test]
fn a_refused_rename_leaves_the_old_files_exactly() {
    for number in 0..RENAMES {
        let folder = old_folder();
        let before = files(folder.path());
        let refusal = publish_new(folder.path(), number, || Err(io::ErrorKind::ResourceBusy.into()));
        assert_eq!(refusal.unwrap_err().kind(), ErrorKind::System);
        assert_eq!(files(folder.path()), before, "rename {number}");
    }
    publish_new(old_folder().path(), RENAMES, || panic!("there are no more renames")).unwrap();
}

#[test]
fn a_kill_never_mixes_old_and_new_and_the_next_run_makes_one_of_them_whole() {
    let kill = |path: &Path, number| {
        catch_unwind(AssertUnwindSafe(|| publish_new(path, number, || resume_unwind(Box::new(()))))).is_err()
    };
    // The record is left out, since the next run adds to it. A kill can leave the empty file that reserves a name.
    let visible = |mut files: Files| {
        files.retain(|name, text| !name.starts_with('.') && name != "other.txt" && !text.is_empty());
        let mut files: Vec<_> =
            files.into_iter().map(|(name, text)| (name.replace("-2", "-1"), text)).collect();
        files.sort();
        files
    };
    let (old, new) = (visible(files(old_folder().path())), visible(new_files()));
    // The run that recovers is killed too, at its second rename, or not at all.
    for (number, is_killed_twice) in (0..RENAMES).flat_map(|number| [(number, false), (number, true)]) {
        let folder = old_folder();
        assert!(kill(folder.path(), number));
        let is_staged = number > NEW_NAMES.len();
        assert!(!is_killed_twice || kill(folder.path(), 1));
        let has = |wanted: &str| visible(files(folder.path())).iter().any(|(_, text)| text == wanted);
        assert!(has("mine") && !(has("old") && has("new")), "rename {number}");

        publish(folder.path(), &["other.txt"], "other", &[], SYSTEM_RENAME).unwrap();
        let after = files(folder.path());
        assert_eq!(after.keys().filter(|name| name.starts_with('.')).count(), 1, "{after:?}");
        assert_eq!(&visible(after), if is_staged { &new } else { &old }, "rename {number}");
        let next = publish(folder.path(), &["a.csv", "b.csv", "fresh.csv"], "next", &[], SYSTEM_RENAME);
        assert_eq!(next.unwrap().moved_aside, [], "rename {number}");
    }
}

#[test]
fn a_file_that_is_written_after_a_kill_is_kept_too() {
    let folder = old_folder();
    let killed = || publish_new(folder.path(), RENAMES - 4, || resume_unwind(Box::new(())));
    catch_unwind(AssertUnwindSafe(killed)).unwrap_err();
    fs::write(folder.path().join("b.csv"), "later").unwrap();
    let next = publish(folder.path(), &["other.txt"], "other", &[], SYSTEM_RENAME).unwrap();
    assert_eq!(next.moved_aside.len(), 1);
    assert_eq!(files(folder.path())["b.kept-1.csv"], "later");
}

/// The signal ends the process, so the test runs itself as a child.
#[cfg(unix)]
#[test]
fn a_signal_among_the_renames_ends_the_run_once_the_new_files_are_in_place() {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Signal, getpid, kill_process};

    const FOLDER: &str = "PEGCOUNT_TEST_FOLDER";
    if let Some(path) = std::env::var_os(FOLDER) {
        // Not SIGINT, which a shell makes its background jobs ignore. Another thread may take a moment to get it.
        let signal = || {
            kill_process(getpid(), Signal::TERM)?;
            std::thread::sleep(Duration::from_millis(100));
            Ok(())
        };
        return drop(publish_new(path.as_ref(), RENAMES - 3, signal));
    }
    let (folder, thread) = (old_folder(), std::thread::current());
    let mut child = std::process::Command::new(std::env::current_exe().unwrap());
    let ended = child.args(["--exact", thread.name().unwrap()]).env(FOLDER, folder.path()).output().unwrap();
    assert_eq!(ended.status.signal(), Some(Signal::TERM.as_raw()), "{ended:?}");
    assert_eq!(files(folder.path()), new_files());
}
