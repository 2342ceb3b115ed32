//! Signals that ask the program to end. It ends at once, unless it is writing a file or has asked to be told.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
/// The signal that came, or zero.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub fn start() -> io::Result<()> {
    // Caught, it turns a write beyond `ulimit -f` into an error like that of a full disk.
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    for signal in heeded_signals() {
        flag::register_usize(signal, RECEIVED.clone(), signal as usize)?;
        flag::register_conditional_default(signal, ENDS_AT_ONCE.clone())?;
    }
    Ok(())
}

/// From now on a signal only sets the flag that is returned, and the caller ends the program.
pub fn take_over() -> io::Result<Arc<AtomicBool>> {
    let is_asked = Arc::<AtomicBool>::default();
    heeded_signals().try_for_each(|signal| flag::register(signal, is_asked.clone()).map(drop))?;
    ENDS_AT_ONCE.store(false, SeqCst);
    Ok(is_asked)
}

/// Lets `work` finish before a signal ends the program. One thread at a time may use it.
pub fn postponed<T>(work: impl FnOnce() -> T) -> T {
    let ends_at_once = ENDS_AT_ONCE.swap(false, SeqCst);
    let result = work();
    if ends_at_once {
        ENDS_AT_ONCE.store(true, SeqCst);
        if let signal @ 1.. = RECEIVED.load(SeqCst) {
            let _ = low_level::emulate_default_handler(signal as c_int);
        }
    }
    result
}

#[cfg(not(unix))]
fn heeded_signals() -> impl Iterator<Item = c_int> {
    TERM_SIGNALS.iter().copied()
}

/// A signal that the parent has set to be ignored, as `nohup` does, stays so.
#[cfg(unix)]
fn heeded_signals() -> impl Iterator<Item = c_int> {
    TERM_SIGNALS.iter().copied().chain([libc::SIGHUP]).filter(|&signal| {
        // SAFETY: zeros are a valid `sigaction`, and without a new action the call only fills in the old one.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action.sa_sigaction != libc::SIG_IGN
        }
    })
}
