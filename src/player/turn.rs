//! One turn: which first moves are searched, when to pass, and when to resign.

use std::sync::Arc;
use std::time::Duration;

use super::eval_cache::EvalCache;
use super::evaluator::chance;
use super::modules::Proposals;
use super::passing::Passing;
use super::proofs::Proofs;
use super::tree::{Candidate, Node, Tree};
use super::{Decision, Question, Settings, idle, modules};
use crate::analysis::network::{Evaluation, sign};
use crate::board::Move;
use crate::search::Budget;
use crate::survey::{Scope, Survey, Surveyor};

/// A move where all looks settled must outweigh these odds in the search.
const AFTERTHOUGHT_LOG_ODDS: f32 = -3.0;
/// With more of the board than this undecided, the game cannot be over.
const NEAR_THE_END: f32 = 0.2;
/// The player resigns when it would lose by this much even with every doubt in its favour.
const HOPELESS: f32 = -5.0;

/// For the proofs of one move, for each move of the search's depth.
const NODES: u64 = 10_000;
const MEMORY: usize = 16 << 20;
/// For each point of the board.
const TIME_FOR_A_FULL_SURVEY: Duration = Duration::from_millis(15);
const TIME_FOR_THE_STRINGS: Duration = Duration::from_millis(2);
const HASTY_STRING_NODES: u64 = 50;

pub struct Turn<'a> {
    question: Question<'a>,
    evaluation: Evaluation,
    proposals: Proposals,
    tree: Tree<'a>,
}

impl<'a> Turn<'a> {
    pub fn new(settings: &'a Settings, question: Question<'a>) -> Turn<'a> {
        Turn::with(settings, question, Arc::default(), |_| {})
    }

    /// With what earlier turns have judged. `distort` may change how the first moves look.
    pub(super) fn with(
        settings: &'a Settings,
        question: Question<'a>,
        eval_cache: Arc<EvalCache>,
        distort: impl FnOnce(&mut Vec<(Move, f32)>),
    ) -> Turn<'a> {
        let evaluation =
            eval_cache.evaluation(&settings.weights, question.game.board(), question.colour);
        let mut turn = Turn {
            question,
            proposals: modules::propose(&evaluation),
            tree: Tree::new(
                settings,
                question,
                eval_cache,
                evaluation.doubt(evaluation.board().points()),
            ),
            evaluation,
        };
        let mut scores = turn.proposals.scores(&turn.evaluation, &settings.weights);
        turn.consult_survey(&mut scores);
        distort(&mut scores);
        if question.restrictions.is_empty() {
            let is_legal = |played| question.game.after(question.colour, played).is_ok();
            scores.retain(|it| !turn.tree.proofs.has_better_than(it.0, is_legal));
        }
        turn.tree.proofs.favour(&mut scores);
        turn.tree.first_moves = turn.tree.root().best(scores, f32::MIN);
        if turn.tree.first_moves.is_empty() {
            turn.tree.first_moves.push(Candidate {
                played: Move::Pass,
                log_odds: 0.0,
            });
        }
        turn
    }

    /// Takes in the proofs, and leaves among `scores` the moves that the state of the game allows.
    fn consult_survey(&mut self, scores: &mut Vec<(Move, f32)>) {
        let (board, Question { game, colour, .. }) = (*self.evaluation.board(), self.question);
        // A small board can be all seki, and so all in doubt.
        let is_late = self.tree.doubt <= 10.0 + NEAR_THE_END * board.points().len() as f32;
        let (mut passing, mut removal) = (Passing::Early, None);
        if is_late || self.tree.settings.proofs {
            let mut surveyor = Surveyor::within(MEMORY);
            let mut survey = self.survey(
                &mut surveyor,
                Scope {
                    visits: 0,
                    ..Scope::brisk(NODES * u64::from(self.tree.settings.depth))
                },
            );
            if is_late {
                passing = Passing::of(&survey, &self.evaluation);
            }
            if passing == Passing::Due
                && self.tree.settings.proofs
                && self.has(TIME_FOR_A_FULL_SURVEY)
            {
                // A pass ends the game, and must hold in the survey that the count will make.
                survey = self.survey(&mut surveyor, Scope::NORMAL);
                passing = Passing::of(&survey, &self.evaluation);
            }
            if self.tree.settings.proofs {
                self.tree.proofs = Proofs::of(&survey, &self.evaluation, &mut self.proposals);
            }
            let has_to_capture =
                self.question.clean_up && survey.prisoners().intersects(board.stones(!colour));
            if !has_to_capture && self.question.restrictions.is_empty() && passing != Passing::Due {
                self.shun_idle_moves(scores, &survey, is_late);
            }
            if has_to_capture {
                let is_legal = |played| game.after(colour, played).is_ok();
                removal = (passing != Passing::Early)
                    .then(|| surveyor.removal(&survey, colour, is_legal))
                    .flatten();
                if removal.is_none() || passing == Passing::Allowed {
                    self.tree.proofs.key_moves.extend(removal);
                    passing = Passing::Early;
                }
            }
        }
        match passing {
            Passing::Due if self.question.restrictions.is_empty() => {
                let can_be_answered = game.moves().last().is_none_or(|it| it.1 != Move::Pass);
                let is_read = removal.is_none() && can_be_answered && self.reads();
                // The survey asks after whole groups: only the search sees that a part can be cut off.
                scores.retain(|it| is_read && it.0 != Move::Pass);
                let top = scores.iter().map(|it| it.1).reduce(f32::max).unwrap_or(0.0);
                scores.push((removal.unwrap_or(Move::Pass), top - AFTERTHOUGHT_LOG_ODDS));
            }
            Passing::Early => scores.retain(|&(played, _)| played != Move::Pass),
            _ => {}
        }
    }

    /// Whether the search is deep enough to show what the opponent threatens.
    fn reads(&self) -> bool {
        self.tree.settings.depth > 3
    }

    /// Late in the game an idle move is only thought unlikely, since no proof says that it is one.
    fn shun_idle_moves(&self, scores: &mut Vec<(Move, f32)>, survey: &Survey, is_late: bool) {
        let idle = idle::points(survey, self.question.colour, is_late);
        scores.retain_mut(|(played, score)| {
            let is_idle = played.point().is_some_and(|it| idle.contains(it))
                && !self.tree.proofs.key_moves.contains(played);
            if is_idle {
                *score += AFTERTHOUGHT_LOG_ODDS;
            }
            !is_idle || (is_late && self.reads())
        });
    }

    fn survey(&self, surveyor: &mut Surveyor, scope: Scope) -> Survey {
        let budget = Budget {
            time: self.question.time.map(|time| time / 4),
            nodes: scope
                .budget
                .nodes
                .filter(|_| self.tree.settings.proofs)
                .or(Some(0)),
        };
        // The capture search counts only nodes.
        let mut strings = scope.strings;
        if !self.tree.settings.proofs || !self.has(TIME_FOR_THE_STRINGS) {
            strings.nodes = strings.nodes.min(HASTY_STRING_NODES);
        }
        surveyor.survey(
            self.evaluation.board(),
            Scope {
                budget,
                strings,
                ..scope
            },
        )
    }

    /// Whether the clock allows so much time for each point of the board.
    fn has(&self, time: Duration) -> bool {
        let needed = time * self.evaluation.board().points().len() as u32;
        self.question.time.is_none_or(|time| time >= needed)
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root()
    }

    /// The moves to be searched, the most promising first.
    pub fn first_moves(&self) -> impl Iterator<Item = Move> {
        self.tree
            .first_moves
            .iter()
            .map(|candidate| candidate.played)
    }

    pub(super) fn only_passes(&self) -> bool {
        self.first_moves().all(|played| played == Move::Pass)
    }

    pub(super) fn lead(&self) -> f32 {
        self.evaluation.lead()
    }

    /// A lead of the side to play, after komi.
    pub fn margin(&self, lead: f32) -> f32 {
        lead - sign(self.question.colour) * self.question.komi
    }

    /// A rough chance of winning with this lead.
    pub fn chance(&self, lead: f32) -> f32 {
        chance(self.margin(lead), self.tree.doubt)
    }

    pub(super) fn decision(
        &self,
        line: Vec<Move>,
        lead: f32,
        (depth, positions): (Option<u8>, u64),
    ) -> Decision {
        let (played, board) = (line[0], self.evaluation.board());
        let merit = self.proposals.merit(played);
        let (module, swing) = (merit.module(), merit.swing(merit.module()));
        let reason = match (played, merit.pattern) {
            (Move::Pass, _) => "no move gains anything".into(),
            (_, None) => format!("{module}, a swing of about {swing:.0}"),
            (_, Some(pattern)) => format!(
                "{module}, a swing of about {swing:.0} ({})",
                pattern.description
            ),
        };
        let at_best = self.margin(lead.max(self.lead())) + self.tree.doubt;
        let is_under_way = 3 * board.occupied().len() > board.points().len();
        Decision {
            played,
            resigns: self.tree.settings.resigns
                && played != Move::Pass
                && is_under_way
                && at_best < HOPELESS,
            line,
            margin: self.margin(lead),
            chance: self.chance(lead),
            depth,
            positions,
            reason,
        }
    }
}
