//! Levels of play. The weaker ones err as people do: they read less far, follow the opponent round
//! the board, and pick a move that merely looks plausible.

use rand::Rng;

use super::Settings;
use crate::board::{Game, Move};

/// How a player's attention fails before it reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lapses {
    /// How many of the best-looking moves may catch its eye.
    noticed: usize,
    /// At 1 it picks by the network's odds; above that, it tells good and bad less well apart.
    temperature: f32,
    /// The log odds that a move gains for being next to the last one.
    locality: f32,
}

/// Beyond this distance the last move draws no attention.
const LOCALITY_REACH: f32 = 5.0;

impl Lapses {
    pub fn distort(self, scores: &mut Vec<(Move, f32)>, game: &Game, random: &mut impl Rng) {
        scores.sort_by(|a, b| b.1.total_cmp(&a.1));
        // Anybody can see that a game is over, and nobody passes at random.
        if scores.first().is_none_or(|it| it.0 == Move::Pass) {
            return;
        }
        scores.retain(|it| it.0 != Move::Pass);
        let last = game.moves().last().and_then(|it| it.1.point());
        for (played, score) in scores.iter_mut() {
            if let Some((a, b)) = last.zip(played.point()) {
                let distance = (a.x().abs_diff(b.x()) + a.y().abs_diff(b.y())) as f32;
                *score += self.locality * (1.0 - distance / LOCALITY_REACH).max(0.0);
            }
        }
        scores.sort_by(|a, b| b.1.total_cmp(&a.1));
        for (_, score) in scores.iter_mut().take(self.noticed) {
            // With Gumbel's noise the best is a draw by the odds. The offset keeps it above the rest.
            let noise = -(-random.random_range(f32::EPSILON..1.0).ln()).ln();
            *score += self.temperature * (noise + 3.0);
        }
    }
}

/// From 1, a beginner, to [`Level::TOP`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

/// The width, the depth and the lapses of each level below the top.
const LOWER_LEVELS: [(usize, u8, Lapses); 7] = {
    const fn lapses(noticed: usize, temperature: f32, locality: f32) -> Lapses {
        Lapses {
            noticed,
            temperature,
            locality,
        }
    }
    [
        (1, 1, lapses(24, 4.0, 6.0)),
        (1, 1, lapses(16, 2.4, 4.5)),
        (1, 1, lapses(12, 1.6, 3.0)),
        (1, 1, lapses(8, 1.1, 2.0)),
        (1, 1, lapses(6, 0.6, 1.0)),
        (3, 1, lapses(4, 0.4, 0.5)),
        (4, 3, lapses(3, 0.2, 0.0)),
    ]
};

impl Level {
    pub const TOP: Level = Level(LOWER_LEVELS.len() as u8 + 1);

    pub fn new(number: u8) -> Option<Level> {
        (1..=Level::TOP.0)
            .contains(&number)
            .then_some(Level(number))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// `settings` with this level's search. Only the top level has the proofs and the book.
    pub fn applied_to(self, settings: Settings) -> Settings {
        let Some(&(width, depth, lapses)) = LOWER_LEVELS.get(usize::from(self.0 - 1)) else {
            return settings;
        };
        Settings {
            width,
            depth,
            lapses: Some(lapses),
            proofs: false,
            book: None,
            ..settings
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;
    use crate::board::{Board, Colour, Size};

    #[test]
    fn a_lower_level_follows_the_last_move_more_often_and_never_passes_for_it() {
        let mut game = Game::new(Board::new(Size::FULL));
        let at = |name| Size::FULL.parse_move(name).unwrap();
        game.play(Colour::Black, at("D4")).unwrap();
        let random = &mut StdRng::seed_from_u64(0);
        let [beginner, strong] = [LOWER_LEVELS[0].2, LOWER_LEVELS[4].2].map(|lapses| {
            let is_local = |_: &u8| {
                let mut scores = vec![(at("Q16"), 0.0), (Move::Pass, -0.1), (at("D5"), -2.0)];
                lapses.distort(&mut scores, &game, random);
                assert_eq!(scores.len(), 2);
                scores.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0 == at("D5")
            };
            (0..200).filter(is_local).count()
        });
        assert!(
            beginner > 110 && (5..50).contains(&strong),
            "{beginner}, {strong}"
        );
    }
}
