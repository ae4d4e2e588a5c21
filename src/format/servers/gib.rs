//! GIB: a header of `\[KEY=value\]` between `\HS` and `\HE`, and moves between `\GS` and `\GE`.

use super::transcript::{Transcript, whole_number};
use crate::board::Colour::{self, Black, White};
use crate::board::{Point, Size};
use crate::format::error::Place;
use crate::format::source::Source;

pub fn starts_here(source: &mut Source) -> bool {
    source.peek(0) == Some(b'\\')
        && (source.line_at(0)).is_some_and(|(line, _)| matches!(line.trim(), "\\HS" | "\\GS"))
}

pub(super) fn read(source: &mut Source, game: &mut Transcript) {
    let mut has_moves = false;
    while let Some((line, at)) = source.take_line() {
        let words: Vec<_> = line.split_whitespace().take(6).collect();
        match words[..] {
            ["\\GS"] => has_moves = true,
            ["\\GE"] => return,
            ["INI", _, _, handicap, ..] => game.set_handicap(at, handicap),
            ["STO", ..] => game.add_move(at, &line, stone(&words, game.size)),
            ["SKI", ..] => {
                let first = if game.handicap > 1 { White } else { Black };
                let colour = game.moves.last().map_or(first, |&(last, ..)| !last);
                game.add_move(at, &line, Some((colour, None)));
            }
            _ => {
                let entry = line
                    .strip_prefix("\\[")
                    .and_then(|rest| rest.split_once('='));
                if let Some((key, value)) = entry {
                    add_entry(game, at, key, value.trim_end_matches("\\]"));
                }
            }
        }
        source.skip_blanks();
        if has_moves && starts_here(source) {
            break;
        }
    }
    source.repair("the record has no \\GE, so it may be cut off");
}

/// `STO 0 NUMBER COLOUR X Y`, from the top left corner.
fn stone(words: &[&str], size: Size) -> Option<(Colour, Option<Point>)> {
    let (colour, x, y) = match words[..] {
        [_, _, _, "1", x, y] => (Black, x, y),
        [_, _, _, "2", x, y] => (White, x, y),
        _ => return None,
    };
    let point = size.point(whole_number(x)?, whole_number(y)?)?;
    Some((colour, Some(point)))
}

fn add_entry(game: &mut Transcript, at: Place, key: &str, value: &str) {
    let field = |name| (value.split(',')).find_map(|field| field.trim().strip_prefix(name));
    // Scores are in tenths of a point.
    let points = |name| Some(field(name)?.parse::<i32>().ok()? as f64 / 10.0);
    let mut add_terms = |komi, result, margin| {
        if let Some(komi) = points(komi) {
            game.note("KM", &komi.to_string());
        }
        let margin = points(margin).map_or(String::new(), |margin| margin.to_string());
        let result = match field(result) {
            Some("0") => format!("B+{margin}"),
            Some("1") => format!("W+{margin}"),
            Some("3") => "B+R".into(),
            Some("4") => "W+R".into(),
            Some("7") => "B+T".into(),
            Some("8") => "W+T".into(),
            _ => return,
        };
        game.note("RE", &result);
    };
    match key {
        "GAMEINFOMAIN" => {
            add_terms("GONGJE:", "GRLT:", "ZIPSU:");
            if let Some(side) = field("LINE:") {
                game.set_size(at, side);
            }
        }
        "GAMETAG" => {
            add_terms("G", "W", "Z");
            game.note_date(field("C").unwrap_or_default());
        }
        "GAMEDATE" => game.note_date(value),
        "GAMEPLACE" => game.note("PC", value),
        "GAMENAME" => game.note("EV", value),
        "GAMEBLACKNAME" | "GAMEWHITENAME" => {
            let colour = if key == "GAMEBLACKNAME" { Black } else { White };
            let ranked = value
                .strip_suffix(')')
                .and_then(|rest| rest.rsplit_once('('));
            let (name, rank) = ranked.unwrap_or((value, ""));
            game.note_player(colour, name, rank);
        }
        _ => {}
    }
}
