use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::host::Monitor;

/// How another thread steers one search.
#[derive(Debug, Default)]
pub struct Signals {
    stopped: AtomicBool,
    /// While set, the search runs on the opponent's time and heeds no clock.
    pondering: AtomicBool,
    changes: Monitor<()>,
}

impl Signals {
    pub fn new(pondering: bool) -> Signals {
        Signals { pondering: pondering.into(), ..Signals::default() }
    }

    pub fn stop(&self) {
        self.set(&self.stopped, true);
    }

    pub fn ponder_hit(&self) {
        self.set(&self.pondering, false);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub fn is_pondering(&self) -> bool {
        self.pondering.load(Relaxed)
    }

    /// Blocks until a finished search may give its move: not while pondering, and an endless one only on `stop`.
    pub fn wait_for_release(&self, endless: bool) {
        drop(self.changes.wait_while(|()| !self.is_stopped() && (endless || self.is_pondering())));
    }

    fn set(&self, flag: &AtomicBool, value: bool) {
        // With the lock held, no waiter is between its check and its sleep.
        let _guard = self.changes.lock();
        flag.store(value, Relaxed);
        self.changes.notify();
    }
}
