//! What a reader should know besides the answer. Each has a sentence, and a code that stays the same.

use serde::{Deserialize, Serialize};

/// Why an answer is a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Doubt {
    /// The search is unfinished. This is the one doubt that a larger budget can lift.
    OutOfBudget,
    /// The target breaks out of every region.
    BreaksOut,
    /// The fight takes in too much of the board.
    TooWide,
    /// Two proofs disagree.
    Contradicted,
    /// The search for a certificate did not bear the proof out.
    Unconfirmed,
    /// No move matters to the target that was inferred.
    NoMoveMatters,
    /// The diagram may well be about other stones.
    OtherTarget,
    /// The line has a move that cannot be played.
    IllegalLine,
    /// It is an estimate, made without a proof.
    Estimate,
}

/// A remark on a problem or on its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Note {
    /// The file does not say who plays.
    SideAssumed,
    /// The file names both sides to play.
    BothSidesNamed,
    /// Some points of its picture may have been misread.
    Unsure,
    /// It is a ko, and who needs how many threats is not known.
    KoTermsOpen,
    /// The kill uses the rule of the bent four in the corner.
    BentFour,
    /// The proof needs no safe stones and no region.
    AssumesNothing,
    /// The first move needs a ko threat.
    Retake,
    /// The answer is a guess.
    #[serde(untagged)]
    Doubt(Doubt),
}

impl Doubt {
    /// The doubt in a player's words.
    pub fn sentence(self) -> &'static str {
        match self {
            Doubt::OutOfBudget => {
                "The budget ran out before the proof, or the test of its assumptions, was finished."
            }
            Doubt::BreaksOut => {
                "The target breaks out of every region that was tried, so it is not shown to be shut in."
            }
            Doubt::TooWide => {
                "The stones round the target are not safe, and the fight for them is too large to prove."
            }
            Doubt::Contradicted => "Two searches of this fight disagree, so neither is trusted.",
            Doubt::Unconfirmed => {
                "A second search, for the certificate, did not bear the proof out."
            }
            Doubt::NoMoveMatters => {
                "No move changes this outcome, so the problem may be about other stones. Mark the target to be sure."
            }
            Doubt::OtherTarget => {
                "That is what happens to these stones, but the problem may be about others. Mark the target to be sure."
            }
            Doubt::IllegalLine => "A move of the line cannot be played.",
            Doubt::Estimate => "This is an estimate, made without a proof.",
        }
    }
}

impl Note {
    /// Those that only tell how far one search got.
    pub(crate) const ABOUT_THE_SEARCH: [Note; 8] = [
        Note::KoTermsOpen,
        Note::Doubt(Doubt::OutOfBudget),
        Note::Doubt(Doubt::BreaksOut),
        Note::Doubt(Doubt::TooWide),
        Note::Doubt(Doubt::Contradicted),
        Note::Doubt(Doubt::Unconfirmed),
        Note::Doubt(Doubt::NoMoveMatters),
        Note::Doubt(Doubt::OtherTarget),
    ];

    /// The note in a player's words.
    pub fn sentence(self) -> &'static str {
        match self {
            Note::SideAssumed => "The file does not say who plays: Black is assumed.",
            Note::BothSidesNamed => {
                "The comment names both sides to play: the one named first is assumed."
            }
            Note::Unsure => {
                "The picture may have been misread. The answer is for this position, so compare it with yours."
            }
            Note::KoTermsOpen => {
                "Who takes the ko first is not settled, and another move may make a better ko."
            }
            Note::BentFour => {
                "The kill uses the rule of the bent four in the corner: the defender can only wait, \
                 so the attacker removes all ko threats before starting the ko."
            }
            Note::AssumesNothing => "The proof assumes nothing about the rest of the board.",
            Note::Retake => {
                "The move retakes a ko that has just been taken, so a threat must first be made and answered."
            }
            Note::Doubt(doubt) => doubt.sentence(),
        }
    }
}
