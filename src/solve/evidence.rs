//! What a file's own lines say about which question it asks. They never bear on the answer.
//!
//! The marks are what an audit tests, so the lines are also read without them: an author ends a
//! line with a move of the side that has made its point.

use super::context::SearchContext;
use super::region_proof::RegionProof;
use crate::board::Move;
use crate::framing::Candidate;
use crate::hashing::FastSet;
use crate::problem::{Outcome, Problem};
use crate::prove::{Hint, KoCondition, Open};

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

    fn may_be_right(&self) -> bool {
        self.is_right || self.has_last_word()
    }
}

/// The moves that the file has for a side that goes on to make its point.
pub fn hints(problem: &Problem, claims: &[Claim]) -> Vec<Hint> {
    let mut seen = FastSet::default();
    let lines = claims.iter().flat_map(|claim| {
        let is_players = claim.is_right || claim.has_last_word() && claim.line.len() > 1;
        let counts = (1..=claim.line.len()).filter(move |it| (it % 2 == 1) == is_players);
        counts.map(|count| &claim.line[..count])
    });
    let hint = |line: &[Move]| {
        let (played, before) = line.split_last()?;
        Some(Hint {
            board: problem.board.after(problem.to_play, before).ok()?,
            mover: problem.to_play.after(before.len()),
            point: played.point()?,
        })
    };
    lines
        .filter(|&it| seen.insert(it))
        .filter_map(hint)
        .collect()
}

/// How a line ends for the side that began it, by a quick reading.
#[derive(Clone, Copy, PartialEq)]
enum LineEnd {
    Unknown,
    /// Less than the best outcome, but a ko or better.
    Ko,
    /// Whether that side wins, and whether the proof's assumptions have passed their tests.
    Decided(bool, bool),
}

impl LineEnd {
    /// The last position gets a region of its own, so a line may go anywhere.
    fn of(
        cx: &mut SearchContext,
        problem: &Problem,
        candidate: &Candidate,
        claim: &Claim,
        nodes: u64,
    ) -> LineEnd {
        let (player, attacks) = (problem.to_play, problem.to_play == candidate.roles.attacker);
        let mut later = Problem::new(problem.board, player.after(claim.line.len()));
        let roles = match candidate.roles.after(&mut later.board, player, &claim.line) {
            None => return LineEnd::Decided(attacks, true),
            Some(it) if it.target.intersects(it.friends) => {
                return LineEnd::Decided(!attacks, true);
            }
            Some(_) if !cx.has_nodes_left() => return LineEnd::Unknown,
            Some(roles) => roles,
        };
        let mut proof = RegionProof::open(
            cx,
            &later,
            &Candidate {
                roles,
                ..*candidate
            },
        );
        let decided = |attacker_wins, is_sure| LineEnd::Decided(attacker_wins == attacks, is_sure);
        let mut read = |condition: KoCondition| {
            let Ok(first) = proof.prove_untested(cx, &[], condition.running(true), nodes) else {
                let shut = proof.prove_untested(cx, &[], condition, nodes / 2);
                return shut.map_or(LineEnd::Unknown, |it| {
                    decided(it.attacker_wins, !it.leans_on_exits)
                });
            };
            match cx.within(nodes, |cx| proof.prove(cx, &[], condition)) {
                Ok(answer) => decided(answer.attacker_wins, true),
                Err(Open::BreaksOut) => decided(false, true),
                Err(_) => decided(
                    first.attacker_wins,
                    !first.attacker_wins && !first.leans_on_exits,
                ),
            }
        };
        let ko = KoCondition::to_reach(Outcome::Ko, attacks).filter(|_| claim.may_be_right());
        match read(KoCondition::ranked(attacks)[0].1) {
            LineEnd::Decided(false, _)
                if matches!(ko.map(read), Some(LineEnd::Decided(true, _))) =>
            {
                LineEnd::Ko
            }
            end => end,
        }
    }
}

/// How the file's lines bear on one question.
pub struct Evidence<'a> {
    claims: &'a [Claim],
    /// Some of them, with how each ends.
    endings: Vec<(&'a Claim, LineEnd)>,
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
            endings: sample.map(|it| (it, LineEnd::Unknown)).collect(),
            effort: 0,
            first_moves: 1.0,
        }
    }

    /// Reads the unclear endings with so many `nodes` each, unless they have had as many.
    pub fn read_endings(
        &mut self,
        cx: &mut SearchContext,
        problem: &Problem,
        candidate: &Candidate,
        nodes: u64,
    ) -> bool {
        if nodes <= self.effort || self.endings.is_empty() {
            return false;
        }
        self.effort = nodes;
        for (claim, ending) in &mut self.endings {
            if matches!(ending, LineEnd::Unknown | LineEnd::Decided(_, false)) {
                *ending = LineEnd::of(cx, problem, candidate, claim, nodes);
            }
        }
        true
    }

    /// Tries the file's first moves on a question that the side to play wins under `condition`.
    pub fn try_first_moves(
        &mut self,
        cx: &mut SearchContext,
        proof: &RegionProof,
        condition: KoCondition,
        nodes: u64,
    ) {
        let mut works = |line: &[Move]| {
            let answer = proof.prove_untested(cx, line, condition, nodes);
            answer.is_ok_and(|it| it.mover_wins == line.len().is_multiple_of(2))
        };
        let mut seen = FastSet::default();
        let firsts = self
            .claims
            .iter()
            .map(|it| it.line[0])
            .filter(|&it| seen.insert(it));
        let (working, others): (Vec<Move>, Vec<Move>) = firsts.partition(|&it| works(&[it]));
        // The question's own region has been tested further than that of an ending.
        for (claim, ending) in &mut self.endings {
            let is_lost = matches!(ending, LineEnd::Decided(false, _));
            if is_lost
                && claim.may_be_right()
                && working.contains(&claim.line[0])
                && works(&claim.line)
            {
                *ending = LineEnd::Decided(true, true);
            }
        }
        let begins = |test: fn(&Claim) -> bool, played| {
            (self.claims.iter()).any(|it| test(it) && it.line[0] == played)
        };
        let all_begin = |test| working.iter().all(|&it| begins(test, it));
        let is_followed_up = |&it: &Move| begins(Claim::may_be_right, it);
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
                LineEnd::Unknown => 0.0,
                LineEnd::Ko if should_win => KO,
                LineEnd::Ko => 1.0,
                LineEnd::Decided(wins, is_sure) => {
                    [-CONTRADICTION, 1.0][usize::from(wins == should_win)]
                        / [2.0, 1.0][usize::from(is_sure)]
                }
            }));
            scores.iter().sum::<f32>() / scores.len().max(1) as f32
        };
        mean(true) + mean(false)
    }
}
