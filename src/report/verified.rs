//! What `verify` says about a certificate.

use serde_json::json;

use super::count;
use super::words::outcome_name;
use crate::format::terminal::{BAD, DIM, GOOD, WARNING, paint};
use crate::problem::certificate::{Certificate, Omission};
use crate::verify::Rejection;

pub enum Finding<'a> {
    Verified(&'a Certificate),
    /// The proof follows from its assumptions, and the position speaks against these.
    Doubted(&'a Certificate, Vec<String>),
    Rejected(Rejection),
    Omitted(Omission),
}

fn node_count(certificate: &Certificate) -> usize {
    certificate
        .claims
        .iter()
        .map(|claim| claim.nodes.len())
        .sum()
}

impl Finding<'_> {
    pub fn text(&self) -> String {
        match self {
            Finding::Verified(certificate) => {
                let outcome = outcome_name(certificate.outcome);
                let first_move = (certificate.first_move)
                    .map_or(String::new(), |vertex| format!(" after {vertex}"));
                let regions = certificate
                    .claims
                    .iter()
                    .map(|claim| claim.frame.region.len());
                format!(
                    "{} {outcome}{first_move} ({}, in a region of {})",
                    paint(GOOD, "verified:"),
                    count(node_count(certificate), "node"),
                    count(regions.max().unwrap_or(0), "point"),
                )
            }
            Finding::Doubted(certificate, doubts) => format!(
                "{} {} only on its assumptions, but {}",
                paint(WARNING, "in doubt:"),
                outcome_name(certificate.outcome),
                doubts.join("; ")
            ),
            Finding::Rejected(rejection) => format!("{} {rejection}", paint(BAD, "rejected:")),
            Finding::Omitted(omission) => format!("{} {omission}", paint(DIM, "no certificate:")),
        }
    }

    pub fn json(&self, file: &str, line: usize, name: &str) -> String {
        let (verdict, certificate, reason) = match self {
            Finding::Verified(certificate) => ("verified", Some(*certificate), None),
            Finding::Doubted(certificate, _) => ("doubted", Some(*certificate), None),
            Finding::Rejected(rejection) => ("rejected", None, Some(rejection.to_string())),
            Finding::Omitted(omission) => ("omitted", None, Some(omission.to_string())),
        };
        let doubts = match self {
            Finding::Doubted(_, doubts) => &doubts[..],
            _ => &[],
        };
        let object = json!({
            "file": file,
            "line": line,
            "name": name,
            "verdict": verdict,
            "reason": reason,
            "doubts": doubts,
            "outcome": certificate.map(|certificate| certificate.outcome),
            "move": certificate.and_then(|certificate| certificate.first_move),
            "nodes": certificate.map(node_count),
        });
        super::json::line(&object)
    }
}
