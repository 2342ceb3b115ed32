//! Signals that ask the program to end. It ends at once, unless it is writing a file or has asked to be told.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

/// How long the program may still take after a second signal. `timeout` sends two at once, and means no haste by that.
const LAST_CHANCE: Duration = Duration::from_millis(500);

static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
/// The signal that came, or zero.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub fn start() -> io::Result<()> {
    // Caught, it turns a write beyond `ulimit -f` into an error like that of a full disk.
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    for signal in signals().filter(|&signal| !is_ignored(signal)) {
        flag::register_usize(signal, RECEIVED.clone(), signal as usize)?;
        flag::register_conditional_default(signal, ENDS_AT_ONCE.clone())?;
    }
    Ok(())
}

/// From now on a signal only sets the flag that is returned, and the caller ends the program. If it does not, a second signal does.
pub fn take_over() -> io::Result<Arc<AtomicBool>> {
    static FIRST_CAME: AtomicBool = AtomicBool::new(false);
    static SECOND: AtomicI32 = AtomicI32::new(0);
    let is_asked = Arc::<AtomicBool>::default();
    // A shell script starts its background jobs with SIGINT ignored, and may still send it to end a match.
    for signal in signals().filter(|&signal| TERM_SIGNALS.contains(&signal) || !is_ignored(signal)) {
        flag::register(signal, is_asked.clone())?;
        let count = move || SECOND.store(if FIRST_CAME.swap(true, SeqCst) { signal } else { 0 }, SeqCst);
        // SAFETY: the handler only reads and writes atomics.
        unsafe { low_level::register(signal, count) }?;
    }
    thread::Builder::new().stack_size(1 << 16).spawn(|| {
        while SECOND.load(SeqCst) == 0 {
            thread::sleep(LAST_CHANCE / 5);
        }
        thread::sleep(LAST_CHANCE);
        low_level::emulate_default_handler(SECOND.load(SeqCst))
    })?;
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

fn signals() -> impl Iterator<Item = c_int> {
    let hangup: &[c_int] = &[
        #[cfg(unix)]
        libc::SIGHUP,
    ];
    TERM_SIGNALS.iter().chain(hangup).copied()
}

#[cfg(not(unix))]
fn is_ignored(_signal: c_int) -> bool {
    false
}

/// Whether the parent has asked for that, as `nohup` does.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and without a new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
