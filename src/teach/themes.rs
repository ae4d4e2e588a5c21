//! The techniques that a solution shows, each by an exact test of its line.

use super::eyes::Room;
use super::fight::Fight;
use crate::board::{Bitboard, Colour, Move, Point};
use crate::problem::{Outcome, Reason, ReasonKind, Theme};
use crate::solve::Judge;

impl Judge<'_> {
    /// The themes of the problem's solution, in the order of [`Theme::ALL`]. They are read off the line
    /// of [`why`](Judge::why), and cost no more. There is none without a proof.
    pub fn themes(&mut self) -> Vec<Theme> {
        let why = self.why(&[]);
        self.themes_after(&[], why.as_ref())
    }

    /// Those of the side to move after `line`, given the reason there.
    pub(super) fn themes_after(&mut self, line: &[Move], why: Option<&Reason>) -> Vec<Theme> {
        let (status, player) = (self.status(line), self.mover(line));
        let mut themes = match status.proven_outcome() {
            Some(Outcome::Ko) => vec![Theme::Ko],
            Some(Outcome::Seki) => vec![Theme::Seki],
            Some(_) => Vec::new(),
            None => return Vec::new(),
        };
        let fails = status.outcome() == Outcome::best_for(!self.attacker_moves(line));
        if let Some(first) = status.best_move().filter(|_| !fails)
            && let Some(start) = self.fight_after(line)
        {
            let moves = why.map_or(vec![first], |it| it.line.clone());
            let fights = (0..=moves.len()).map_while(|count| start.after(player, &moves[..count]));
            let mut fights = Vec::from_iter(fights);
            // A ladder is plain before its first step, which may be the fill of a squeeze.
            let ladder = why.filter(|it| it.kind == ReasonKind::Ladder);
            let ran = |(end, why): (&Fight, &Reason)| {
                let liberty = end.last_liberty(why.points.iter().copied().collect())?;
                end.play(!player, Move::Play(liberty))
            };
            fights.extend(fights.last().zip(ladder).and_then(ran));
            themes.extend(of_line(&fights, player));
            if !self.goal().is_life_and_death() {
                themes.retain(|&it| it != Theme::Placement);
            }
            themes.extend(why.and_then(|it| of_reason(it.kind)));
        }
        themes.sort();
        themes.dedup();
        themes
    }
}

fn of_reason(kind: ReasonKind) -> Option<Theme> {
    Some(match kind {
        ReasonKind::DeadShape => Theme::Nakade,
        ReasonKind::ShortageOfLiberties => Theme::ShortageOfLiberties,
        ReasonKind::Snapback => Theme::Snapback,
        ReasonKind::UnderTheStones => Theme::UnderTheStones,
        ReasonKind::Ladder => Theme::Ladder,
        ReasonKind::Net => Theme::Net,
        _ => return None,
    })
}

/// `fights` are the positions of a line that `player` begins.
fn of_line(fights: &[Fight], player: Colour) -> Vec<Theme> {
    let mut themes = Vec::new();
    for at in (1..fights.len()).step_by(2) {
        let (before, after, later) = (&fights[at - 1], &fights[at], &fights[at + 1..]);
        let Some(stone) = after.last.filter(|_| after.taken.is_empty()) else {
            continue;
        };
        let string = after.board.string(stone);
        let is_offered = after.liberties(string) == 1;
        let lost = later.iter().step_by(2).find(|it| it.taken.contains(stone));
        let is_key = at == 1 && !is_offered;
        let tests = [
            (Theme::Hane, is_key && is_hane(before, player, stone)),
            (
                Theme::Placement,
                is_key && is_placement(before, player, stone),
            ),
            (Theme::Descent, is_key && is_descent(before, player, stone)),
            (Theme::ThrowIn, is_offered && string.len() == 1),
            (
                Theme::Sacrifice,
                string.has_several() && (is_offered || lost.is_some()),
            ),
            (Theme::Squeeze, is_squeeze(later, player, stone)),
        ];
        themes.extend(tests.into_iter().filter(|it| it.1).map(|it| it.0));
    }
    themes
}

fn is_hane(before: &Fight, player: Colour, stone: Point) -> bool {
    let (board, around) = (&before.board, Bitboard::around(stone));
    let bends = |own: Point| {
        let between = Bitboard::around(own) & around;
        between.intersects(board.stones(!player)) && between.intersects(board.empty())
    };
    let partners = Bitboard::single(stone).diagonal() & board.stones(player);
    let mut touched = before
        .neighbours(!player, Bitboard::single(stone))
        .into_iter();
    // A wedge and an atari have names of their own.
    !around.intersects(board.stones(player))
        && (around & board.stones(!player)).len() == 1
        && touched.all(|it| before.liberties(it) > 2)
        && partners.iter().any(bends)
        && (player != before.attacker || partners.intersects(before.wall()))
}

fn is_placement(before: &Fight, player: Colour, stone: Point) -> bool {
    let point = Bitboard::single(stone);
    player == before.attacker
        && !point.adjacent().intersects(before.attackers())
        && !point.diagonal().intersects(before.wall())
        && (Room::of(before).inner - before.open()).contains(stone)
}

fn is_descent(before: &Fight, player: Colour, stone: Point) -> bool {
    let (size, own) = (
        before.board.size(),
        Bitboard::around(stone) & before.board.stones(player),
    );
    let touched = before.neighbours(!player, Bitboard::single(stone));
    let mut opposing = (Bitboard::around(stone) & before.board.stones(!player)).iter();
    // An atari, and a push against a stone on the edge, have names of their own.
    own.len() == 1
        && touched.into_iter().all(|it| before.liberties(it) > 2)
        && opposing.all(|it| size.line(it) >= size.line(stone))
        && size.line(stone) <= 2
        && own.iter().all(|above| size.line(above) > size.line(stone))
}

/// Whether the opponent takes `stone`, is put in atari, and fills its place or cannot.
pub(super) fn is_squeeze(later: &[Fight], player: Colour, stone: Point) -> bool {
    let Some(at) = later.iter().position(|it| it.taken.contains(stone)) else {
        return false;
    };
    let [capture, atari, rest @ ..] = &later[at..] else {
        return false;
    };
    let is_pressed = |it: &Bitboard| it.has_several() && atari.last_liberty(*it) == Some(stone);
    let strings = atari.neighbours(!player, Bitboard::single(stone));
    capture.taken.len() == 1
        && strings.iter().any(is_pressed)
        && rest.first().is_some_and(|it| it.last == Some(stone))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Budget;
    use crate::testing::{at, corner, solver};

    /// Those of a line that Black begins against the white stone at C18.
    fn themes(rows: &str, line: &str) -> Vec<Theme> {
        let problem = corner(rows, Colour::Black).with_target(at("C18").point());
        let (mut solver, line) = (solver(), Vec::from_iter(line.split(' ').map(at)));
        let mut judge = solver.judge(&problem.unwrap(), Budget::nodes(1)).unwrap();
        let fights = (0..=line.len()).map(|count| judge.fight_after(&line[..count]).unwrap());
        of_line(&Vec::from_iter(fights), Colour::Black)
    }

    #[test]
    fn a_squeeze_needs_the_opponent_to_fill() {
        let rows = ". . . . O . . .\n. X O O X . . .\n. X X X X . . .";
        assert_eq!(themes(rows, "D19 C19 B19"), [Theme::ThrowIn]);
        let rows = ". . . . O . . .\n. X O O X X . .\n. X X X X . . .";
        assert_eq!(
            themes(rows, "D19 C19 B19 D19"),
            [Theme::ThrowIn, Theme::Squeeze]
        );
    }

    #[test]
    fn a_first_move_is_named_by_the_stones_round_it() {
        let rows = ". . . . . . . .\nO O O O O X . .\nX X X X X X . .";
        assert_eq!(themes(rows, "E19"), [Theme::Hane]);
        assert_eq!(themes(rows, "F19"), [Theme::Descent]);
        assert_eq!(themes(rows, "B19"), [Theme::Placement]);
        assert_eq!(themes(rows, "G19"), []);
        let rows = ". . . . . O . .\nO O O . . . . .\nX X X X X X X .";
        assert_eq!(themes(rows, "E18"), [Theme::Descent]);
        assert_eq!(themes(rows, "F18"), []);
        let rows = ". . . . . . . .\n. X O . . . . .\n. X X X . . . .";
        assert_eq!(themes(rows, "D18"), []);
    }
}
