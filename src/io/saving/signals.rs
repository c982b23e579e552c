//! Holds off Ctrl-C, and the other signals that ask a program to end, while files change places.
#![allow(unsafe_code)]

/// Runs `work`, which must be brief. A signal that would have ended the program meanwhile ends it afterwards.
#[cfg(any(unix, windows))]
pub(super) fn held_off<T>(work: impl FnOnce() -> T) -> T {
    let _hold = hold::Hold::begin();
    work()
}

#[cfg(not(any(unix, windows)))]
pub(super) fn held_off<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(any(unix, windows))]
mod hold {
    use std::ffi::c_int;
    use std::sync::atomic::{AtomicI32, Ordering};
    use std::sync::{Mutex, MutexGuard, PoisonError};

    #[cfg(unix)]
    const SIGNALS: &[c_int] = &[libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT];
    #[cfg(windows)]
    const SIGNALS: &[c_int] = &[libc::SIGINT];

    /// The signal that arrived during a hold, or 0.
    static CAUGHT: AtomicI32 = AtomicI32::new(0);
    /// Handlers belong to the whole process, so its threads hold one at a time.
    static TURN: Mutex<()> = Mutex::new(());

    pub struct Hold {
        signals: Vec<c_int>,
        _turn: MutexGuard<'static, ()>,
    }

    impl Hold {
        pub fn begin() -> Self {
            let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
            // A signal that is ignored, as under nohup, or that a host such as Python handles, is left alone.
            let signals: Vec<c_int> = SIGNALS.iter().copied().filter(|&it| has_default_action(it)).collect();
            for &signal in &signals {
                // SAFETY: the handler only stores to an atomic.
                unsafe { libc::signal(signal, remember as *const () as libc::sighandler_t) };
            }
            Self { signals, _turn }
        }
    }

    impl Drop for Hold {
        fn drop(&mut self) {
            for &signal in &self.signals {
                // SAFETY: the default action runs none of our code.
                unsafe { libc::signal(signal, libc::SIG_DFL) };
            }
            if let signal @ 1.. = CAUGHT.swap(0, Ordering::SeqCst) {
                // SAFETY: as above.
                unsafe { libc::raise(signal) };
            }
        }
    }

    extern "C" fn remember(signal: c_int) {
        CAUGHT.store(signal, Ordering::SeqCst);
    }

    #[cfg(unix)]
    fn has_default_action(signal: c_int) -> bool {
        // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action) == 0
                && action.sa_sigaction == libc::SIG_DFL
        }
    }

    #[cfg(windows)]
    fn has_default_action(signal: c_int) -> bool {
        // SAFETY: `SIG_GET` only asks for the handler.
        unsafe { libc::signal(signal, libc::SIG_GET) == libc::SIG_DFL }
    }
}
