//! One turn: which first moves are searched, when to pass, and when to resign.

use super::count::Judgement;
use super::evaluation::{Terms, chance};
use super::modules::Proposals;
use super::proofs::Proofs;
use super::tree::{Candidate, Node, Tree};
use super::{Decision, Question, Settings, modules};
use crate::board::Move;
use crate::judge::{Outlook, sign};

/// The most that a move with a proof behind it pays for looking unlikely.
const PROVEN_LOG_ODDS: f32 = -2.5;
/// With more of the board than this undecided, the game cannot be over.
const NEAR_THE_END: f32 = 0.2;
/// The player resigns when it would lose by this much even with every doubt in its favour.
const HOPELESS: f32 = -5.0;

pub struct Turn<'a> {
    question: Question<'a>,
    outlook: Outlook,
    proposals: Proposals,
    tree: Tree<'a>,
}

impl<'a> Turn<'a> {
    pub fn new(settings: &'a Settings, question: Question<'a>) -> Turn<'a> {
        let outlook = Outlook::new(&settings.weights, question.game.board(), question.colour);
        let mut turn = Turn {
            question,
            proposals: modules::propose(&outlook),
            outlook,
            tree: Tree::new(settings, question.game, question.colour),
        };
        let mut scores = turn.proposals.scores(&turn.outlook, &settings.weights);
        match turn.passing() {
            Passing::Due => scores.retain(|&(played, _)| played == Move::Pass),
            Passing::Allowed => {}
            Passing::Early => scores.retain(|&(played, _)| played != Move::Pass),
        }
        if settings.proofs && scores.len() > 1 {
            turn.tree.proofs = Proofs::find(&turn.outlook, &mut turn.proposals);
        }
        let top = scores
            .iter()
            .map(|scored| scored.1)
            .fold(f32::MIN, f32::max);
        for (played, score) in &mut scores {
            if turn.tree.proofs.key_moves.contains(played) {
                *score = score.max(top + PROVEN_LOG_ODDS);
            }
        }
        turn.tree.first_moves = turn.tree.best(&turn.outlook, scores, f32::MIN);
        if turn.tree.first_moves.is_empty() {
            turn.tree.first_moves.push(Candidate {
                played: Move::Pass,
                log_odds: 0.0,
            });
        }
        turn
    }

    fn doubt(&self) -> f32 {
        self.outlook.doubt(self.outlook.board().points())
    }

    fn passing(&self) -> Passing {
        let (board, colour) = (self.outlook.board(), self.question.colour);
        // A small board can be all seki, and so all in doubt.
        if self.doubt() > 10.0 + NEAR_THE_END * board.points().len() as f32 {
            return Passing::Early;
        }
        let table = &self.outlook.analysis.table;
        let judgement = Judgement::new(&self.tree.settings.weights, board);
        let must_capture =
            self.question.clean_up && judgement.count.dead.intersects(board.stones(!colour));
        // The search values a pass by what the position should become, not by its count.
        let loss = self.outlook.lead() - sign(colour) * judgement.count.lead();
        if must_capture {
            Passing::Early
        } else if judgement.is_over(table, colour) {
            Passing::Due
        } else if judgement.leaves_dame(table, colour) && loss > 0.5 {
            Passing::Early
        } else {
            Passing::Allowed
        }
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
        self.outlook.lead()
    }

    /// The parts of the evaluation.
    pub fn terms(&self) -> Terms {
        Terms::of(&self.outlook)
    }

    /// A lead of the side to play, after komi.
    pub fn margin(&self, lead: f32) -> f32 {
        lead - sign(self.question.colour) * self.question.komi
    }

    /// A rough chance of winning with this lead.
    pub fn chance(&self, lead: f32) -> f32 {
        chance(self.margin(lead), self.doubt())
    }

    pub(super) fn decision(&self, line: Vec<Move>, lead: f32, depth: Option<u8>) -> Decision {
        let (played, board) = (line[0], self.outlook.board());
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
        let at_best = self.margin(lead.max(self.lead())) + self.doubt();
        let is_under_way = 3 * board.occupied().len() > board.points().len();
        Decision {
            played,
            resigns: self.tree.settings.resigns
                && played != Move::Pass
                && is_under_way
                && at_best < HOPELESS,
            line,
            margin: self.margin(lead),
            depth,
            reason,
        }
    }
}

enum Passing {
    /// The game is over.
    Due,
    /// The search decides.
    Allowed,
    /// A pass would give up points in the count.
    Early,
}
