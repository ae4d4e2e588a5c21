//! Choosing the lines of a solution tree.

use std::collections::VecDeque;

use super::{Breadth, ProvenLines, asides};
use crate::audit::{
    LATEST_REPLY, NODES_FOR_A_REMARK, Undecided, Verdict, WEAK_MARGIN, patience, stubborn_replies,
};
use crate::board::Move;
use crate::format::Record;
use crate::problem::tree::{Branch, Tree};
use crate::problem::{Outcome, Reason, ReasonKind, Solution};
use crate::search::Budget;
use crate::solve::{Judge, MOVES_WEIGHED, Options, SolveError, Solver, then};

/// A tree may cost so many nodes and so many times the problem's own, and its asides as much again.
const RATION: (u64, u64) = (40_000, 4);
/// A larger budget of nodes allows more: the tree, its reasons and its asides take so many rations.
const RATIONS_A_BUDGET: u64 = 16;
/// The most replies, and the most wrong moves, that each of the first turns shows.
const REPLIES: [usize; 2] = [3, 2];
const MISTAKES: [usize; 3] = [4, 2, 1];
/// After the first move, a wrong move must be this likely to be worth refuting.
const TEMPTING: f32 = 0.03;
/// Replies are added up to this many moves into a line.
const LONGEST_LINE: usize = 12;
/// Past this many moves, a tree gets only what it would be faulted for lacking.
const AMPLE: usize = 120;
/// A line goes on while a reply is so stubborn: any threat for a player of the first of these
/// ranks, and only a hard one from the second on.
const PLAIN_TO: [(f32, f32); 2] = [(-10.0, 1.0), (0.0, WEAK_MARGIN)];

/// Solves a problem and writes its tree, which takes in the file's variations and the line `asked`.
pub fn write_tree(
    solver: &mut Solver,
    record: &Record,
    asked: &[Move],
    breadth: Breadth,
    budget: Budget,
) -> Result<(Solution, ProvenLines), SolveError> {
    let (playable, _) = (record.variations).playable(record.problem.board, record.problem.to_play);
    let mut judge = solver.judge(&record.problem, budget)?;
    let solution = judge.explained(&Options::default())?;
    let (book, mut tree) = (playable.root(), Tree::new(Tree::ROOT));
    let has_own_answer = book.right_moves().next().is_some();
    let reason = Undecided::about_the_problem(&mut judge, &solution).or_else(|| {
        has_own_answer.then(|| Undecided::about_the_target(&mut judge, &solution, book))?
    });
    let ration =
        (RATION.0 + RATION.1 * solution.nodes).max(budget.nodes.unwrap_or(0) / RATIONS_A_BUDGET);
    let asks_status = !has_own_answer && solution.proven && reason.is_some();
    judge.ration(ration);
    judge.with_patience(patience(&solution, NODES_FOR_A_REMARK), |judge| {
        let (solution, tree) = (&solution, &mut tree);
        let mut writer = Writer {
            judge,
            solution,
            book,
            asked,
            tree,
        };
        match reason {
            _ if !solution.proven => {}
            // The author knows better what the problem is about.
            Some(_) if has_own_answer => {}
            Some(Undecided::Settled) => writer.write_pass(),
            Some(Undecided::Hopeless) => writer.write_tries(),
            _ => writer.write_solutions(),
        }
        writer.finish_asked_line();
    });
    let (mut complete, is_overruled) = (
        !judge.is_spent(),
        has_own_answer && overrules(tree.root(), book, true),
    );
    judge.ration(ration);
    judge.with_patience(NODES_FOR_A_REMARK, |it| explain_endings(it, &mut tree));
    if breadth == Breadth::ToPlay && tree.len() > 1 {
        complete &= asides::add(&mut judge, &solution, &mut tree, asks_status, ration);
    }
    // A mark is overruled only where the audit, which heeds the file's lines, finds a fault.
    let rest = judge.meter().share(1.0);
    drop(judge);
    if is_overruled && solver.check(record, rest)?.verdict() != Verdict::Faults {
        tree = Tree::new(Tree::ROOT);
    }
    let is_at_odds = match reason {
        Some(Undecided::Settled) => book.right_moves().any(|it| it.0 != Move::Pass),
        Some(Undecided::Hopeless | Undecided::OtherQuestion) => has_own_answer,
        _ => false,
    };
    let (goal, differs) = (
        (solution.goal, solution.outcome),
        is_overruled || is_at_odds && solution.proven,
    );
    Ok((
        solution,
        ProvenLines {
            tree,
            goal,
            asks_status,
            differs,
            complete,
        },
    ))
}

/// Gives the end of each line its reason.
fn explain_endings(judge: &mut Judge, tree: &mut Tree) {
    let ends = tree
        .branches()
        .filter(|it| it.why.is_none() && it.children.is_empty());
    for id in Vec::from_iter(ends.map(|it| it.id)) {
        let line = Vec::from_iter(tree.line(id).iter().map(|it| it.1));
        tree.node_mut(id).why = judge.why(&line);
    }
}

/// Whether the proofs and the file differ on a move below these nodes, up to which they agree.
fn overrules(proven: Branch, given: Branch, is_choice: bool) -> bool {
    given.moves().any(|(played, next)| {
        proven
            .find(&[played])
            .is_some_and(|proof| match (next.right, proof.right) {
                (true, true) => overrules(proof, next, !is_choice),
                (false, false) => false,
                // A reply that the file gives no answer to is not called wrong.
                (is_called_right, _) => is_called_right || is_choice,
            })
    })
}

fn moves_after(root: Branch, line: &[Move]) -> Vec<Move> {
    Vec::from_iter(root.find(line).into_iter().flat_map(Branch::next_moves))
}

struct Writer<'a, 'b> {
    judge: &'b mut Judge<'a>,
    solution: &'b Solution,
    book: Branch<'b>,
    /// The line that the user asked about.
    asked: &'b [Move],
    tree: &'b mut Tree,
}

impl Writer<'_, '_> {
    /// Shows that a settled problem needs no move.
    fn write_pass(&mut self) {
        self.add(&[Move::Pass], true, Some(self.solution.outcome));
    }

    /// Shows why the natural moves of a hopeless problem fail.
    fn write_tries(&mut self) {
        let natural = self.judge.natural(&[], MISTAKES[0]).into_iter();
        for played in natural.map(|it| it.0).chain(self.given(&[])) {
            let why = self.judge.why(&[played]);
            let sequel = (why.as_ref())
                .map_or_else(|| self.judge.main_line(&[played]), |it| it.line.clone());
            self.add(&[played], false, Some(self.solution.outcome));
            self.add_ending(&[played], &sequel, why);
        }
    }

    /// Grows the tree a turn at a time, so that a budget that runs out leaves its top complete.
    fn write_solutions(&mut self) {
        let main_line = self.solution.line.clone();
        let sound = self.unspoilt(&[], &main_line);
        self.add(
            &main_line[..sound - usize::from(sound > 0 && sound.is_multiple_of(2))],
            true,
            None,
        );
        let mut turns = VecDeque::from([Vec::new()]);
        while let Some(line) = turns.pop_front() {
            for solution in self.write_turn(&line) {
                let line = then(&line, &[solution]);
                let replies = self.replies(&line).into_iter();
                turns.extend(replies.map(|reply| then(&line, &[reply])));
            }
        }
    }

    /// Shows all of the line that the user asked about, if it fails.
    fn finish_asked_line(&mut self) {
        let asked = self.asked;
        let mut nodes =
            (1..=asked.len()).filter_map(|count| self.tree.root().find(&asked[..count]));
        if nodes.any(|it| !it.right) {
            let outcome = self.judge.outcome(asked);
            self.add(asked, false, outcome);
        }
    }

    /// The prover allows a ko to be retaken after a threat, which a tree cannot show.
    fn add(&mut self, line: &[Move], right: bool, outcome: Option<Outcome>) {
        if self.judge.board_after(line).is_some() {
            (self.tree).add_line(&self.solution.to_play.alternating(line), right, outcome);
        }
    }

    /// The moves that the file, or the user, has after `line`.
    fn given(&self, line: &[Move]) -> Vec<Move> {
        let mut given = moves_after(self.book, line);
        let asked = self.asked.strip_prefix(line).and_then(<[Move]>::first);
        given.extend(asked.filter(|it| !given.contains(it)));
        given
    }

    fn is_called_right(&self, line: &[Move]) -> bool {
        self.book.find(line).is_some_and(|branch| branch.right)
    }

    fn is_ample(&self) -> bool {
        self.tree.len() > AMPLE
    }

    /// Adds the player's right and wrong moves after `line`, and gives the right ones.
    fn write_turn(&mut self, line: &[Move]) -> Vec<Move> {
        let is_open = self.judge.is_settled(line) == Some(false)
            && (line.is_empty() || !self.judge.has_taken_the_ko(line));
        let mut solutions = self.solutions(line, is_open);
        // A site plays the file's reply, and then waits for a right move.
        let is_unanswered =
            (self.book.find(line)).is_some_and(|it| !it.right && it.children.is_empty());
        if solutions.is_empty() && (is_open || is_unanswered || self.has_just_lost_stones(line)) {
            solutions.extend(self.judge.natural_answer(line).map(|it| it.0));
        }
        for &played in &solutions {
            let line = then(line, &[played]);
            let outcome = self.judge.outcome(&line).unwrap_or(self.solution.outcome);
            self.add(&line, true, Some(outcome));
        }
        if solutions.is_empty() && !self.is_called_right(line) {
            return solutions;
        }
        self.add(line, true, None);
        let room = MISTAKES
            .get(line.len() / 2)
            .filter(|_| is_open && !self.is_ample());
        let fails = |judge: &mut Judge, played| judge.keeps(&then(line, &[played])) == Some(false);
        let mut mistakes = self.given(line);
        mistakes.retain(|&played| fails(self.judge, played));
        let tempting = self.judge.natural(line, MOVES_WEIGHED).into_iter();
        let tempting = tempting.filter(|&(played, chance)| {
            (line.is_empty() || chance >= TEMPTING) && fails(self.judge, played)
        });
        let tempting: Vec<_> = tempting.take(room.copied().unwrap_or(0)).collect();
        for played in tempting
            .into_iter()
            .map(|(played, _)| played)
            .chain(mistakes)
        {
            self.write_mistake(&then(line, &[played]));
        }
        solutions
    }

    /// The moves to call right: those already called so, and the natural ones that do as well.
    fn solutions(&mut self, line: &[Move], is_open: bool) -> Vec<Move> {
        let mut solutions = moves_after(self.tree.root(), line);
        let mut rivals = Vec::new();
        for played in self.given(line) {
            if !self.is_called_right(&then(line, &[played])) {
                rivals.push(played);
            } else if !solutions.contains(&played)
                && self.judge.keeps(&then(line, &[played])) == Some(true)
            {
                solutions.push(played);
            }
        }
        if !is_open {
            return solutions;
        }
        let breadth = match line {
            [] => usize::MAX,
            _ if self.is_ample() => 0,
            _ => MOVES_WEIGHED,
        };
        let natural = self.judge.natural(line, breadth).into_iter();
        for played in natural.map(|(played, _)| played).chain(rivals) {
            if !solutions.contains(&played)
                && self.judge.is_best(line, played)
                && !self.judge.postpones(line, played, &solutions)
            {
                solutions.push(played);
            }
        }
        solutions
    }

    fn write_mistake(&mut self, line: &[Move]) {
        let mut given = self.given(line).into_iter();
        let given = given.find(|&reply| self.judge.keeps(&then(line, &[reply])) == Some(false));
        let why = given.is_none().then(|| self.judge.why(line)).flatten();
        let refutation = match (given, &why) {
            (Some(reply), _) => vec![reply],
            // The move has taken the ko, and a pass would give that up.
            (_, Some(ko)) if ko.line.is_empty() && ko.kind == ReasonKind::Ko => {
                self.add(line, false, Some(Outcome::Ko));
                return self.add_ending(line, &[], why);
            }
            (_, Some(why)) if why.line.is_empty() => vec![Move::Pass],
            (_, Some(why)) => why.line.clone(),
            _ => self.judge.refuting_line(line),
        };
        if let Some((&reply, sequel)) = refutation.split_first() {
            let refuted = then(line, &[reply]);
            let (outcome, sound) = (
                self.judge.outcome(&refuted),
                self.unspoilt(&refuted, sequel),
            );
            self.add(line, false, outcome);
            self.add_ending(line, &refutation[..=sound - sound % 2], why);
        }
    }

    /// Adds the moves that follow a failed `line`, which begin those of its reason.
    fn add_ending(&mut self, line: &[Move], shown: &[Move], why: Option<Reason>) {
        let line = then(line, shown);
        self.add(&line, false, None);
        if let Some((end, mut why)) = self.tree.root().find(&line).map(|it| it.id).zip(why) {
            why.line.drain(..shown.len().min(why.line.len()));
            self.tree.node_mut(end).why = Some(why);
        }
    }

    /// How many moves of `sequel` can follow `line` before one changes the target's fate.
    fn unspoilt(&mut self, line: &[Move], sequel: &[Move]) -> usize {
        let outcome = self.judge.outcome(line);
        let is_sound =
            |&count: &usize| self.judge.outcome(&then(line, &sequel[..count])) == outcome;
        (1..=sequel.len()).take_while(is_sound).count()
    }

    /// The capture of the stone that ends `line`, which a reader will want to see answered.
    fn capture_of_sacrifice(&mut self, line: &[Move]) -> Option<Move> {
        let (board, stone) = (self.judge.board_after(line)?, line.last()?.point()?);
        let liberties = board.liberties(board.string(stone));
        let capture = Move::Play(liberties.first().filter(|_| !liberties.has_several())?);
        let is_open = self.solution.outcome != Outcome::Ko || self.judge.ending(line).is_none();
        (is_open && self.judge.is_best(line, capture)).then_some(capture)
    }

    fn has_just_lost_stones(&self, line: &[Move]) -> bool {
        let stones = |line| Some(self.judge.board_after(line)?.stones(self.solution.to_play));
        (line.split_last()).is_some_and(|(_, before)| stones(before) != stones(line))
    }

    /// How stubborn a reply must be for a player of the problem's rank not to see through it.
    fn least_stubbornness(&self) -> f32 {
        let [(weak, least), (strong, most)] = PLAIN_TO;
        let strength = (self.solution.difficulty - weak) / (strong - weak);
        least + (most - least) * strength.clamp(0.0, 1.0)
    }

    /// The opponent's replies to show after `line`: none once the result is plain.
    fn replies(&mut self, line: &[Move]) -> Vec<Move> {
        let is_needed = line.len() < LATEST_REPLY;
        let (room, least) = match REPLIES.get(line.len() / 2) {
            _ if self.is_ample() => (usize::from(is_needed), WEAK_MARGIN),
            Some(&room) if line.len() == 1 => (room, 0.0),
            Some(&room) => (room, self.least_stubbornness().min(2.0)),
            None => (
                usize::from(line.len() < LONGEST_LINE),
                self.least_stubbornness(),
            ),
        };
        let mut replies = moves_after(self.tree.root(), line);
        if replies.is_empty() && line.len() < LONGEST_LINE {
            replies.extend(self.judge.needed_move(line));
        }
        replies.extend(self.given(line));
        if room > 0 {
            let stubborn = stubborn_replies(self.judge, line).into_iter().take(room);
            replies.extend(
                stubborn
                    .filter(|&(_, how)| how >= least)
                    .map(|(reply, _)| reply),
            );
            replies.extend(self.capture_of_sacrifice(line));
        }
        let mut seen = crate::hashing::FastSet::default();
        replies.retain(|&reply| seen.insert(reply));
        replies
    }
}
