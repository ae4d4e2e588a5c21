//! Positions from games, each with the move played and who came to own each point.

use rand::Rng;
use rand::seq::IteratorRandom;

use crate::analysis::network::{Evaluation, Map, sign};
use crate::board::{Board, Colour, Game, Move, Symmetry};
use crate::player::contest::{has_ended, random_move};
use crate::player::count::Count;
use crate::player::{Question, Record, Settings, Turn, Weights};

/// How much of a label comes from further on than the next position (the λ of TD(λ)).
const PATIENCE: f32 = 0.85;
const SCALE: f32 = i8::MAX as f32;

pub struct Sample {
    pub board: Board,
    pub to_play: Colour,
    /// The moves to learn, with their chances.
    pub moves: Vec<(Move, f32)>,
    /// Each point's worth to the side to play, in reading order.
    owners: Box<[i8]>,
    /// Its lead before komi.
    pub lead: f32,
}

impl Sample {
    pub fn new(
        board: Board,
        to_play: Colour,
        moves: Vec<(Move, f32)>,
        owners: impl Iterator<Item = f32>,
    ) -> Sample {
        let owners: Box<_> = owners.map(|owner| (owner * SCALE).round() as i8).collect();
        let lead = owners.iter().map(|&owner| f32::from(owner) / SCALE).sum();
        Sample {
            board,
            to_play,
            moves,
            owners,
            lead,
        }
    }

    pub fn owners(&self) -> impl Iterator<Item = f32> {
        self.owners.iter().map(|&owner| f32::from(owner) / SCALE)
    }
}

pub fn any_symmetry(random: &mut impl Rng) -> Symmetry {
    Symmetry::all().choose(random).expect("there are eight")
}

/// The samples of a game that was played until no dead stone was left.
///
/// One game's end is a noisy label for its early positions. So a `teacher`, if there is one,
/// blends in its view of the positions between, and stands in for the end where an imposed move
/// or a resignation broke the game off. Without a teacher such a game needs its end.
pub fn samples(record: &Record, teacher: Option<&Weights>, random: &mut impl Rng) -> Vec<Sample> {
    let (game, points) = (&record.game, record.game.board().points());
    let count = Count::played_out(game.board());
    let mut for_black = has_ended(game).then(|| Map::new(points, |point| count.owner(point)));
    let mut samples = Vec::new();
    for (number, (board, &(to_play, played))) in
        game.earlier().iter().zip(game.moves()).enumerate().rev()
    {
        let is_imposed = record.imposed.contains(&number);
        if let Some(label) = for_black.as_ref().filter(|_| !is_imposed) {
            let owners = points.iter().map(|point| sign(to_play) * label.at(point));
            samples.push(Sample::new(*board, to_play, vec![(played, 1.0)], owners));
        }
        if let Some(teacher) = teacher {
            let view = Evaluation::turned(teacher, board, to_play, any_symmetry(random)).owner;
            let later = for_black.filter(|_| !is_imposed);
            for_black = Some(Map::new(points, |point| {
                let seen = sign(to_play) * view.at(point);
                later
                    .as_ref()
                    .map_or(seen, |later| seen + PATIENCE * (later.at(point) - seen))
            }));
        }
    }
    samples
}

/// Imposes odd moves on a training game, since a search meets far more of those than good play
/// does: up to `opening` random moves, then now and then any move that a search would try.
pub fn explorer(
    settings: &Settings,
    rate: f64,
    mut random: impl Rng,
) -> impl FnMut(&Game, Colour) -> Option<Move> {
    let opening = random.random_range(1..=6);
    let line = if random.random_bool(0.6) { 3 } else { 2 };
    move |game, colour| {
        if game.moves().len() < opening {
            return random_move(game, colour, line, &mut random);
        }
        let was_passed = game.moves().last().is_some_and(|last| last.1 == Move::Pass);
        if was_passed || !random.random_bool(rate) {
            return None;
        }
        if random.random_bool(0.15) {
            return random_move(game, colour, 1, &mut random);
        }
        let question = Question::new(game, colour, 0.0).cleaning_up(true);
        Turn::new(settings, question)
            .first_moves()
            .choose(&mut random)
    }
}
