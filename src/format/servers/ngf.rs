//! NGF: a header whose lines are told by their order, and then a `PM` line for each move.
//! Some have `GI` before each line of the header, the title included.

use super::transcript::{Transcript, whole_number};
use crate::board::Colour::{self, Black, White};
use crate::board::{Point, Size};
use crate::format::source::Source;

/// From the board size to the number of moves. The title stands before them.
const HEADER_LINES: usize = 11;

fn is_move(line: &str) -> bool {
    let line = line.trim().to_ascii_uppercase();
    matches!(
        line.as_bytes(),
        [b'P', b'M', _, _, b'B' | b'W', _, _] | [b'P', b'M', _, _, b'B' | b'W', _, _, _, _]
    ) && !line.contains(' ')
}

/// A title can be anything, so a record is told by its second line and its first move.
pub fn starts_here(source: &mut Source) -> bool {
    let is_tagged = source.has_at(0, "GI");
    if !is_tagged && !source.peek(0).is_some_and(|byte| byte.is_ascii_digit()) {
        return false;
    }
    let (mut lines, mut ahead) = (Vec::new(), 0);
    for _ in 0..2 * (HEADER_LINES + 2) {
        let Some((line, next)) = source.line_at(ahead) else {
            break;
        };
        if is_move(&line) {
            // If the second is a number too, the first is the title.
            return lines.len() >= 7 && (is_tagged || lines[..2] == [true, false]);
        }
        if !line.trim().is_empty() {
            if is_tagged && !line.starts_with("GI") {
                break;
            }
            lines.push(whole_number(&line).is_some());
        }
        ahead = next;
    }
    false
}

pub(super) fn read(source: &mut Source, game: &mut Transcript, title: &str) {
    let is_at_move = |source: &mut Source| source.line_at(0).is_some_and(|line| is_move(&line.0));
    let mut header = Vec::new();
    while !is_at_move(source)
        && let Some(line) = source.take_line()
    {
        header.push(line);
    }
    if header.len() > HEADER_LINES {
        header.retain(|(line, _)| !line.is_empty());
    }
    if !header.is_empty() && header.iter().all(|it| it.0.starts_with("GI")) {
        header
            .iter_mut()
            .for_each(|it| it.0 = it.0[2..].trim().into());
        game.note("EV", &header.remove(0).0);
        // Their usual order is the players, place, result, date, size, handicap, a spare, komi and moves.
        if header.len() == HEADER_LINES - 1 && whole_number(&header[0].0).is_none() {
            header = Vec::from([5, 0, 1, 2, 6, 7, 8, 4, 7, 3, 9].map(|it| header[it].clone()));
        }
    }
    let [size, white, black, place, handicap, _, komi, rest @ ..] = &header[..] else {
        return game.refuse(source.place(), title, "has no whole NGF header");
    };
    game.note("EV", title);
    game.set_size(size.1, &size.0);
    for (colour, (line, _)) in [(White, white), (Black, black)] {
        let (name, rank) = line.rsplit_once(char::is_whitespace).unwrap_or((line, ""));
        game.note_player(colour, name, rank.trim_end_matches('*'));
    }
    game.note("PC", &place.0);
    game.set_handicap(handicap.1, &handicap.0);
    if let Ok(komi) = komi.0.replace(',', ".").parse::<f64>() {
        // An even game's half point is left out.
        let half = f64::from(game.handicap == 0 && komi.fract() == 0.0) / 2.0;
        game.note("KM", &(komi + half).to_string());
    }
    if let [date, _, outcome, ..] = rest {
        game.note_date(&date.0);
        game.note("RE", &result(&outcome.0).unwrap_or(outcome.0.clone()));
    }
    let stated = rest.get(3).and_then(|(line, _)| whole_number(line));
    let is_unfinished = |source: &mut Source, game: &Transcript| {
        source.has_at(0, "PM") && stated > Some(game.moves.len())
    };
    while (is_at_move(source) || is_unfinished(source, game))
        && let Some((line, at)) = source.take_line()
    {
        game.add_move(at, &line, played(&line, game.size));
        source.skip_blanks();
    }
    if let Some(stated) = stated.filter(|&stated| stated > game.moves.len()) {
        let read = game.moves.len();
        source.repair(&format!(
            "the header counts {stated} moves, but the record has {read}"
        ));
    }
}

/// `PM`, two letters for the number, the colour, and the point, in letters from `B`.
fn played(line: &str, size: Size) -> Option<(Colour, Option<Point>)> {
    let (colour, letters) = match line.to_ascii_uppercase().as_bytes()[..] {
        [_, _, _, _, b'B', x, y, ..] => (Black, [x, y]),
        [_, _, _, _, b'W', x, y, ..] => (White, [x, y]),
        _ => return None,
    };
    let lines = letters.map(|letter| usize::from(letter.wrapping_sub(b'B')));
    let is_pass = letters[0] == letters[1] && lines[0] >= size.width();
    let point = size.point(lines[0], lines[1]);
    (point.is_some() || is_pass).then_some((colour, point))
}

/// From such words as "White wins by 2.5!" and "Black loses on time".
fn result(text: &str) -> Option<String> {
    let text = text.to_lowercase();
    let named = Colour::named(text.split_whitespace().next()?)?;
    let winner = match (text.contains("win"), text.contains("los")) {
        (true, false) => named,
        (false, true) => !named,
        _ => return None,
    };
    let mut numbers = text.split(|c: char| !c.is_ascii_digit() && c != '.');
    let margin = match () {
        _ if text.contains("resign") => "R",
        _ if text.contains("time") => "T",
        _ => numbers
            .find(|word| word.parse::<f64>().is_ok())
            .unwrap_or(""),
    };
    Some(format!(
        "{}+{}",
        winner.letter(),
        margin.trim_end_matches('.')
    ))
}
