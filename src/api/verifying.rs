//! Checking a written proof.

use crate::problem::Outcome;
use crate::verify::{self, Rejection};

/// What a certificate proves.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verified {
    /// The target's fate, given the certificate's assumptions.
    pub outcome: Outcome,
    /// The assumptions that the position itself speaks against, in English.
    pub doubts: Vec<String>,
}

/// Checks a certificate without searching: one from [`Solver::certify`](crate::Solver::certify), or
/// a line that `tsumego solve --certificate` wrote in any release.
pub fn verify(certificate: &str) -> Result<Verified, Rejection> {
    let record = verify::read(certificate.as_bytes()).map_err(|error| Rejection(error.cause))?;
    let proof = (record.certificate).ok_or_else(|| Rejection("the line holds no proof".into()))?;
    let (outcome, doubts) = (proof.outcome, verify::check(&proof, record.version)?);
    Ok(Verified { outcome, doubts })
}
