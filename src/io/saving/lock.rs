//! The lock by which two runs take turns in one folder.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use crate::error::{Error, ErrorKind, Result};
use crate::resources::Context;

/// Locks a folder until the result is dropped. It is `None` where the system cannot lock a folder.
pub(super) fn lock(folder: &Path, context: &Context) -> Result<Option<File>> {
    // A run holds the lock only while it checks the old files and renames the new.
    lock_within(Duration::from_secs(30), folder, context)
}

fn lock_within(patience: Duration, path: &Path, context: &Context) -> Result<Option<File>> {
    const TRIES: u32 = 1000;
    const SILENT_TRIES: u32 = 30;
    let Ok(folder) = File::open(path) else { return Ok(None) };
    let (path, seconds) = (path.display(), patience.as_secs());
    for attempt in 0..TRIES {
        context.check_cancelled()?;
        match folder.try_lock() {
            Ok(()) => return Ok(Some(folder)),
            Err(TryLockError::Error(_)) => return Ok(None),
            Err(TryLockError::WouldBlock) if attempt == SILENT_TRIES => {
                context
                    .progress
                    .warn(&format!("another process has locked {path}; waiting up to {seconds} s"));
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(patience / TRIES),
        }
    }
    let fact = format!("cannot write in {path}: another process has kept it locked for {seconds} s");
    Err(Error::file(ErrorKind::System, fact).advise("end that process").advise("write elsewhere"))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_lock_that_is_never_released_is_told_and_then_given_up() {
        struct Warnings(std::sync::Mutex<Vec<String>>);
        impl crate::Progress for Warnings {
            fn warn(&self, message: &str) {
                self.0.lock().unwrap().push(message.to_owned());
            }
        }
        let path = tempfile::tempdir().unwrap();
        let warnings = Warnings(Vec::new().into());
        let context = Context::new(crate::Resources::default().progress(&warnings));
        let _held = lock_within(Duration::ZERO, path.path(), &context).unwrap().unwrap();
        let failure = lock_within(Duration::ZERO, path.path(), &context).unwrap_err();
        assert_eq!(failure.kind(), ErrorKind::System);
        assert!(failure.to_string().contains("another process has kept it locked for 0 s"), "{failure}");
        let warning = format!("another process has locked {}; waiting up to 0 s", path.path().display());
        assert_eq!(*warnings.0.lock().unwrap(), [warning]);
    }
}
