//! Results in a Go player's words.

use crate::board::{Bitboard, Board, Colour, Move, Size};
use crate::collection::Place;
use crate::format::terminal::{BOLD, DIM, paint, safe};
use crate::problem::{Certainty, Goal, Ko, Outcome, Solution};

pub const GUESS: &str = "Unproven, a best guess: ";

/// Such as "1 problem" or "2 problems".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn capitalised(clause: &str) -> String {
    let mut letters = clause.chars();
    let first = letters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}

pub fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Dead => "dead",
        Outcome::Ko => "ko",
        Outcome::Seki => "seki",
        Outcome::Alive => "alive",
        Outcome::Unknown => "unknown",
    }
}

/// Such as "Black B1, White C1".
pub fn line_in_words(size: Size, line: &[(Colour, Move)]) -> String {
    let named = |&(colour, played): &(Colour, Move)| format!("{colour} {}", size.move_name(played));
    line.iter().map(named).collect::<Vec<_>>().join(", ")
}

/// The solution's notes, and then what its proof assumes.
pub fn remarks(board: &Board, solution: &Solution) -> Vec<String> {
    let Solution {
        region, assumes, ..
    } = *solution;
    let (size, defender, mut clauses) = (board.size(), solution.defender(), Vec::new());
    if let Some((from, to)) = region.bounds().filter(|_| assumes.region) {
        let (from, to) = (size.vertex(from), size.vertex(to));
        clauses.push(format!(
            "{defender} plays only in the region, within {from}:{to}"
        ));
    }
    for colour in Colour::BOTH {
        let strings = (assumes.safe & board.stones(colour)).components();
        let names = size.vertices(strings.filter_map(Bitboard::first));
        let noun = if names.len() == 1 {
            "string"
        } else {
            "strings"
        };
        if !names.is_empty() {
            clauses.push(format!(
                "{colour}'s {noun} at {} cannot be captured",
                names.join(" ")
            ));
        }
    }
    clauses.extend(
        assumes
            .escape
            .then(|| format!("{defender} lives by getting out into the open")),
    );
    let sentence = (!clauses.is_empty())
        .then(|| format!("The proof assumes that {}.", clauses.join(", and that ")));
    let floor = solution.at_least.map(|(outcome, played)| {
        let (mover, played) = (solution.to_play, size.move_name(played));
        format!(
            "Proven so far: {mover} gets at least a {} with {played}.",
            outcome_name(outcome)
        )
    });
    let runner_up = solution.runner_up.map(|other| {
        let stones = size.vertices(other.target.components().filter_map(Bitboard::first));
        let played = other
            .best_move
            .map(|it| format!(" with {}", size.move_name(it)));
        format!(
            "The question may instead be to {}{}. To ask it, add: --goal {} --target {}{}",
            verbs(other.goal, other.all_stones).0,
            played.unwrap_or_default(),
            serde_json::json!(other.goal).as_str().unwrap_or_default(),
            stones.join(","),
            if other.all_stones {
                " --all-stones"
            } else {
                ""
            }
        )
    });
    solution
        .notes
        .iter()
        .cloned()
        .chain(runner_up)
        .chain(floor)
        .chain(sentence)
        .collect()
}

/// Such as "Black to kill."
pub fn question(player: Colour, goal: Goal, all_stones: bool) -> String {
    format!("{player} to {}.", verbs(goal, all_stones).0)
}

/// What a pupil is asked where no move matters.
pub fn question_of_status(player: Colour, goal: Goal) -> String {
    let subject = ["group", "connection"][usize::from(goal.is_connection())];
    let owner = goal.defender(player);
    format!("{player} to play. What is the status of {owner}'s {subject}?")
}

/// An outcome's name in the terms of a goal, such as "cut" for "dead".
pub fn outcome_for(goal: Goal, all_stones: bool, outcome: Outcome) -> &'static str {
    let [lost, saved] = match goal {
        Goal::Connect | Goal::Cut => ["cut", "connected"],
        _ if all_stones => ["partly lost", "safe"],
        Goal::Kill | Goal::Live => ["dead", "alive"],
        Goal::Capture | Goal::Escape | Goal::Race => ["captured", "safe"],
    };
    match outcome {
        Outcome::Dead => lost,
        Outcome::Alive => saved,
        _ => outcome_name(outcome),
    }
}

/// What the side to play is after, in the infinitive and in the present.
fn verbs(goal: Goal, all_stones: bool) -> (&'static str, &'static str) {
    match goal {
        _ if all_stones && goal.attacks() => ("capture any stone", "captures stones"),
        _ if all_stones => ("save every stone", "saves every stone"),
        Goal::Kill => ("kill", "kills"),
        Goal::Live => ("live", "lives"),
        Goal::Capture => ("capture", "captures"),
        Goal::Escape => ("escape", "escapes"),
        Goal::Race => ("win the race", "wins the race"),
        Goal::Connect => ("connect", "connects"),
        Goal::Cut => ("cut", "cuts"),
    }
}

/// How a line ends, as a clause such as "White is dead".
pub fn fate(solution: &Solution, outcome: Outcome) -> String {
    fate_of(
        solution.defender(),
        solution.goal,
        solution.all_stones,
        outcome,
    )
}

pub fn fate_of(owner: Colour, goal: Goal, all_stones: bool, outcome: Outcome) -> String {
    match (outcome, goal) {
        (Outcome::Dead, _) if all_stones => format!("{owner} loses stones"),
        (Outcome::Alive, _) if all_stones => format!("{owner} saves every stone"),
        (Outcome::Alive, Goal::Race) => format!("{owner} is not captured"),
        (Outcome::Dead, Goal::Kill | Goal::Live) => format!("{owner} is dead"),
        (Outcome::Dead, Goal::Connect | Goal::Cut) => format!("{owner} is cut"),
        (Outcome::Alive, Goal::Connect | Goal::Cut) => format!("{owner} is connected"),
        (Outcome::Dead, _) => format!("{owner} is captured"),
        (Outcome::Alive, Goal::Kill | Goal::Live) => format!("{owner} is alive"),
        (Outcome::Alive, _) => format!("{owner} is safe"),
        (Outcome::Ko, _) => "it is a ko".into(),
        (Outcome::Seki, _) => "it is a seki".into(),
        (Outcome::Unknown, _) => "the result is unknown".into(),
    }
}

/// The answer to a problem, such as "Black kills with B1."
pub fn answer_sentence(size: Size, after: &[Move], solution: &Solution) -> String {
    let (player, outcome) = (solution.to_play, solution.outcome);
    let attacks = solution.goal.attacks();
    let (aim, achieves) = verbs(solution.goal, solution.all_stones);
    let fate = fate(solution, outcome);
    let best = solution.best_move.map(|played| size.move_name(played));
    let is_failure = outcome == Outcome::ranked(attacks)[3];
    let claim = match (outcome, best) {
        (Outcome::Unknown, None) => format!("{player}'s best move is unknown"),
        (Outcome::Unknown, Some(best)) => format!("{player} should try {best}; {fate}"),
        _ if is_failure => format!("{player} cannot {aim}: {fate}"),
        (_, None) => format!("{player} need not play: {fate}"),
        (Outcome::Ko, Some(best)) => format!("{player} gets a ko with {best}"),
        (Outcome::Seki, Some(best)) if attacks => format!("{player} gets a seki with {best}"),
        (Outcome::Seki, Some(best)) => format!("{player} lives in seki with {best}"),
        (_, Some(best)) => format!("{player} {achieves} with {best}"),
    };
    let doubt = match solution.certainty {
        Certainty::Proven => "",
        Certainty::Likely => "Likely, but unproven: ",
        Certainty::Guess => GUESS,
    };
    let opening = match after {
        [] => String::new(),
        _ => format!("After {}, ", size.move_names(after).join(" ")),
    };
    let terms = solution.ko.map(|ko| ko_terms(player, ko));
    format!("{doubt}{opening}{claim}.{}", terms.unwrap_or_default())
}

fn ko_terms(player: Colour, ko: Ko) -> String {
    let need = match usize::from(ko.threats_needed) {
        0 => String::new(),
        threats => format!(
            ", and {player} needs {} more than {}",
            count(threats, "ko threat"),
            !player
        ),
    };
    format!(" {} takes the ko first{need}.", ko.takes_first)
}

/// A problem's name and where it is.
pub fn heading(place: &Place) -> String {
    let name = paint(BOLD, safe(&place.name));
    match place.address_beside_name() {
        Some(address) => format!("{name}  {}", paint(DIM, safe(&address))),
        None => name,
    }
}
