//! Audits for people.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use super::{CUT_SHORT, Checked, kind_name, repeat_in_words, verdict_name};
use crate::audit::Verdict;
use crate::format::terminal::{BAD, GOOD, WARNING, paint, safe};
use crate::report::words::{count, heading, line_in_words};

impl Display for Checked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const INDENT: usize = 11;
        let verdict = self.audit.verdict();
        let style = match verdict {
            Verdict::Ok => GOOD,
            Verdict::Faults => BAD,
            Verdict::Undecided => WARNING,
        };
        let label = paint(style, format_args!("{:INDENT$}", verdict_name(verdict)));
        writeln!(f, "{label}{}", heading(&self.entry.place))?;
        if let Some(reason) = self
            .reason()
            .or((!self.audit.complete).then(|| CUT_SHORT.into()))
        {
            writeln!(f, "{:INDENT$}{reason}", "")?;
        }
        if let Some(earlier) = self.repeats {
            writeln!(f, "{:INDENT$}{}", "", repeat_in_words(&safe(&earlier.name)))?;
        }
        for finding in &self.audit.findings {
            let style = if finding.kind.is_fault() {
                BAD
            } else {
                WARNING
            };
            writeln!(
                f,
                "\n{}: {}",
                paint(style, kind_name(finding.kind)),
                self.message(finding)
            )?;
            write!(f, "{}", self.finding_diagram(finding))?;
            if !finding.evidence.is_empty() {
                writeln!(f, "Then: {}", line_in_words(self.size(), &finding.evidence))?;
            }
        }
        f.write_str(if self.audit.findings.is_empty() {
            ""
        } else {
            "\n"
        })
    }
}

/// The audits of a run, for its closing summary.
#[derive(Default)]
pub struct Tally {
    ok: usize,
    faults: usize,
    undecided: usize,
    findings: BTreeMap<&'static str, usize>,
}

impl Tally {
    pub fn add(&mut self, &Checked { audit, repeats, .. }: &Checked) {
        if repeats.is_some() {
            *self.findings.entry("repeats").or_default() += 1;
        }
        *match audit.verdict() {
            Verdict::Ok => &mut self.ok,
            Verdict::Faults => &mut self.faults,
            Verdict::Undecided => &mut self.undecided,
        } += 1;
        for finding in &audit.findings {
            *self.findings.entry(kind_name(finding.kind)).or_default() += 1;
        }
    }

    pub fn has_faults(&self) -> bool {
        self.faults > 0
    }
}

impl Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tally {
            ok,
            faults,
            undecided,
            findings,
        } = self;
        let problems = count(ok + faults + undecided, "problem");
        write!(
            f,
            "{problems}: {ok} ok, {faults} with faults, {undecided} undecided"
        )?;
        let findings: Vec<_> = findings
            .iter()
            .map(|(kind, count)| format!("{count} {kind}"))
            .collect();
        if !findings.is_empty() {
            write!(f, "; found {}", findings.join(", "))?;
        }
        Ok(())
    }
}
