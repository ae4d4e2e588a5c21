//! How hard a problem is for a person. It uses the proof and the move priors, and searches nothing.

use std::sync::LazyLock;

use super::Judge;
use super::context::SearchContext;
use super::region_proof::RegionProof;
use crate::board::{Bitboard, Board, Colour, Move};
use crate::net::facts::{Facts, Net, Stated};
use crate::net::logistic;
use crate::problem::{Outcome, Rank, Solution};
use crate::prove::KoCondition;

/// Fitted by `tsumego train difficulty`.
static NET: LazyLock<Net> =
    LazyLock::new(|| Net::from_bytes(include_bytes!("../net/weights/difficulty.bin")));

/// The net's output runs from the first of these ranks to the second.
pub const SCALE: [f32; 2] = [-20.0, 10.0];
/// The net has seen no longer search.
pub const MOST_NODES: u64 = 100_000;
const MOVES_WEIGHED: usize = 4;
const LEAST_CHANCE: f32 = 0.002;

/// Above this rank the counts rise faster, and soon leave the say to the net.
const EASY: f32 = -19.0;

impl Judge<'_> {
    pub(super) fn difficulty(&mut self, line: &[Move], solution: &Solution) -> f32 {
        let (facts, for_beginners) = self.facts_of_difficulty(line, solution);
        let rank = SCALE[0] + (SCALE[1] - SCALE[0]) * logistic(NET.log_odds(&facts));
        (rank.min(for_beginners) * 10.0).round() / 10.0
    }

    /// What makes the position after `line` easy or hard, and the most that it can be by plain counts.
    pub(crate) fn facts_of_difficulty(
        &mut self,
        line: &[Move],
        solution: &Solution,
    ) -> (Stated, f32) {
        let known = self.line(line).map(|it| (it.0.proof, it.0.moves.clone()));
        let (proof, opening) = known.unwrap_or((self.selection.proof, Vec::new()));
        let attacks = solution.goal.attacks();
        let mut features = Features {
            cx: &mut self.cx,
            proof,
            board: proof.position(&opening).unwrap_or(proof.board),
            opening: &opening,
            solution,
            condition: KoCondition::to_reach(solution.outcome, attacks)
                .map(|it| it.running(attacks)),
            facts: Stated::default(),
        };
        features.of_the_question();
        features.of_the_position();
        features.of_the_first_move();
        features.of_the_resistance();
        features.of_the_main_line();
        let rank = features.rank_by_counts();
        (features.facts, rank)
    }
}

struct Features<'a, 'b> {
    cx: &'a mut SearchContext<'b>,
    proof: RegionProof,
    board: Board,
    opening: &'a [Move],
    solution: &'a Solution,
    /// At which the side to play wins.
    condition: Option<KoCondition>,
    facts: Stated,
}

/// In bits: how unlikely a move looks.
pub fn surprise(natural: &[(Move, f32)], played: Option<Move>) -> f32 {
    let chance = natural.iter().find(|it| Some(it.0) == played);
    played.map_or(0.0, |_| {
        -chance.map_or(0.0, |it| it.1).max(LEAST_CHANCE).log2()
    })
}

impl Features<'_, '_> {
    fn amount(&mut self, amount: f32, steps: usize) {
        self.facts.state_amount(amount as usize, steps);
    }

    fn count(&mut self, count: usize, steps: usize) {
        self.amount(count as f32, steps);
    }

    fn natural(&mut self, line: &[Move]) -> Vec<(Move, f32)> {
        self.proof
            .natural_moves(self.cx, &[self.opening, line].concat())
    }

    /// The size of the proof after `line` in bits, and the winner's move, where the search has been.
    fn proof(&mut self, line: &[Move]) -> (f32, Option<Move>) {
        let line = [self.opening, line].concat();
        let known = self.condition.and_then(|condition| {
            (self.proof.probe(self.cx, &line, condition)).or_else(|| {
                self.proof
                    .probe(self.cx, &line, condition.running(!condition.may_run))
            })
        });
        known.map_or((0.0, None), |it| ((1.0 + it.size).log2(), it.best))
    }

    /// What a beginner has to take in: the points to choose from, the stones, and the reading. It is
    /// not fitted to people's results.
    fn rank_by_counts(&mut self) -> f32 {
        let (board, solution, region) = (self.board, self.solution, self.proof.region);
        if !solution.proven || solution.is_settled() || self.cx.meter.nodes > MOST_NODES {
            return f32::INFINITY;
        }
        let choices = match solution.goal.is_life_and_death() {
            true => 0.9 * (region.inside(&board) & board.empty()).len() as f32,
            false => 3.5 * board.liberties(region.target).len() as f32 - 3.0,
        };
        let near = region.target.spread(board.points(), 3) & board.occupied();
        let hidden = surprise(&self.natural(&[]), solution.best_move);
        let bits = self.proof(&[]).0;
        let load = choices + 0.15 * near.len() as f32 + 0.7 * bits.min(8.0) + hidden;
        let rank = Rank::BEGINNER.0 as f32 + (load - 2.0).max(0.0);
        rank + 1.5 * (rank - EASY).max(0.0)
    }

    fn of_the_question(&mut self) {
        let Solution {
            goal,
            outcome,
            proven,
            ..
        } = *self.solution;
        let is_unfinished = !proven && !self.cx.has_nodes_left();
        let nodes = if is_unfinished {
            MOST_NODES
        } else {
            self.cx.meter.nodes
        };
        self.amount(1.5 * (nodes.clamp(16, MOST_NODES) as f32 / 16.0).log2(), 19);
        let size = self.proof(&[]).0;
        self.amount(1.5 * size, 20);
        for is_so in [
            proven,
            goal.attacks(),
            goal.is_life_and_death(),
            outcome == Outcome::Ko,
            outcome == Outcome::Seki,
            outcome == Outcome::Unknown,
            self.solution.is_settled(),
        ] {
            self.count(is_so.into(), 1);
        }
    }

    fn of_the_position(&mut self) {
        let (board, region) = (self.board, self.proof.region);
        let (attackers, target) = (board.stones(region.attacker), region.target);
        let inside = region.inside(&board);
        let short = |stones: Bitboard| {
            (stones.components())
                .filter(|&it| board.liberties(it).len() <= 2)
                .count()
        };
        for (count, steps) in [
            ((region.points & board.empty()).len() / 4, 12),
            ((inside & board.empty()).len() / 2, 12),
            (board.occupied().len() / 4, 12),
            (target.len() / 2, 10),
            (target.components().count(), 7),
            ((attackers & region.points).components().count(), 6),
            (board.liberties(target).len() / 2, 8),
            (short(attackers), 5),
            (short(target), 4),
            (region.brittle[0].components().count(), 4),
            (self.proof.break_outs, 3),
            ((target - board.near_edge(3)).len().div_ceil(2), 3),
        ] {
            self.count(count, steps);
        }
    }

    /// How unlikely the key move looks, and how hard the tempting moves are to refute.
    fn of_the_first_move(&mut self) {
        let (natural, key) = (self.natural(&[]), self.solution.best_move);
        self.amount(2.0 * surprise(&natural, key), 14);
        let doubt = natural
            .iter()
            .map(|it| -it.1 * it.1.max(1e-6).log2())
            .sum::<f32>();
        self.amount(3.0 * doubt, 12);
        let tempting = natural
            .iter()
            .filter(|it| Some(it.0) != key)
            .take(MOVES_WEIGHED);
        let (mut trap, mut hidden) = (0.0, 0.0);
        for &(played, chance) in tempting {
            let (size, refutation) = self.proof(&[played]);
            trap += chance * size;
            if refutation.is_some() {
                hidden += chance * surprise(&self.natural(&[played]), refutation);
            }
        }
        self.amount(2.0 * trap, 10);
        self.amount(4.0 * hidden, 8);
        let (board, player) = (self.board, self.solution.to_play);
        let stone = Bitboard::from_iter(key.and_then(Move::point));
        let after = board.after(player, key.as_slice()).unwrap_or(board);
        self.count(after.liberties(stone.flood(after.stones(player))).len(), 4);
        for near in [
            board.stones(player).adjacent(),
            board.stones(!player).adjacent(),
            board.near_edge(1),
            board.near_edge(2),
        ] {
            self.count(stone.intersects(near).into(), 1);
        }
    }

    /// How much is left to find after the natural replies to the key move.
    fn of_the_resistance(&mut self) {
        let (mut mean, mut most, mut size, mut threats) = (0.0, 0.0_f32, 0.0, 0);
        if let Some(key) = self.solution.best_move {
            for (reply, chance) in self.natural(&[key]).into_iter().take(MOVES_WEIGHED) {
                let (bits, answer) = self.proof(&[key, reply]);
                let hidden = answer.map_or(0.0, |_| surprise(&self.natural(&[key, reply]), answer));
                (mean, most, size) = (
                    mean + chance * hidden,
                    most.max(hidden),
                    size + chance * bits,
                );
                threats += usize::from(bits > 2.0);
            }
        }
        self.amount(3.0 * mean, 10);
        self.amount(most, 7);
        self.amount(1.5 * size, 14);
        self.count(threats, MOVES_WEIGHED);
    }

    /// Its depth, its unlikely moves and its sacrifices.
    fn of_the_main_line(&mut self) {
        let (line, player) = (&self.solution.line, self.solution.to_play);
        let (mut board, mut emptied) = (self.board, Bitboard::EMPTY);
        let (mut surprises, mut lost, mut offers, mut under) = ([0.0; 2], [0; 2], 0, 0);
        for (count, &played) in line.iter().enumerate() {
            let (mover, before): (Colour, _) = (player.after(count), board);
            if board.play(mover, played).is_err() {
                break;
            }
            if count > 0 && count < 9 {
                surprises[count % 2] += surprise(&self.natural(&line[..count]), Some(played));
            }
            let (stone, taken) = (
                Bitboard::from_iter(played.point()),
                before.occupied() - board.occupied(),
            );
            lost[1 - count % 2] += taken.len();
            if mover == player {
                offers += usize::from(board.liberties(stone.flood(board.stones(mover))).len() == 1);
                under += usize::from(emptied.intersects(stone));
            }
            emptied |= taken;
        }
        self.count(line.len().div_ceil(2), 9);
        surprises.into_iter().for_each(|it| self.amount(it, 10));
        lost.into_iter().for_each(|it| self.count(it, 5));
        self.count(offers, 3);
        self.count(under, 2);
    }
}
