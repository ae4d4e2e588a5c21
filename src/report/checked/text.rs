//! Audits for people.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use super::{CUT_SHORT, Checked, repeat_in_words};
use crate::audit::Verdict;
use crate::format::terminal::{BAD, GOOD, WARNING, paint, safe};
use crate::report::json;
use crate::report::words::{count, heading};

impl Display for Checked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const INDENT: usize = 11;
        let verdict = self.audit.verdict();
        let style = [GOOD, BAD, WARNING][verdict as usize];
        let label = paint(style, format_args!("{:INDENT$}", json::name(verdict)));
        writeln!(f, "{label}{}", heading(&self.entry.place))?;
        let cut_short = (!self.audit.complete).then(|| CUT_SHORT.into());
        if let Some(reason) = self.reason().or(cut_short) {
            writeln!(f, "{:INDENT$}{reason}", "")?;
        }
        if let Some(earlier) = &self.repeats {
            writeln!(f, "{:INDENT$}{}", "", repeat_in_words(&safe(&earlier.name)))?;
        }
        for finding in &self.audit.findings {
            let label = paint(
                [WARNING, BAD][usize::from(finding.kind.is_fault())],
                json::name(finding.kind),
            );
            let (message, diagram) = (self.message(finding), self.finding_diagram(finding));
            write!(f, "\n{label}: {message}\n{diagram}")?;
            (self.evidence_in_words(finding)).map_or(Ok(()), |it| writeln!(f, "{it}"))?;
        }
        f.write_str(["\n", ""][usize::from(self.audit.findings.is_empty())])
    }
}

/// The audits of a run, for its closing summary.
#[derive(Default)]
pub struct Tally {
    verdicts: [usize; 3],
    findings: BTreeMap<String, usize>,
}

impl Tally {
    pub fn add(&mut self, Checked { audit, repeats, .. }: &Checked) {
        self.verdicts[audit.verdict() as usize] += 1;
        let kinds = audit.findings.iter().map(|it| json::name(it.kind));
        for kind in kinds.chain(repeats.as_ref().map(|_| "repeats".into())) {
            *self.findings.entry(kind).or_default() += 1;
        }
    }

    pub fn has_faults(&self) -> bool {
        self.verdicts[Verdict::Faults as usize] > 0
    }
}

impl Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [ok, faults, undecided] = self.verdicts;
        let problems = count(ok + faults + undecided, "problem");
        write!(
            f,
            "{problems}: {ok} ok, {faults} with faults, {undecided} undecided"
        )?;
        let found = Vec::from_iter(self.findings.iter().map(|it| format!("{} {}", it.1, it.0)));
        if !found.is_empty() {
            write!(f, "; found {}", found.join(", "))?;
        }
        Ok(())
    }
}
