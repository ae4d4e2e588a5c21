//! The proof checker. It has a board of its own, shares no code with the search, and never searches.

mod claim;
mod death;
mod doubts;
mod filled;
mod life;
mod points;
mod position;
mod rejection;
mod rules;
#[cfg(test)]
mod tests;

use crate::problem::Outcome;
use crate::problem::certificate::{
    Certificate, FILLED_VERSION, Play, Question, Reason, Record, Side, VERSION,
};
pub use rejection::Rejection;
use rejection::require;

/// Why a line is not a record.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{column}: {cause}")]
pub struct Unreadable {
    pub column: usize,
    pub cause: String,
}

/// Reads one line of a certificate file.
pub fn read(line: &[u8]) -> Result<Record, Unreadable> {
    #[derive(serde::Deserialize)]
    #[serde(expecting = "a line written by `solve --certificate`")]
    struct Header {
        version: u32,
    }
    let at_start = |cause: String| Unreadable { column: 1, cause };
    let from_json = |error: serde_json::Error| {
        let text = error.to_string();
        let cause = text
            .rsplit_once(" at line ")
            .map_or(&*text, |(cause, _)| cause);
        Unreadable {
            column: error.column().max(1),
            cause: format!("not a certificate: {cause:.200}"),
        }
    };
    let line = line.trim_ascii_end();
    let Header { version } = serde_json::from_slice(line).map_err(from_json)?;
    if !(FILLED_VERSION..=VERSION).contains(&version) {
        return Err(at_start(format!(
            "the certificate has version {version}, and this program reads versions {FILLED_VERSION} to {VERSION}"
        )));
    }
    let record: Record = serde_json::from_slice(line).map_err(from_json)?;
    if record.certificate.is_some() == record.omitted.is_some() {
        let cause = "a line needs either `certificate` or `omitted`";
        return Err(at_start(cause.into()));
    }
    Ok(record)
}

/// Checks that the claims are proven, and that they imply the outcome and the first move.
/// It gives the doubts: the assumptions that the position itself speaks against.
pub fn check(certificate: &Certificate, version: u32) -> Result<Vec<String>, Rejection> {
    use {Question::*, Side::*};
    let needed: &[_] = match certificate.outcome {
        Outcome::Dead => &[(Attacker, Kill)],
        Outcome::Ko => &[(Defender, Kill), (Attacker, Survive)],
        Outcome::Seki => &[(Defender, Survive), (Attacker, Live)],
        Outcome::Alive => &[(Defender, Live)],
        _ => return Err(Rejection("the outcome is unknown".into())),
    };
    let claims = &certificate.claims;
    let made = claims.iter().map(|claim| (claim.winner, claim.question));
    require!(
        made.eq(needed.iter().copied()),
        "the claims are not the ones that the outcome needs"
    );
    let mut doubts = Vec::new();
    for (number, claim) in claims.iter().enumerate() {
        doubts.extend(
            claim::check(certificate, claim, version == FILLED_VERSION)
                .map_err(|rejection| rejection.within(format_args!("claim {}", number + 1)))?,
        );
    }
    if let Some(vertex) = certificate.first_move {
        let mut roots = claims.iter().filter_map(|claim| claim.nodes.first());
        require!(
            roots.any(
                |root| matches!(root.reason, Reason::Play(play, _) if play == Play::At(vertex))
            ),
            "no claim begins with the move {vertex}"
        );
    }
    Ok(doubts)
}
