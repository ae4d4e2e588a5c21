//! Finding what a sound tree leaves out.

use super::faults::Walk;
use super::{Branch, Finding, FindingKind};
use crate::board::Move;
use crate::problem::Solution;
use crate::solve::{Judge, then};

/// The least that a question may cost on which no verdict on a file rests.
pub const NODES_FOR_A_REMARK: u64 = 6000;
/// How many forced answers count towards a reply's stubbornness.
const FORCED_ANSWERS: usize = 4;
/// How much more stubborn than the file's replies another must be to be missed.
pub const WEAK_MARGIN: f32 = 2.5;
/// Replies later in a line than this are not missed.
pub const LATEST_REPLY: usize = 6;

/// Nodes in proportion to the problem's, and `least` more.
pub fn patience(solution: &Solution, least: u64) -> u64 {
    least + 2 * solution.nodes
}

pub fn find(judge: &mut Judge, book: Branch, walk: &Walk) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (line, branch) in &walk.wrong {
        findings.extend(missing_refutation(judge, line, *branch));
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
        findings.extend(weak_reply(judge, line, *branch));
    }
    findings
}

fn missing_refutation(judge: &mut Judge, line: &[Move], branch: Branch) -> Option<Finding> {
    let is_futile = |reply| judge.keeps(&then(line, &[reply])) == Some(true);
    let refutation = branch
        .next_moves()
        .all(is_futile)
        .then(|| judge.refuting_line(line))?;
    (!refutation.is_empty())
        .then(|| Finding::new(judge, FindingKind::MissingRefutation, line, &refutation))
}

fn unlisted_solution(judge: &mut Judge, played: Move, solutions: &[Move]) -> Option<Finding> {
    let is_new = judge.is_best(&[], played) && !judge.postpones(&[], played, solutions);
    let evidence = (is_new && !judge.is_spent()).then(|| best_play(judge, &[played]))?;
    Some(Finding::new(
        judge,
        FindingKind::UnlistedSolution,
        &[played],
        &evidence,
    ))
}

fn weak_reply(judge: &mut Judge, line: &[Move], branch: Branch) -> Option<Finding> {
    let &(reply, most) = stubborn_replies(judge, line).first()?;
    let is_matched = most < WEAK_MARGIN
        || (branch.next_moves())
            .any(|given| stubbornness(judge, &then(line, &[given])) + WEAK_MARGIN > most);
    let sequel =
        (!is_matched && !judge.is_spent()).then(|| judge.main_line(&then(line, &[reply])))?;
    Some(Finding::new(
        judge,
        FindingKind::WeakReply,
        line,
        &then(&[reply], &sequel),
    ))
}

/// How play goes on from the best move that ends `line`: at least a reply and its answer.
pub fn best_play(judge: &mut Judge, line: &[Move]) -> Vec<Move> {
    let found = judge.main_line(line);
    let reply = judge.natural(line, usize::from(found.is_empty())).pop();
    let exchange = reply
        .and_then(|(reply, _)| Some(vec![reply, judge.natural_answer(&then(line, &[reply]))?.0]));
    exchange.unwrap_or(found)
}

/// The opponent's threats after `line`, each with its stubbornness, the most stubborn first.
pub fn stubborn_replies(judge: &mut Judge, line: &[Move]) -> Vec<(Move, f32)> {
    let threats = judge.threats(line, usize::MAX).into_iter();
    let mut replies =
        Vec::from_iter(threats.map(|it| (it, stubbornness(judge, &then(line, &[it])))));
    replies.retain(|it| it.1 > 0.0);
    replies.sort_by(|a, b| b.1.total_cmp(&a.1));
    replies
}

/// How much the player has yet to find after the reply that ends `line`: 1 for each answer that
/// natural resistance forces, and more for one that is hard to see. It does not depend on where the
/// search has been, so that an audit agrees with the trees that we write.
fn stubbornness(judge: &mut Judge, line: &[Move]) -> f32 {
    let (mut total, mut lines) = (0.0, vec![line.to_vec()]);
    for _ in 0..FORCED_ANSWERS {
        let threat = lines.iter().find(|it| judge.is_settled(it) == Some(false));
        let Some((line, (answer, chance))) =
            threat.and_then(|it| Some((it, judge.natural_answer(it)?)))
        else {
            break;
        };
        total += 1.0 - chance.max(0.01).ln() / 2.0;
        let line = then(line, &[answer]);
        lines = Vec::from_iter(
            judge
                .natural(&line, 2)
                .iter()
                .map(|it| then(&line, &[it.0])),
        );
    }
    total
}
