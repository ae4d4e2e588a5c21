//! UGF: a section `[Header]` of `Key=value`, and a section `[Data]` with a line for each move.

use super::transcript::Transcript;
use crate::board::Colour::{self, Black, White};
use crate::board::{Point, Rules, Size};
use crate::format::error::Place;
use crate::format::source::Source;

pub fn starts_here(source: &mut Source) -> bool {
    source.peek(0) == Some(b'[')
        && (source.line_at(0)).is_some_and(|(line, _)| line.trim().eq_ignore_ascii_case("[header]"))
}

pub(super) fn read(source: &mut Source, game: &mut Transcript) {
    let (mut section, mut counts_from_top) = (String::new(), false);
    while let Some((line, at)) = source.take_line() {
        if line.starts_with('[') && line.ends_with(']') {
            section = line.to_ascii_lowercase();
        } else if section == "[header]"
            && let Some((key, value)) = line.split_once('=')
        {
            let key = key.trim().to_ascii_lowercase();
            if key == "coordinatetype" {
                counts_from_top = !["", "IGS"].contains(&&*value.trim().to_ascii_uppercase());
            }
            add_entry(game, at, &key, value);
        } else if section == "[data]" {
            add_data(game, at, &line, counts_from_top);
        }
        source.skip_blanks();
        if starts_here(source) {
            break;
        }
    }
}

fn add_entry(game: &mut Transcript, at: Place, key: &str, value: &str) {
    let mut fields = value.split(',').map(str::trim);
    let [first, second] = [(); 2].map(|()| fields.next().unwrap_or_default());
    match key {
        "size" if !first.is_empty() => game.set_size(at, first),
        "hdcp" if !first.is_empty() => {
            game.set_handicap(at, first);
            game.note("KM", second);
        }
        "playerb" => game.note_player(Black, first, second),
        "playerw" => game.note_player(White, first, second),
        "title" => game.note("EV", value.trim_matches(',')),
        "rule" => game.note("RU", Rules::named(first).map_or(first, |it| it.sgf_name())),
        "place" => game.note("PC", value),
        "copyright" => game.note("CP", value),
        "date" => game.note_date(first),
        "winner" if matches!(first, "B" | "W") => {
            let margin = match second {
                "C" => "R",
                margin if margin == "T" || margin.parse::<f64>().is_ok() => margin,
                _ => "",
            };
            game.note("RE", &format!("{first}+{margin}"));
        }
        _ => {}
    }
}

/// `POINT,COLOUR,NUMBER,SECONDS`, in which the number 0 sets a stone up.
fn add_data(game: &mut Transcript, at: Place, line: &str, counts_from_top: bool) {
    let capitals = line.to_ascii_uppercase();
    let fields: Vec<_> = capitals.split(',').map(str::trim).take(3).collect();
    let is_prose = fields.len() == 1 && line.len() > 2 || line.starts_with('#');
    if line.is_empty() || is_prose || fields.get(1) == Some(&"MK") {
        return;
    }
    match (played(&fields, game.size, counts_from_top), fields.get(2)) {
        (Some((colour, Some(point))), Some(&"0")) if game.moves.is_empty() => {
            if !game.stones.contains(&(colour, point)) {
                game.stones.push((colour, point));
            }
        }
        (played, _) => game.add_move(at, line, played),
    }
}

fn played(fields: &[&str], size: Size, counts_from_top: bool) -> Option<(Colour, Option<Point>)> {
    let colour = Colour::named(fields.get(1)?.get(..1)?)?;
    let [x, y] = match *fields[0].as_bytes() {
        [b'Y', _] => return Some((colour, None)),
        [x, y] => [x, y].map(|letter| usize::from(letter.wrapping_sub(b'A'))),
        _ => return None,
    };
    let from_bottom = (size.height() - 1).checked_sub(y)?;
    let point = size.point(x, if counts_from_top { y } else { from_bottom })?;
    Some((colour, Some(point)))
}
