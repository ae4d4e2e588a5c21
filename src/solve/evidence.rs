//! What a file's own lines say about which question it asks. They never bear on the answer.
//!
//! The marks are what an audit tests, so the lines are also read without them: an author ends a
//! line with a move of the side that has made its point.

use super::ending::{self, Ending};
use super::siege::Siege;
use crate::board::Move;
use crate::framing::Candidate;
use crate::hashing::FastSet;
use crate::prove::KoCondition;

/// So many lines that end well, and so many that end badly, stand for all.
const LINES_WEIGHED: usize = 5;
/// The logarithm of the factor on a question's odds, if all the lines of one kind end as they should.
const AGREEMENT: f32 = 3.0;
/// How many lines that end as they should are outweighed by one that does not.
const CONTRADICTION: f32 = 2.5;
/// What a ko counts for where a line should end well.
const KO: f32 = 0.3;
/// The factors if the question parts the first moves as the file does, and if none works that
/// the file follows up.
const PARTS_THE_MOVES: f32 = 30.0;
const FITS_NO_MOVE: f32 = 0.05;
/// No fit is so good unless lines of both kinds end as they should.
const CLOSE_FIT: f32 = 1.2;

/// A whole variation, and whether the file calls it right.
pub struct Claim {
    pub line: Vec<Move>,
    pub is_right: bool,
}

impl Claim {
    fn has_last_word(&self) -> bool {
        self.line.len() % 2 == 1
    }
}

/// The lines to each move that the file has for a side that goes on to make its point.
pub fn hints(claims: &[Claim]) -> Vec<Vec<Move>> {
    let mut seen = FastSet::default();
    let lines = claims.iter().flat_map(|claim| {
        let is_players = claim.is_right || claim.has_last_word() && claim.line.len() > 1;
        let counts = (1..=claim.line.len()).filter(move |it| (it % 2 == 1) == is_players);
        counts.map(|count| &claim.line[..count])
    });
    Vec::from_iter(lines.filter(|&it| seen.insert(it)).map(Vec::from))
}

/// How the file's lines bear on one question.
pub struct Evidence<'a> {
    claims: &'a [Claim],
    /// Some of them, with how each ends.
    endings: Vec<(&'a Claim, Ending)>,
    /// The nodes that an ending has been allowed.
    effort: u64,
    first_moves: f32,
}

impl<'a> Evidence<'a> {
    pub fn new(claims: &'a [Claim]) -> Evidence<'a> {
        let is_telling = claims.iter().any(|it| !it.has_last_word());
        let sample = |ends_well: bool| {
            let mut kind = Vec::from_iter(claims.iter().filter(|it| match is_telling {
                true => it.has_last_word() == ends_well,
                false => it.is_right == ends_well,
            }));
            // A mistake at the first move shows most of what is at stake.
            let mut seen = FastSet::default();
            kind.sort_by_cached_key(|it| !ends_well && !seen.insert(it.line[0]));
            kind.into_iter().take(LINES_WEIGHED)
        };
        let sample = sample(true).chain(sample(false));
        Evidence {
            claims,
            endings: sample.map(|it| (it, Ending::Unknown)).collect(),
            effort: 0,
            first_moves: 1.0,
        }
    }

    /// Reads the unclear endings with so many `nodes` each, unless they have had as many.
    pub fn read_endings(&mut self, siege: &mut Siege, candidate: &Candidate, nodes: u64) -> bool {
        if nodes <= self.effort || self.endings.is_empty() {
            return false;
        }
        self.effort = nodes;
        for (claim, ending) in self.endings.iter_mut().filter(|it| !it.1.is_clear()) {
            let may_be_ko = claim.is_right || claim.has_last_word();
            *ending = ending::read(siege, candidate, &claim.line, may_be_ko, nodes);
        }
        true
    }

    /// Tries the file's first moves on the siege's question, which the side to play wins at `condition`.
    pub fn try_first_moves(&mut self, siege: &mut Siege, condition: KoCondition, nodes: u64) {
        let mut seen = FastSet::default();
        let firsts = self.claims.iter().map(|it| it.line[0]);
        let (working, others): (Vec<Move>, Vec<Move>) = (firsts.filter(|&it| seen.insert(it)))
            .partition(|&it| {
                siege
                    .glance(&[it], condition, nodes)
                    .is_ok_and(|it| !it.mover_wins)
            });
        // The question's own frame has been tested further than that of an ending.
        for (claim, ending) in &mut self.endings {
            let is_lost = matches!(ending, Ending::Decided { wins: false, .. });
            if is_lost
                && (claim.is_right || claim.has_last_word())
                && working.contains(&claim.line[0])
                && let Ok(answer) = siege.glance(&claim.line, condition, nodes)
                && answer.mover_wins != claim.has_last_word()
            {
                *ending = Ending::Decided {
                    wins: true,
                    is_sure: true,
                };
            }
        }
        let begins = |test: fn(&Claim) -> bool, played| {
            (self.claims.iter()).any(|it| test(it) && it.line[0] == played)
        };
        let all_begin = |test| working.iter().all(|&it| begins(test, it));
        let is_followed_up = |&it: &Move| begins(|it| it.is_right || it.has_last_word(), it);
        self.first_moves = if self.claims.is_empty() {
            1.0
        } else if !working.iter().any(is_followed_up) {
            FITS_NO_MOVE
        } else if all_begin(|it| it.is_right)
            || !others.is_empty() && all_begin(Claim::has_last_word)
        {
            PARTS_THE_MOVES
        } else {
            1.0
        };
    }

    /// The factor on the question's odds.
    pub fn likelihood(&self) -> f32 {
        self.first_moves * (AGREEMENT * self.best_fit()).exp()
    }

    /// Whether the lines end as if this question were theirs.
    pub fn fits(&self) -> bool {
        self.best_fit() >= CLOSE_FIT
    }

    /// Whether its proof agrees with the file so well that no other question need be looked for.
    pub fn is_convincing(&self) -> bool {
        self.fits() && self.first_moves == PARTS_THE_MOVES
    }

    fn best_fit(&self) -> f32 {
        self.fit(|it| it.is_right)
            .max(self.fit(Claim::has_last_word))
    }

    /// At most 2, which it is if the lines end well that pass `test`, and the others badly.
    fn fit(&self, test: fn(&Claim) -> bool) -> f32 {
        let mean = |should_win: bool| {
            let kind = self.endings.iter().filter(|it| test(it.0) == should_win);
            let scores = Vec::from_iter(kind.map(|&(_, ending)| match ending {
                Ending::Unknown => 0.0,
                Ending::Ko if should_win => KO,
                Ending::Ko => 1.0,
                Ending::Decided { wins, is_sure } => {
                    let score = if wins == should_win {
                        1.0
                    } else {
                        -CONTRADICTION
                    };
                    if is_sure { score } else { score / 2.0 }
                }
            }));
            scores.iter().sum::<f32>() / scores.len().max(1) as f32
        };
        mean(true) + mean(false)
    }
}
