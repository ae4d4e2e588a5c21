//! `tsumego verify`

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::batch::Batch;
use super::flags::Printing;
use crate::collection::Failure;
use crate::problem::certificate::Record;
use crate::report::verified::{Tally, Verified};
use crate::verify;

/// Well above what two claims of the largest size take.
const LONGEST_LINE: usize = 512 << 20;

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
    #[command(flatten)]
    printing: Printing,
}

/// A record with its file, the number of its line, and its bytes.
type Line = Result<(Record, String, usize, usize), Failure>;

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (mut batch, mut tally) = (Batch::new("certificates", args.printing), Tally::default());
    let records = args.files.into_iter().flat_map(|path| lines(&path));
    let work = |(record, file, line, _)| Ok(Verified::check(record, file, line));
    let weigh = |it: &Line| it.as_ref().map_or(0, |it| it.3);
    batch.run(
        records,
        weigh,
        1,
        |_, _| work,
        |batch, verified| {
            tally.add(&verified);
            batch.reach(format!("{}:{}", verified.file, verified.line));
            batch.print(verified.to_line(batch.printing.json) + "\n")
        },
    )?;
    batch.summarise(&tally)?;
    Ok(batch.finish("", tally.has_rejections().into()))
}

fn lines(path: &Path) -> impl Iterator<Item = Line> + Send + use<> {
    let (file, mut number, mut has_records) = (path.display().to_string(), 0, false);
    let input: io::Result<Box<dyn Read + Send>> = match &*file {
        "-" => Ok(Box::new(io::stdin())),
        _ => File::open(path).map(|it| Box::new(it) as _),
    };
    let mut input = Some(input.map(BufReader::new));
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let read = input.take()?.and_then(|mut reader| {
            while line.trim_ascii().is_empty() {
                (line, number) = (Vec::new(), number + 1);
                if reader
                    .by_ref()
                    .take(LONGEST_LINE as u64)
                    .read_until(b'\n', &mut line)?
                    == 0
                {
                    break;
                }
            }
            Ok(reader)
        });
        let failure = |cause: String| Failure::new(&file, has_records.then_some(number), cause);
        let record = match (&read, line.len()) {
            (Err(error), _) => Err(format!("cannot read {file}: {error}")),
            (_, 0) if has_records => return None,
            (_, 0) => Err(format!("{file} holds no certificates")),
            (_, LONGEST_LINE) => Err(format!(
                "{file}:{number}:1: the line is too long for a certificate"
            )),
            _ => verify::read(&line).map_err(|error| format!("{file}:{number}:{error}")),
        };
        let record = record.map_err(failure);
        // A file of another kind gets one error, not one for each of its lines.
        has_records |= record.is_ok();
        input = read
            .ok()
            .filter(|_| has_records && line.len() < LONGEST_LINE)
            .map(Ok);
        Some(record.map(|it| (it, file.clone(), number, line.len())))
    })
}
