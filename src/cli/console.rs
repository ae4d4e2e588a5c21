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
    let (label, text) = (paint(style, label), format!("{message:#}"));
    tell(format_args!("{label} {}", safe(&text)));
}

/// Whether the reader of our output has gone away.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error
        .chain()
        .filter_map(|it| it.downcast_ref::<io::Error>());
    causes.any(|it| it.kind() == io::ErrorKind::BrokenPipe)
}

/// A bar on standard error, hidden unless that is a terminal. Print inside its `suspend`.
/// It is a bare count until the total is known.
pub fn progress_bar(total: Option<usize>) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let bar = ProgressBar::no_length().with_style(bar_style("{pos} done"));
    total.inspect(|&total| set_total(total, &bar));
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}

pub fn set_total(total: usize, bar: &ProgressBar) {
    bar.set_length(total as u64);
    bar.set_style(bar_style("[{bar:30}] {pos}/{len} {wide_msg}"));
}

fn bar_style(template: &str) -> ProgressStyle {
    let style = ProgressStyle::with_template(&format!("{{elapsed_precise}} {template}"));
    style.expect("the template is valid").progress_chars("=> ")
}
