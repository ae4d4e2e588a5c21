//! Capturing one string: the killer proves, and the defender resists.

use super::policy::Policy;
use super::question::{MoveSet, Question, State};
use super::reading::Effort;
use crate::analysis::shape::chains::Chains;
use crate::board::{Bitboard, Board, Cell, Colour, GoString, Point, Strings};

/// Can the string through `target` be taken off the board?
pub struct Capture {
    pub target: Point,
    pub killer: Colour,
    /// With more liberties than this it has escaped.
    pub liberty_bound: usize,
    /// With a liberty outside these points it has escaped too.
    pub region: Bitboard,
    /// The first line.
    pub edge: Bitboard,
    /// Where its owner may not play.
    pub barred: Bitboard,
}

impl Capture {
    /// `None` if no stone is there.
    pub fn of(board: &Board, target: Point, effort: Effort) -> Option<Capture> {
        Some(Capture {
            target,
            killer: !board.at(target)?,
            liberty_bound: effort.liberty_bound,
            region: board.points(),
            edge: board.near_edge(1),
            barred: Bitboard::EMPTY,
        })
    }
}

impl Question for Capture {
    const EVERY_REPLY: bool = true;
    const POLICY: Policy = Policy::Capture;

    fn prover(&self) -> Colour {
        self.killer
    }

    fn barred(&self) -> Bitboard {
        self.barred
    }

    #[inline]
    fn state(&self, table: &Strings, mover: Colour) -> State {
        let spot = Bitboard::single(self.target);
        let Some(string) = table.at(self.target) else {
            // A lone stone that can be put back by a capture, in a snapback or a ko, is not yet lost.
            let lone = !table.sides(self.target).contains(&Cell::EMPTY);
            return match lone && mover != self.killer {
                true => State::Forced {
                    moves: spot,
                    zone: spot | Bitboard::around(self.target),
                },
                false => State::Won(spot),
            };
        };
        match string.liberty_count {
            0 => State::Won(spot),
            1 if string.size > 1 || is_plain_capture(table, string) => {
                if mover == self.killer {
                    return State::Forced {
                        moves: string.liberties,
                        zone: Bitboard::EMPTY,
                    };
                }
                let in_atari = table
                    .enemies(string)
                    .filter(|enemy| enemy.liberty_count == 1);
                let mut zone = string.stones | string.stones.adjacent();
                if string.size == 1 {
                    zone |= string.liberties.adjacent() & table.board().empty();
                }
                State::Forced {
                    moves: in_atari.fold(string.liberties, |all, enemy| all | enemy.liberties),
                    zone,
                }
            }
            count if count > self.liberty_bound => State::Lost,
            _ if !(string.liberties - self.region).is_empty() => State::Lost,
            _ => State::Open,
        }
    }

    #[inline(always)]
    fn move_set(&self, table: &Strings, mover: Colour) -> MoveSet {
        match table.at(self.target) {
            Some(target) => Hunt::new(table, target, self.edge).move_set(mover == self.killer),
            None => MoveSet::default(),
        }
    }
}

/// Whether the killer's stone on the last liberty would have a liberty of its own, which it
/// keeps against one more defending move.
fn is_plain_capture(table: &Strings, string: &GoString) -> bool {
    (string.liberties.adjacent() & table.board().empty()).len() >= 2
}

/// A target string and what stands round it.
struct Hunt<'a> {
    table: &'a Strings,
    target: &'a GoString,
    empty: Bitboard,
    edge: Bitboard,
    /// The empty points next to its liberties.
    second: Bitboard,
}

impl<'a> Hunt<'a> {
    #[inline(always)]
    fn new(table: &'a Strings, target: &'a GoString, edge: Bitboard) -> Hunt<'a> {
        let empty = table.board().empty();
        Hunt {
            table,
            target,
            empty,
            edge,
            second: target.liberties.adjacent() & (empty - target.liberties),
        }
    }

    /// The liberties of the enemies of `string` that have at most `most`.
    #[inline(always)]
    fn counterattacks(&self, string: &GoString, most: usize) -> Bitboard {
        let weak =
            |enemy: &&GoString| enemy.liberty_count <= most && enemy.anchor != self.target.anchor;
        let mut liberties = Bitboard::EMPTY;
        for enemy in self.table.enemies(string) {
            if weak(&enemy) {
                liberties |= enemy.liberties;
            }
        }
        liberties
    }

    #[inline(always)]
    fn move_set(&self, killing: bool) -> MoveSet {
        let (table, target) = (self.table, self.target);
        let (board, killer, count) = (table.board(), !target.colour, target.liberty_count);
        let near = target.liberties.adjacent();
        let mut move_set = MoveSet {
            focus: target.stones,
            ..MoveSet::default()
        };

        let (mut throw_ins, mut prepare) = (Bitboard::EMPTY, Bitboard::EMPTY);
        let (mut gains, mut safe_fills) = ([0; 2], 0);
        for liberty in target.liberties {
            let gain = table.liberties_after(target.colour, liberty);
            gains = [gains[0].max(gain), gains[1].max(gain.min(gains[0]))];
            let left = table.liberty_set_after(killer, liberty);
            if left.len() > 1 {
                safe_fills += 1;
                continue;
            }
            prepare |= left & self.empty;
            if !Bitboard::around(liberty).intersects(board.stones(killer)) {
                throw_ins.insert(liberty);
            }
            for string in table.within(Bitboard::around(liberty) - target.stones) {
                if string.colour == killer {
                    prepare |= self.counterattacks(string, 2);
                } else if string.liberty_count <= 3 {
                    prepare |= string.liberties;
                }
            }
        }

        let (mut cut, mut best_friend) = (Bitboard::EMPTY, 0);
        for friend in table.within((near & board.stones(target.colour)) - target.stones) {
            move_set.party |= friend.stones;
            best_friend = best_friend.max(friend.liberty_count);
            if friend.liberty_count <= 3.max(count) {
                cut |= friend.liberties;
            }
        }

        let (mut rescue, mut threats) = (Bitboard::EMPTY, Bitboard::EMPTY);
        let (mut weakest, mut weak_liberties) = ([7; 2], Bitboard::EMPTY);
        let touching = target.stones.adjacent();
        for wall in table.within((touching | near) & board.stones(killer)) {
            let (liberties, touches) = (wall.liberty_count, wall.stones.intersects(touching));
            if touches {
                move_set.party |= wall.stones;
                if liberties < weakest[0] {
                    weak_liberties = wall.liberties;
                }
                weakest = [
                    weakest[0].min(liberties),
                    weakest[1].min(liberties.max(weakest[0])),
                ];
            }
            if liberties <= if touches { 3.max(count) } else { 2 } {
                threats |= wall.liberties;
            }
            if killing && liberties <= if touches { count.max(2) } else { 2 } {
                rescue |= self.counterattacks(wall, (liberties + 1).min(3));
                if touches && liberties == 2 && count > 2 {
                    rescue |= wall.liberties.adjacent() & self.empty;
                }
            }
        }

        let (mut tesuji, edge) = (Bitboard::EMPTY, self.edge);
        let mut net = self.second;
        let further = self.second.adjacent() & (self.empty - target.liberties - self.second);
        if killing {
            tesuji = (further | self.second) & edge;
            net = (self.second - edge) | (further & (target.liberties.diagonal() - edge));
            if count <= 3 {
                cut |= Chains::leaving(board, target.colour, target.stones).points();
            }
        }
        let liberties = target.liberties;
        // The seven kinds of killer move, in order of priority, and the defender's ways out.
        move_set.marks = [
            liberties - throw_ins,
            throw_ins,
            prepare,
            net,
            cut - liberties,
            rescue | threats,
            tesuji,
            self.second,
        ];
        move_set.moves = Bitboard::union(move_set.marks);
        move_set.traits = [
            count,
            gains[0],
            gains[1],
            weakest[0],
            weakest[1],
            self.second.len(),
            (count - safe_fills).min(3) * 4 + usize::from(target.size).min(4) - 1,
            best_friend,
            (liberties & edge).len().min(3) * 4 + (liberties & weak_liberties).len().min(3),
            further.len(),
            (weak_liberties.adjacent() & (self.empty - weak_liberties)).len(),
            (liberties - (board.stones(killer) | self.second).adjacent()).len(),
        ];
        move_set
    }
}
