//! What `match` says about a series of games.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::board::Colour;
use crate::format::terminal::safe;
use crate::player::contest::{self, Finished, GameResult};

/// The result for the first player. A draw counts as half a win.
#[derive(Default, serde::Serialize)]
pub struct Summary {
    pub games: u32,
    wins: u32,
    losses: u32,
    draws: u32,
    /// In per cent, as is the 95 % interval.
    win_rate: f64,
    interval: [f64; 2],
    endings: BTreeMap<&'static str, u32>,
    /// The first player's and the second's.
    seconds_a_move: [f64; 2],
    #[serde(skip)]
    clocks: [(Duration, usize); 2],
}

impl Summary {
    pub fn add(&mut self, game: &Finished, first: Colour) {
        self.games += 1;
        match game.ending.winner() {
            None => self.draws += 1,
            Some(winner) if winner == first => self.wins += 1,
            Some(_) => self.losses += 1,
        }
        // A program may rely on each key, however the games went.
        for name in GameResult::NAMES {
            self.endings.entry(name).or_default();
        }
        *self.endings.entry(game.ending.name()).or_default() += 1;
        for ((time, moves), colour) in self.clocks.iter_mut().zip([first, !first]) {
            *time += game.times[colour as usize].iter().sum::<Duration>();
            *moves += game.times[colour as usize].len();
        }
        self.seconds_a_move = self
            .clocks
            .map(|(time, moves)| time.as_secs_f64() / moves.max(1) as f64);
        let (points, games) = (
            f64::from(self.wins) + f64::from(self.draws) / 2.0,
            self.games.into(),
        );
        let (low, high) = contest::confidence_interval(points, games);
        (self.win_rate, self.interval) = (100.0 * points / games, [100.0 * low, 100.0 * high]);
    }

    pub fn text(&self, names: [&str; 2]) -> String {
        let (endings, [low, high]) = (self.endings.iter().filter(|it| *it.1 > 0), self.interval);
        let endings = Vec::from_iter(endings.map(|it| format!("{} {}", it.0, it.1))).join(", ");
        let player = |it: usize| {
            format!(
                "{} ({:.3} s a move)",
                safe(names[it]),
                self.seconds_a_move[it]
            )
        };
        let (first, second, rate) = (player(0), player(1), self.win_rate);
        format!(
            "First:  {first}\nSecond: {second}\nThe first won {}, lost {} and drew {}: \
             {rate:.1} % (95 % interval {low:.1} to {high:.1} %)\nEndings: {endings}",
            self.wins, self.losses, self.draws
        )
    }
}
