//! Standard output and standard error, as every command uses them.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anstyle::Style;
use indicatif::{ProgressBar, ProgressStyle};

use crate::format::terminal::{BAD, WARNING, paint, safe};

/// The exit status for bad usage or bad input.
pub const BAD_INPUT: u8 = 2;

/// Writes a result at once. Colour survives only on a terminal.
pub fn print(text: impl Display) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.to_string().as_bytes())?;
    out.flush()
}

/// Writes a result, and says whether anybody still reads.
pub fn print_if_read(text: &str) -> anyhow::Result<bool> {
    match print(text).map_err(anyhow::Error::from) {
        Ok(()) => Ok(true),
        Err(error) if is_closed_pipe(&error) => Ok(false),
        Err(error) => Err(error.context("cannot write to standard output")),
    }
}

/// Writes a line to standard error. If that is closed, there is nobody to tell.
pub fn tell(text: impl Display) {
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

pub fn warn(message: impl Display) {
    complain(WARNING, "warning:", message);
}

/// Reports an error with its causes.
pub fn error(message: impl Display) {
    complain(BAD, "error:", message);
}

fn complain(style: Style, label: &str, message: impl Display) {
    tell(format_args!(
        "{} {}",
        paint(style, label),
        safe(&format!("{message:#}"))
    ));
}

/// Whether the reader of our output has gone away.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let in_json = cause
            .downcast_ref()
            .and_then(serde_json::Error::io_error_kind);
        let kind = in_json.or(cause.downcast_ref().map(io::Error::kind));
        kind == Some(io::ErrorKind::BrokenPipe)
    })
}

/// A bar on standard error, hidden unless that is a terminal. Print inside its `suspend`.
pub fn progress_bar(length: u64) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{elapsed_precise} [{bar:30}] {pos}/{len} {wide_msg}")
        .expect("the template is valid")
        .progress_chars("=> ");
    let bar = ProgressBar::new(length).with_style(style);
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}
