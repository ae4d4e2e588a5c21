//! Drawing for a terminal. The text holds colour codes: write it through `anstream`,
//! which drops them for a pipe and under `NO_COLOR`.

use std::borrow::Cow;
use std::fmt::{self, Display};

use anstyle::{Ansi256Color, AnsiColor, Style};

use super::figure::{Diagram, Marks, Tone, star_points};
use crate::board::{Colour, Point, Size};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

const WOOD: Ansi256Color = Ansi256Color(179);
const GRID: Ansi256Color = Ansi256Color(94);
const BLACK: Ansi256Color = Ansi256Color(16);
const WHITE: Ansi256Color = Ansi256Color(231);

/// `text` in a style.
pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Whether a character could move the cursor, or reorder the text around it.
pub fn is_steering(c: char) -> bool {
    let is_bidirectional = matches!(
        c,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2066}'..='\u{2069}'
    );
    c.is_control()
        || is_bidirectional
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{fffe}' | '\u{ffff}')
}

/// A text in which each character that `is_unsafe` is spelt out.
pub fn escaped(text: &str, is_unsafe: fn(char) -> bool, spell: fn(char) -> String) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let spelt = |c| if is_unsafe(c) { spell(c) } else { c.into() };
    String::from_iter(text.chars().map(spelt)).into()
}

/// A user's text on one line, with control characters spelt out.
pub fn safe(text: &str) -> Cow<'_, str> {
    escaped(text, is_steering, |c| c.escape_default().collect())
}

/// The letter of a target stone, as in the diagrams of Sensei's Library.
pub fn target_letter(colour: Colour) -> &'static str {
    ["#", "@"][colour as usize]
}

fn letter(stone: Option<Colour>, marks: &Marks, is_star: bool) -> &str {
    match stone {
        _ if !marks.label.is_empty() => &marks.label,
        Some(colour) if marks.target => target_letter(colour),
        Some(Colour::Black) => "X",
        Some(Colour::White) => "O",
        None if is_star => "+",
        None => ".",
    }
}

fn style(stone: Option<Colour>, marks: &Marks) -> Style {
    let ground = marks.tone.map(|tone| match tone {
        Tone::Good => Ansi256Color(71),
        Tone::Fair => Ansi256Color(74),
        Tone::Warning => Ansi256Color(208),
        Tone::Bad => Ansi256Color(196),
        Tone::Lost => Ansi256Color(133),
    });
    let is_labelled = !marks.label.is_empty();
    match stone {
        Some(Colour::Black) if is_labelled && ground.is_none() => WHITE.on(BLACK).bold(),
        Some(Colour::White) if is_labelled && ground.is_none() => BLACK.on(WHITE).bold(),
        Some(Colour::Black) => BLACK.on(ground.unwrap_or(WOOD)).bold(),
        Some(Colour::White) => WHITE.on(ground.unwrap_or(WOOD)).bold(),
        None if is_labelled => BLACK.on(ground.unwrap_or(WOOD)),
        None => GRID.on(ground.unwrap_or(WOOD)),
    }
}

/// Draws the diagram with coordinates. Each line ends in a newline.
impl Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label_width = |point| self.marks(point).label.chars().count();
        let width = self.points().iter().map(label_width).fold(1, usize::max);
        let letters: String = self
            .columns()
            .map(|x| format!(" {:>width$}", Size::column_letter(x)))
            .collect();
        writeln!(f, "   {DIM}{letters}{DIM:#}")?;
        let (stars, wood) = (star_points(self.size()), BLACK.on(WOOD));
        for y in self.rows() {
            write!(f, "{DIM}{:>3}{DIM:#}", self.size().height() - y)?;
            let mut after_last = false;
            for point in self.columns().map(|x| Point::new(x, y)) {
                let (stone, marks) = (self.stone(point), self.marks(point));
                let gap = match (marks.last, after_last) {
                    (true, _) => '(',
                    (_, true) => ')',
                    _ => ' ',
                };
                let letter = letter(stone, marks, stars.contains(point));
                let padding = width - letter.chars().count();
                let style = style(stone, marks);
                write!(f, "{wood}{gap}{:padding$}{style}{letter}{style:#}", "")?;
                after_last = marks.last;
            }
            // Erasing one cell paints the right margin and leaves no trailing blank in a pipe.
            let margin = if after_last { ")" } else { "\x1b[X" };
            writeln!(f, "{wood}{margin}{wood:#}")?;
        }
        self.footnote()
            .map_or(Ok(()), |footnote| writeln!(f, "    {footnote}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Move};

    fn plain(diagram: &Diagram) -> String {
        anstream::adapter::strip_str(&diagram.to_string()).to_string()
    }

    #[test]
    fn a_line_is_numbered_and_cropped_as_in_a_book() {
        let mut board = Board::new(Size::FULL);
        board.set(Point::new(0, 1), Some(Colour::White));
        board.set(Point::new(2, 1), Some(Colour::Black));
        let at = |x, y| Move::Play(Point::new(x, y));
        let line = [
            (Colour::Black, at(1, 0)),
            (Colour::White, Move::Pass),
            (Colour::Black, at(1, 0)),
            (Colour::White, at(0, 1)),
        ];
        let diagram = Diagram::of_line(&board, board.stones(Colour::White), &line);
        let expected = "    A B C D\n 19 . 1 . .\n 18 @ . X .\n 17 . . . .\n    \
                        2 passes, 3 at 1, 4 at A18\n";
        assert_eq!(plain(&diagram), expected);
    }

    #[test]
    fn the_last_move_is_in_brackets() {
        let mut diagram = Diagram::new(&Board::from_rows(". X\nO ."));
        diagram.mark(Point::new(1, 0)).last = true;
        assert_eq!(plain(&diagram), "    A B\n  2 .(X)\n  1 O .\n");
    }

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(safe("a\x1b[2J\n\u{9b}死"), r"a\u{1b}[2J\n\u{9b}死");
    }
}
