//! Finding what a sound tree leaves out.

use super::book::Branch;
use super::faults::Walk;
use super::judge::{Judge, NODES_FOR_A_REMARK, Worth, then};
use super::{Finding, Kind};
use crate::board::Move;

/// How much more stubborn than the file's replies another must be to be missed.
pub const WEAK_MARGIN: f32 = 2.5;
/// Replies later in a line than this are not missed.
pub const LATEST_REPLY: usize = 6;

pub fn find(judge: &mut Judge, book: &Branch, walk: &Walk) -> Vec<Finding> {
    let mut findings = Vec::new();
    judge.set_patience(NODES_FOR_A_REMARK);
    for (line, branch) in &walk.wrong {
        findings.extend(missing_refutation(judge, line, branch));
    }
    let first_moves = walk.right.iter().filter(|(line, _)| line.len() == 1);
    let solutions: Vec<Move> = first_moves.map(|(line, _)| line[0]).collect();
    for (played, _) in judge.natural(&[], usize::MAX) {
        if book.find(&[played]).is_none() {
            findings.extend(unlisted_solution(judge, played, &solutions));
        }
    }
    for (line, branch) in walk
        .right
        .iter()
        .filter(|(line, _)| line.len() < LATEST_REPLY)
    {
        findings.extend(weak_reply(judge, line, branch));
    }
    findings
}

fn missing_refutation(judge: &mut Judge, line: &[Move], branch: &Branch) -> Option<Finding> {
    if branch
        .next_moves()
        .any(|reply| judge.keeps(line, &[reply]) != Some(true))
    {
        return None;
    }
    let refutation = judge.refutation(line);
    refutation.first()?;
    Some(judge.finding(Kind::MissingRefutation, line, &refutation))
}

fn unlisted_solution(judge: &mut Judge, played: Move, solutions: &[Move]) -> Option<Finding> {
    let is_new =
        judge.worth(&[], played)? == Worth::Best && !judge.postpones(&[], played, solutions);
    (is_new && !judge.study.is_spent()).then(|| {
        let evidence = judge.best_play(&[played]);
        judge.finding(Kind::UnlistedSolution, &[played], &evidence)
    })
}

fn weak_reply(judge: &mut Judge, line: &[Move], branch: &Branch) -> Option<Finding> {
    let &(reply, stubbornness) = judge.resistance(line).first()?;
    let is_matched = stubbornness < WEAK_MARGIN
        || (branch.next_moves())
            .any(|given| judge.stubbornness(&then(line, &[given])) + WEAK_MARGIN > stubbornness);
    (!is_matched && !judge.study.is_spent()).then(|| {
        let evidence = then(&[reply], &judge.continuation(&then(line, &[reply])));
        judge.finding(Kind::WeakReply, line, &evidence)
    })
}
