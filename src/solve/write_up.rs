//! Writing up what a study found.

use super::siege::Siege;
use super::status::{self, Status};
use super::trust::Finding;
use super::{lines, trust};
use crate::board::Move;
use crate::problem::{Assumptions, Frame, Outcome, Solution};
use crate::prove::{KoCondition, Open};

const BENT_FOUR: &str = "The kill uses the rule of the bent four in the corner: the defender can only wait, \
    so the attacker removes all ko threats before starting the ko.";
const UNSETTLED_KO: &str =
    "The budget ran out before the terms of the ko were settled; they may be better than given.";
const UNFINISHED: &str =
    "The budget ran out before the proof, or the test of its assumptions, was finished.";
const ESCAPES: &str =
    "The target breaks out of every region that was tried, so it is not shown to be shut in.";
const TOO_WIDE: &str =
    "The stones round the target are not safe, and the fight for them is too large to prove.";
const CONTRADICTED: &str = "The first region gave a ko, and a wider one gave this outcome.";
const POINTLESS: &str = "No move changes this outcome, so the problem may be about other stones. Mark the target to be sure.";
const DOUBTFUL: &str = "The outcome holds for this target, but the problem may be about other stones. Mark the target to be sure.";
const OFF_THE_REGION: &str = "The line leaves the region, so its outcome is unknown.";

/// Whether a note only tells how far one search got.
pub fn is_about_the_search(note: &str) -> bool {
    [
        UNSETTLED_KO,
        UNFINISHED,
        ESCAPES,
        TOO_WIDE,
        CONTRADICTED,
        POINTLESS,
        DOUBTFUL,
        OFF_THE_REGION,
    ]
    .contains(&note)
}

/// The solution for the position after `line`. A target that is not sure needs a move to matter.
pub fn write_up(
    siege: &mut Siege,
    mut solution: Solution,
    line: &[Move],
    finding: Finding,
    is_sure: bool,
) -> Solution {
    let (finding, terms) = trust::with_ko_terms(siege, line, finding);
    let Status {
        outcome,
        mut best,
        assumes,
    } = finding.status();
    let doubt = match finding {
        Finding::Proven(_) => None,
        Finding::Pointless(_) if is_sure => {
            best = None;
            None
        }
        Finding::Pointless(_) => Some(POINTLESS),
        Finding::Doubtful(_) => Some(DOUBTFUL),
        Finding::Open(Open::OutOfBudget(_), _) => Some(UNFINISHED),
        Finding::Open(Open::Escapes, _) => Some(ESCAPES),
        Finding::Open(Open::TooWide, _) => Some(TOO_WIDE),
        Finding::Open(Open::Contradicted, _) => Some(CONTRADICTED),
        Finding::Open(Open::LeavesFrame, _) => Some(OFF_THE_REGION),
    };
    (solution.outcome, solution.proven) = (outcome, doubt.is_none());
    solution.ko = terms.map(|terms| terms.ko);
    solution.suggest(terms.and_then(|terms| terms.best).or(best));
    if finding.is_unfinished() {
        solution.at_least = status::floor(siege, line);
    }
    if let Some((least, played)) = solution.at_least {
        let mut no_worse = Outcome::ranked(!siege.attacker_moves(line))
            .into_iter()
            .skip_while(|&it| it != least);
        if !no_worse.any(|it| it == outcome) {
            solution.outcome = least;
            solution.suggest(Some(played));
        }
    }
    solution.frame = frame(siege, Assumptions::default());
    if solution.proven {
        let remarks = [
            terms
                .is_some_and(|terms| !terms.is_settled)
                .then_some(UNSETTLED_KO),
            removes_threats(siege, line, outcome).then_some(BENT_FOUR),
            (assumes == Assumptions::default()).then_some(Frame::NO_ASSUMPTION),
        ];
        solution
            .notes
            .extend(remarks.into_iter().flatten().map(String::from));
        solution.frame.assumes = assumes;
        solution.line = lines::main_line(siege, line, outcome, solution.best_move);
    } else if solution.best_move.is_none() {
        solution.suggest(siege.natural_moves(line).first().map(|it| it.0));
    }
    let retake = (solution.best_move).and_then(|best| remark_on_retake(siege, line, best));
    solution
        .notes
        .extend(doubt.map(String::from).into_iter().chain(retake));
    solution
}

fn removes_threats(siege: &mut Siege, line: &[Move], outcome: Outcome) -> bool {
    let mut known = [true, false]
        .into_iter()
        .filter_map(|may_run| siege.recall(line, KoCondition::KILL.running(may_run)));
    outcome == Outcome::Dead && known.next().is_some_and(|answer| answer.removes_threats)
}

fn remark_on_retake(siege: &Siege, line: &[Move], best: Move) -> Option<String> {
    let (board, mover) = (
        siege.tools.task.board.after(siege.mover(&[]), line).ok()?,
        siege.mover(line),
    );
    let point = board.barred(mover).filter(|&it| Move::Play(it) == best)?;
    let name = board.size().vertex(point);
    Some(format!(
        "{name} retakes a ko that has just been taken, so {mover} must first make a threat and have it answered."
    ))
}

pub fn frame(siege: &Siege, assumes: Assumptions) -> Frame {
    let (board, setting) = (&siege.tools.task.board, siege.region());
    Frame {
        region: setting.points,
        safe: setting.wall(board) | setting.friends_in(setting.points),
        assumes,
    }
}
