use super::{Doubt, Goal, Note, Reason, Theme};
use crate::board::{Bitboard, Colour, Move, Point};

/// The fate of the target under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// It is lost, however many ko threats its owner has.
    Dead,
    /// Ko threats decide.
    Ko,
    /// It lives without two eyes, by shared liberties.
    Seki,
    /// It lives or escapes, however many ko threats the attacker has.
    Alive,
    /// The search did not get far enough for a guess.
    Unknown,
}

impl Outcome {
    /// From the attacker's best to its worst, or the defender's.
    pub(crate) fn ranked(is_attacker: bool) -> [Outcome; 4] {
        let outcomes = [Outcome::Dead, Outcome::Ko, Outcome::Seki, Outcome::Alive];
        std::array::from_fn(|i| outcomes[if is_attacker { i } else { 3 - i }])
    }

    /// What that side is after.
    pub(crate) fn best_for(is_attacker: bool) -> Outcome {
        Outcome::ranked(is_attacker)[0]
    }

    /// Whether that side prefers it to `other`. An unknown outcome is neither better nor worse.
    pub(crate) fn is_better(self, other: Outcome, is_attacker: bool) -> bool {
        let mut worse = Outcome::ranked(is_attacker)
            .into_iter()
            .skip_while(|&it| it != self)
            .skip(1);
        worse.any(|it| it == other)
    }
}

/// How far an answer can be relied on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Certainty {
    /// It is proven, and the proof's assumptions have passed their tests.
    Proven,
    /// It is proven with the wall taken on trust, or of a target that is probably the one meant.
    Likely,
    /// The reading is unfinished, or may well be of the wrong stones.
    #[default]
    Guess,
}

/// The terms of a ko.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Ko {
    /// Who takes the ko first, so that the other must find the first threat.
    pub takes_first: Colour,
    /// How many more ko threats than the opponent the side to play needs.
    pub threats_needed: u8,
}

impl Ko {
    /// Whoever needs no spare threat takes first.
    pub(crate) fn needing(threats_needed: u8, mover: Colour) -> Ko {
        let takes_first = if threats_needed == 0 { mover } else { !mover };
        Ko {
            takes_first,
            threats_needed,
        }
    }
}

/// What a proof takes for granted about the rest of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assumptions {
    /// The defender does not play outside the region.
    pub region: bool,
    /// These stones, of either colour, cannot be captured.
    pub safe: Bitboard,
    /// A target that gets out into the open lives.
    pub escape: bool,
}

impl Assumptions {
    /// Those of both proofs.
    pub fn and(self, other: Assumptions) -> Assumptions {
        Assumptions {
            region: self.region || other.region,
            safe: self.safe | other.safe,
            escape: self.escape || other.escape,
        }
    }
}

/// Another question that a diagram may be asking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RunnerUp {
    pub goal: Goal,
    pub target: Bitboard,
    pub all_stones: bool,
    /// The move that is proven to answer it.
    pub best_move: Option<Move>,
}

/// The answer to a problem.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// Who moves first in `line`.
    pub to_play: Colour,
    /// What that side is after.
    pub goal: Goal,
    pub(crate) target: Bitboard,
    /// Whether the defender must save every stone of the target.
    pub all_stones: bool,
    pub(crate) runner_up: Option<RunnerUp>,
    /// The target's fate; the best guess unless `proven`.
    pub outcome: Outcome,
    /// Whether search proved `outcome`, and that nothing better exists, and its assumptions
    /// passed their tests.
    pub proven: bool,
    /// Tells a likely answer from a mere guess, where it is not `proven`.
    pub certainty: Certainty,
    /// Where the outcome is a guess: a lesser one that is proven to be within reach, and its move.
    pub at_least: Option<(Outcome, Move)>,
    /// A first move that reaches the outcome; `None` when no move matters.
    pub best_move: Option<Move>,
    /// The main line. Colours alternate.
    pub line: Vec<Move>,
    /// The terms, when the outcome is a ko and they are settled.
    pub ko: Option<Ko>,
    /// On request, the outcome of each first move.
    pub moves: Option<Vec<(Move, Outcome)>>,
    /// On request, the first moves that reach the outcome.
    pub best_moves: Option<Vec<Move>>,
    /// From [`Solver::explain`](crate::Solver::explain), why a proven outcome holds.
    pub why: Option<Reason>,
    /// From the same, what the solution is about.
    pub themes: Vec<Theme>,
    /// The points that may be played.
    pub(crate) region: Bitboard,
    /// The stones taken as uncapturable.
    pub(crate) safe: Bitboard,
    /// What of that the proof needs. It is empty for a guess.
    pub(crate) assumes: Assumptions,
    /// The rank at which people find it hard: 1 is 1 dan, 0 is 1 kyu, and -14 is 15 kyu.
    pub difficulty: f32,
    /// What else a reader should know.
    pub notes: Vec<String>,
    /// The same notes as values.
    pub note_codes: Vec<Note>,
    /// The positions searched.
    pub nodes: u64,
    /// The time taken, framing included.
    pub seconds: f64,
}

impl Solution {
    /// Why it is a guess.
    pub fn doubt(&self) -> Option<Doubt> {
        self.note_codes.iter().find_map(|&note| match note {
            Note::Doubt(doubt) => Some(doubt),
            _ => None,
        })
    }

    /// Whether the side to play fails whatever it plays, or succeeds without a move.
    pub(crate) fn is_settled(&self) -> bool {
        self.proven && self.best_move.is_none()
    }

    /// Who owns the target.
    pub(crate) fn defender(&self) -> Colour {
        self.goal.defender(self.to_play)
    }

    /// The stones whose fate is in question; in a race, the opponent's; in a connection, both strings.
    pub fn target(&self) -> Vec<Point> {
        self.target.iter().collect()
    }

    /// The points that the search took to be playable.
    pub fn region(&self) -> Vec<Point> {
        self.region.iter().collect()
    }

    /// The stones that the search took to be uncapturable.
    pub fn safe_stones(&self) -> Vec<Point> {
        self.safe.iter().collect()
    }
}
