//! What `verify` says about a certificate.

use std::fmt;

use super::words::outcome_name;
use super::{count, json};
use crate::format::terminal::{BAD, DIM, GOOD, WARNING, paint, safe};
use crate::problem::Outcome;
use crate::problem::certificate::{Omission, Record};
use crate::verify;

#[derive(Clone, Copy, Default, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Verified,
    /// The proof follows from its assumptions, and the position speaks against these.
    Doubted,
    Rejected,
    #[default]
    Omitted,
}

#[derive(Default, serde::Serialize)]
pub struct Verified {
    pub file: String,
    pub line: usize,
    name: String,
    verdict: Verdict,
    reason: Option<String>,
    doubts: Vec<String>,
    outcome: Option<Outcome>,
    r#move: Option<String>,
    nodes: Option<usize>,
    #[serde(skip)]
    region: usize,
}

impl Verified {
    pub fn check(record: Record, file: String, line: usize) -> Verified {
        let mut it = Verified::default();
        (it.file, it.line, it.name) = (file, line, record.name);
        match (record.certificate).map(|proof| (verify::check(&proof, record.version), proof)) {
            None => it.reason = Some(record.omitted.unwrap_or(Omission::Unproven).to_string()),
            Some((Err(why), _)) => {
                (it.verdict, it.reason) = (Verdict::Rejected, Some(why.to_string()))
            }
            Some((Ok(doubts), proof)) => {
                it.verdict = [Verdict::Doubted, Verdict::Verified][usize::from(doubts.is_empty())];
                (it.doubts, it.outcome) = (doubts, Some(proof.outcome));
                it.r#move = proof.first_move.map(|it| it.to_string());
                it.nodes = Some(proof.claims.iter().map(|it| it.nodes.len()).sum());
                it.region =
                    (proof.claims.iter()).fold(0, |most, it| it.frame.region.len().max(most));
            }
        }
        it
    }

    pub fn to_line(&self, is_json: bool) -> String {
        let (outcome, doubts) = (
            self.outcome.map_or("", outcome_name),
            self.doubts.join("; "),
        );
        let after = self
            .r#move
            .as_ref()
            .map_or(String::new(), |it| format!(" after {it}"));
        let (nodes, region) = (
            count(self.nodes.unwrap_or(0), "node"),
            count(self.region, "point"),
        );
        let reason = self.reason.clone().unwrap_or_default();
        let (style, label, words) = match self.verdict {
            _ if is_json => return json::line(self),
            Verdict::Verified => (
                GOOD,
                "verified:",
                format!("{outcome}{after} ({nodes}, in a region of {region})"),
            ),
            Verdict::Doubted => (
                WARNING,
                "in doubt:",
                format!("{outcome} only on its assumptions, but {doubts}"),
            ),
            Verdict::Rejected => (BAD, "rejected:", reason),
            Verdict::Omitted => (DIM, "no certificate:", reason),
        };
        format!("{}: {} {words}", safe(&self.name), paint(style, label))
    }
}

/// The count of each verdict.
#[derive(Default)]
pub struct Tally([usize; 4]);

impl Tally {
    pub fn add(&mut self, verified: &Verified) {
        self.0[verified.verdict as usize] += 1;
    }

    pub fn has_rejections(&self) -> bool {
        self.0[Verdict::Rejected as usize] > 0
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [verified, doubted, rejected, omitted] = self.0;
        write!(
            f,
            "{verified} verified, {rejected} rejected, {omitted} without a certificate"
        )?;
        if doubted > 0 {
            write!(f, "; {doubted} in doubt")?;
        }
        Ok(())
    }
}
