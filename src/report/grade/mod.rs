//! What `grade` found, as text, JSON and diagrams.

mod json;
mod layers;
mod text;

pub use json::json;
pub use layers::sheet;
pub use text::text;

use crate::analysis::Grade;
use crate::capture::Verdict;

/// What becomes of a string, given the verdict for its attacker.
fn result(attack: Verdict) -> &'static str {
    match attack {
        Verdict::Success => "captured",
        Verdict::GoodKo | Verdict::BadKo => "ko",
        Verdict::Failure => "safe",
        Verdict::Unknown => "unknown",
    }
}

/// The name of a grade, as in JSON.
pub fn grade_name(grade: Grade) -> &'static str {
    match grade {
        Grade::LibertySafe => "LIBERTY_SAFE",
        Grade::Careful => "CAREFUL",
        Grade::Dangerous => "DANGEROUS",
        Grade::VeryDangerous => "VERY_DANGEROUS",
        Grade::Expired => "EXPIRED",
    }
}
