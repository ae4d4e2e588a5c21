//! Ctrl-C: the first ends a run in good order, and the second at once.

use std::process;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

/// The exit status that shells give a program that Ctrl-C stops.
pub const STATUS: u8 = 130;

static IS_ASKED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C sets the flag that is returned.
pub fn watch() -> anyhow::Result<&'static AtomicBool> {
    // `timeout` and other wrappers deliver one signal twice.
    const ECHO: Duration = Duration::from_millis(100);
    let mut first = None;
    ctrlc::set_handler(move || {
        IS_ASKED.store(true, SeqCst);
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            process::exit(STATUS.into());
        }
    })?;
    Ok(&IS_ASKED)
}

pub fn is_asked() -> bool {
    IS_ASKED.load(SeqCst)
}
