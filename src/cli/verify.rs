//! `tsumego verify`

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};

use super::console::{self, BAD_INPUT};
use crate::format::terminal::safe;
use crate::problem::certificate::{Omission, Record};
use crate::report::count;
use crate::report::verified::Finding;
use crate::verify;

const REJECTED: u8 = 1;
/// Well above what two claims of the largest size take.
const LONGEST_LINE: u64 = 512 << 20;

const EXAMPLES: &str = "\
Examples:
  tsumego solve book.sgf --certificate proofs.jsonl
  tsumego verify proofs.jsonl                 Check every proof
  tsumego verify proofs.jsonl --json

The exit status is 1 if a proof is rejected, and 2 if a line cannot be read.";

/// Check the proofs of `solve --certificate`, without searching
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Certificate files, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Tally {
    verified: usize,
    doubted: usize,
    rejected: usize,
    omitted: usize,
    errors: usize,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut tally = Tally::default();
    for path in &args.files {
        match check_file(path, args.json, &mut tally) {
            Ok(()) => {}
            // Nobody reads on, but the status still tells of what was found.
            Err(error) if console::is_closed_pipe(&error) => return Ok(tally.status()),
            Err(error) => {
                tally.errors += 1;
                console::error(error);
            }
        }
    }
    let mut summary = format!(
        "{} verified, {} rejected, {} without a certificate",
        tally.verified, tally.rejected, tally.omitted
    );
    if tally.doubted > 0 {
        summary += &format!("; {} in doubt", tally.doubted);
    }
    if tally.errors > 0 {
        summary += &format!("; {}", count(tally.errors, "error"));
    }
    if args.json {
        console::tell(summary);
    } else if let Err(error) = console::print(summary + "\n")
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        return Err(error.into());
    }
    Ok(tally.status())
}

impl Tally {
    fn status(&self) -> ExitCode {
        match (self.errors, self.rejected) {
            (0, 0) => ExitCode::SUCCESS,
            (0, _) => REJECTED.into(),
            _ => BAD_INPUT.into(),
        }
    }

    fn check<'a>(&mut self, record: &'a Record) -> Finding<'a> {
        let Some(certificate) = &record.certificate else {
            self.omitted += 1;
            return Finding::Omitted(record.omitted.unwrap_or(Omission::Unproven));
        };
        match verify::check(certificate, record.version) {
            Ok(doubts) if doubts.is_empty() => {
                self.verified += 1;
                Finding::Verified(certificate)
            }
            Ok(doubts) => {
                self.doubted += 1;
                Finding::Doubted(certificate, doubts)
            }
            Err(rejection) => {
                self.rejected += 1;
                Finding::Rejected(rejection)
            }
        }
    }
}

fn check_file(path: &Path, json: bool, tally: &mut Tally) -> anyhow::Result<()> {
    let file = path.display().to_string();
    let unreadable = || format!("cannot read {file}");
    let mut input: Box<dyn BufRead> = if path == Path::new("-") {
        Box::new(io::stdin().lock())
    } else {
        Box::new(BufReader::new(File::open(path).with_context(unreadable)?))
    };
    let (mut line, mut has_records) = (Vec::new(), false);
    for number in 1_usize.. {
        line.clear();
        let length = input
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line);
        match length.with_context(unreadable)? as u64 {
            0 => break,
            LONGEST_LINE => bail!("{file}:{number}:1: the line is too long for a certificate"),
            _ if line.trim_ascii().is_empty() => continue,
            _ => {}
        }
        match verify::read(&line) {
            Ok(record) => {
                has_records = true;
                let finding = tally.check(&record);
                let text = if json {
                    finding.json(&file, number, &record.name)
                } else {
                    format!("{}: {}", safe(&record.name), finding.text())
                };
                console::print(text + "\n").context("cannot write to standard output")?;
            }
            // A file of another kind gets one error, not one for each of its lines.
            Err(error) if !has_records => bail!("{file}:{number}:{error}"),
            Err(error) => {
                tally.errors += 1;
                console::error(format_args!("{file}:{number}:{error}"));
            }
        }
    }
    if !has_records {
        bail!("{file} holds no certificates");
    }
    Ok(())
}
