//! Mistakes for people.

use std::fmt::{self, Display};

use super::Reviewed;
use crate::board::{Colour, Move};
use crate::format::terminal::{BAD, WARNING, paint};
use crate::problem::{Outcome, Reason};
use crate::report::words::{count, heading, line_in_words, outcome_name};
use crate::report::{Diagram, reason};
use crate::review::{Mistake, MistakeKind};

pub const NO_MISTAKE: &str = "No mistake of life and death was found.";

/// What went wrong, in two or three words.
pub fn kind(mistake: &Mistake) -> &'static str {
    match mistake.kind() {
        MistakeKind::GroupLost => "group lost",
        MistakeKind::RaceLost => "capturing race lost",
        MistakeKind::KillMissed => "kill missed",
        MistakeKind::KoMissed => "ko missed",
        MistakeKind::SekiMissed => "seki missed",
        MistakeKind::NeedlessKo => "needless ko",
        MistakeKind::OnlySeki => "only a seki",
        MistakeKind::WastedMove => "wasted move",
    }
}

fn state(outcome: Outcome) -> String {
    match outcome {
        Outcome::Ko | Outcome::Seki => format!("a {}", outcome_name(outcome)),
        _ => outcome_name(outcome).into(),
    }
}

/// The lines of the better move and of the move played, each from the position before.
pub fn lines(mistake: &Mistake) -> [Vec<(Colour, Move)>; 2] {
    let played = [&[mistake.turn.played], &mistake.refutation[..]].concat();
    [&mistake.line, &played].map(|line| mistake.turn.colour.alternating(line))
}

/// What each of those two lines comes to.
pub fn results(mistake: &Mistake) -> [String; 2] {
    let (owner, verb) = (
        mistake.owner,
        ["looks to be", "is"][usize::from(mistake.proven)],
    );
    let [before, after] = [mistake.before, mistake.after].map(state);
    match mistake.is_waste() {
        true => [
            format!("{owner}'s group stays {before}, and this move gains elsewhere."),
            format!("{owner}'s group was {before} already, so this move gains nothing."),
        ],
        false => [before, after].map(|it| format!("{owner}'s group {verb} {it}.")),
    }
}

/// Such as "Move 60, Black K4: group lost, about 30 points."
pub fn headline(mistake: &Mistake) -> String {
    let turn = mistake.turn;
    let doubt = if mistake.proven {
        ""
    } else {
        "Unproven, a best guess. "
    };
    let (played, points) = (
        turn.before.size().move_name(turn.played),
        count(mistake.points, "point"),
    );
    format!(
        "{doubt}Move {}, {} {played}: {}, about {points}.",
        turn.number,
        turn.colour,
        kind(mistake)
    )
}

/// The better move, the refutation with its reason, and what came of it.
pub fn account(mistake: &Mistake) -> Vec<String> {
    account_with(mistake, mistake.why.as_ref())
}

fn account_with(mistake: &Mistake, why: Option<&Reason>) -> Vec<String> {
    let (size, opponent) = (mistake.turn.before.size(), !mistake.turn.colour);
    let group = format!(
        "{}'s group at {}",
        mistake.owner,
        size.vertices(mistake.target)[0]
    );
    let ([better, played], before, after) =
        (lines(mistake), state(mistake.before), state(mistake.after));
    let [first, last] = mistake.span;
    let repeated = |what| {
        (first < last).then(|| format!("{what} more than once, from move {first} to move {last}."))
    };
    if mistake.is_waste() {
        let elsewhere = format!(
            "A move elsewhere was better, such as {}.",
            size.move_name(mistake.better())
        );
        let settled = format!("{group} was {before} already, whoever played.");
        return [settled, elsewhere]
            .into_iter()
            .chain(repeated("Moves were spent on it"))
            .collect();
    }
    let refutation = match &played[1..] {
        [] => format!("Now it is {after} without a move."),
        line => format!("Now it is {after}: {}.", line_in_words(size, line)),
    };
    let sequel = format!(
        "{opponent} {}.",
        if mistake.punished {
            "punished it"
        } else {
            "did not punish it"
        }
    );
    let better = format!(
        "With best play, {group} was {before}: {}.",
        line_in_words(size, &better)
    );
    [better, refutation]
        .into_iter()
        .chain(why.map(|it| it.text.clone()))
        .chain(repeated("The chance was missed"))
        .chain([sequel])
        .collect()
}

/// The position before the move, round the target, with the better line.
pub fn diagram(mistake: &Mistake) -> Diagram {
    let [better, played] = lines(mistake);
    diagram_of(mistake, if mistake.is_waste() { &played } else { &better })
}

fn diagram_of(mistake: &Mistake, line: &[(Colour, Move)]) -> Diagram {
    let board = &mistake.turn.before;
    let mut diagram = Diagram::of_line(board, mistake.target, line);
    let shown = mistake.target | line.iter().filter_map(|it| it.1.point()).collect();
    diagram.crop(shown.spread(board.points(), 2));
    diagram
}

impl Display for Reviewed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", heading(self.place))?;
        if self.mistakes.is_empty() {
            writeln!(f, "{NO_MISTAKE}\n")?;
        }
        for mistake in self.mistakes {
            let style = if mistake.proven { BAD } else { WARNING };
            writeln!(
                f,
                "{}\n{}{}",
                paint(style, headline(mistake)),
                diagram(mistake),
                account_with(mistake, None).join("\n")
            )?;
            if let Some(why) = &mistake.why {
                let mut failure = diagram_of(mistake, &lines(mistake)[1]);
                reason::mark(&mut failure, &why.points);
                writeln!(f, "{failure}Why 1 fails: {}", why.text)?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
