//! Positions with a stronger engine's view of them: how they are found, and their file.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::games::{Sample, any_symmetry};
use crate::board::{Board, Colour, Move, Size};
use crate::gtp::{Client, Opinion};
use crate::judge::Outlook;
use crate::player::{Weights, modules};

const VERSION: u8 = 1;
/// A walk from a game's position is short, since later positions are ever less like a game's.
pub const LABELS_FROM_A_GAME: usize = 6;
/// Less likely moves than this are left out of a label.
const LEAST_CHANCE: f32 = 0.002;
/// How often the pupil goes on after the teacher's move, and how often it then passes. A pass
/// shows what a threat would have done.
const PUPIL_PLAYS: f64 = 0.7;
const PUPIL_PASSES: f64 = 0.06;
/// The pupil makes at most one move in a row for so many points of the board.
const POINTS_TO_A_MOVE: usize = 30;

/// One line of a file. The side to play is `X`, and `*` is a ko that it may not retake.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Label {
    version: u8,
    rows: Vec<String>,
    /// Each point's worth to the side to play, in hundredths and in reading order.
    owners: Vec<i8>,
    moves: Vec<(String, f32)>,
}

impl Label {
    fn new(board: &Board, to_play: Colour, opinion: &Opinion) -> Label {
        let letter = |point| match board.at(point) {
            Some(colour) if colour == to_play => 'X',
            Some(_) => 'O',
            None if board.barred(to_play) == Some(point) => '*',
            None => '.',
        };
        let letters = Vec::from_iter(board.points().iter().map(letter));
        let likely = opinion.moves.iter().filter(|it| it.1 >= LEAST_CHANCE);
        Label {
            version: VERSION,
            rows: (letters.chunks(board.size().width()).map(String::from_iter)).collect(),
            owners: (opinion.owners.iter().map(|it| (100.0 * it).round() as i8)).collect(),
            moves: (likely.map(|it| (board.size().move_name(it.0), it.1))).collect(),
        }
    }

    /// `None` if the label is damaged, or of another version.
    pub fn sample(&self) -> Option<Sample> {
        let size = Size::new(self.rows.first()?.len(), self.rows.len())?;
        let (mut board, mut ko) = (Board::new(size), None);
        let is_whole = self.rows.iter().all(|row| row.len() == size.width())
            && self.owners.len() == board.points().len();
        if self.version != VERSION || !is_whole {
            return None;
        }
        for (point, letter) in board.points().iter().zip(self.rows.concat().bytes()) {
            match letter {
                b'X' => board.set(point, Some(Colour::Black)),
                b'O' => board.set(point, Some(Colour::White)),
                b'*' => ko = Some(point),
                b'.' => {}
                _ => return None,
            }
        }
        if let Some(ko) = ko {
            let (before, taker) = board.before_ko(ko, Colour::Black)?;
            board = before.after(Colour::White, &[Move::Play(taker)]).ok()?;
        }
        let parse = |(name, chance): &(String, f32)| Some((size.parse_move(name).ok()?, *chance));
        let moves = self.moves.iter().map(parse).collect::<Option<_>>()?;
        let owners = self.owners.iter().map(|&it| f32::from(it) / 100.0);
        (board.breathless_stone().is_none())
            .then(|| Sample::new(board, Colour::Black, moves, owners))
    }
}

/// Labels up to `most` positions of one game, which the teacher and the pupil's weights go on
/// with by turns. The pupil's mistakes leave the weak groups that a strong player never has.
pub fn walk(
    (mut board, mut to_play): (Board, Colour),
    most: usize,
    (teacher, pupil): (&mut Client, &Weights),
    random: &mut impl Rng,
) -> Result<Vec<Label>, String> {
    let (mut labels, area) = (Vec::new(), board.points().len());
    while labels.len() < most.min(area) {
        let opinion = teacher.opinion(&board, to_play)?;
        labels.push(Label::new(&board, to_play, &opinion));
        let taught = opinion.moves.choose_weighted(random, |it| it.1);
        let taught = taught.map_or(Move::Pass, |it| it.0);
        if taught == Move::Pass || board.play(to_play, taught).is_err() {
            break;
        }
        to_play = !to_play;
        let run = random.random_range(1..=area.div_ceil(POINTS_TO_A_MOVE));
        for _ in 0..run * usize::from(random.random_bool(PUPIL_PLAYS)) {
            let played = draw(pupil, &board, to_play, random);
            board.play(to_play, played).map_err(|it| it.to_string())?;
            to_play = !to_play;
        }
    }
    Ok(labels)
}

/// A move drawn by the odds that the weights give it.
fn draw(weights: &Weights, board: &Board, to_play: Colour, random: &mut impl Rng) -> Move {
    if random.random_bool(PUPIL_PASSES) {
        return Move::Pass;
    }
    let outlook = Outlook::turned(weights, board, to_play, any_symmetry(random));
    let scores = modules::propose(&outlook).scores(&outlook, weights);
    let top = scores.iter().map(|it| it.1).fold(f32::MIN, f32::max);
    let drawn = scores.choose_weighted(random, |it| (it.1 - top).exp());
    drawn.map_or(Move::Pass, |it| it.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_shows_the_side_to_play_as_black_with_its_ko() {
        let before = Board::from_rows(
            ". X O .
             X O . O
             . X O .",
        );
        let at = |name| before.size().parse_move(name).unwrap();
        let board = before.after(Colour::Black, &[at("C2")]).unwrap();
        let opinion = Opinion {
            moves: vec![(at("D1"), 0.75), (Move::Pass, 0.001)],
            owners: vec![-0.5; 12],
        };
        let mut label = Label::new(&board, Colour::White, &opinion);
        let sample = label.sample().unwrap();
        assert_eq!(
            sample.board.stones(Colour::Black),
            board.stones(Colour::White)
        );
        assert_eq!(sample.board.barred(Colour::Black), at("B2").point());
        assert_eq!(sample.moves, [(at("D1"), 0.75)]);
        assert!(sample.owners().all(|it| (it + 0.5).abs() < 0.01));
        label.owners.pop();
        assert!(label.sample().is_none());
    }
}
