//! Positions with a stronger engine's view of them: how they are found, and their file.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::games::{Sample, any_symmetry};
use crate::analysis::network::{Evaluation, sign};
use crate::board::{Board, Colour, Move, Size};
use crate::gtp::{Client, Opinion};
use crate::player::{Weights, modules};

const VERSION: u8 = 2;
/// A walk from a game's position is short, since later positions are ever less like a game's.
pub const LABELS_FROM_A_GAME: usize = 6;
/// Less likely moves than this are left out of a label.
const LEAST_CHANCE: f32 = 0.002;
/// At most how often the pupil goes on after the teacher's move, and how often it then passes. A pass
/// shows what a threat would have done.
const PUPIL_PLAYS: f64 = 0.9;
const PUPIL_PASSES: f64 = 0.04;
/// The pupil makes at most one move in a row for so many points of the board.
const POINTS_TO_A_MOVE: usize = 50;
/// With a lead of this share of the board, a walk ends with this chance at each step.
const ROUT: (f32, f64) = (0.35, 0.12);
/// The most random moves that open a game.
const RANDOM_OPENING: usize = 4;

/// One line of a file. The side to play is `X`, and `*` is a ko that it may not retake.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Label {
    version: u8,
    rows: Vec<String>,
    /// Each point's worth to the side to play, in hundredths and in reading order.
    owners: Vec<i8>,
    /// Its lead before komi.
    lead: f32,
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
            lead: opinion.lead,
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
        let mut sample = Sample::new(board, Colour::Black, moves, owners);
        sample.lead = self.lead;
        board.breathless_stone().is_none().then_some(sample)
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
    let pupil_plays = random.random_range(0.0..PUPIL_PLAYS);
    for _ in 0..random.random_range(0..=RANDOM_OPENING) * usize::from(board.occupied().is_empty()) {
        let line = if random.random_bool(0.85) { 3 } else { 1 };
        let inner = (board.empty().iter()).filter(|&point| board.size().line(point) >= line);
        if (inner.choose(random))
            .is_some_and(|point| board.play(to_play, Move::Play(point)).is_ok())
        {
            to_play = !to_play;
        }
    }
    let mut for_black = sign(to_play) * Evaluation::new(pupil, &board, to_play).lead();
    while labels.len() < most.min(area) {
        let opinion = teacher.opinion(&board, to_play, sign(to_play) * for_black)?;
        for_black = sign(to_play) * opinion.lead;
        let is_over = opinion.lead.abs() > ROUT.0 * area as f32 && random.random_bool(ROUT.1);
        labels.push(Label::new(&board, to_play, &opinion));
        let taught = opinion.moves.choose_weighted(random, |it| it.1);
        let taught = taught.map_or(Move::Pass, |it| it.0);
        if is_over || taught == Move::Pass || board.play(to_play, taught).is_err() {
            break;
        }
        to_play = !to_play;
        let run = random.random_range(1..=area.div_ceil(POINTS_TO_A_MOVE));
        for _ in 0..run * usize::from(random.random_bool(pupil_plays)) {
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
    let evaluation = Evaluation::turned(weights, board, to_play, any_symmetry(random));
    let scores = modules::propose(&evaluation).scores(&evaluation, weights);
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
            lead: -5.0,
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
        assert_eq!(sample.lead, -5.0);
        label.owners.pop();
        assert!(label.sample().is_none());
    }
}
