//! What the liberties and the links of a position show, once its winner is proven.

use super::eyes::{Room, lack_of_eyes, sure_eyes, two_eyes};
use super::fight::{Fight, number, reason};
use crate::board::{Bitboard, Colour, Move, Point};
use crate::problem::certificate::{LIBERTIES_IN_THE_OPEN, LIBERTIES_TO_ESCAPE};
use crate::problem::{Objective, Reason, ReasonKind};

/// A race with more liberties than this is not seen at a glance.
const LONGEST_RACE: usize = 4;
const LIBERTIES_IN_A_NET: usize = 3;
/// A chase with fewer ataris is no ladder.
const SHORTEST_LADDER: usize = 3;

/// A position that `winner` is proven to win with the other side to play.
#[derive(Clone, Copy)]
pub struct Won {
    pub fight: Fight,
    pub winner: Colour,
    /// The question is about eyes, and not about one string's capture.
    pub is_life_and_death: bool,
}

impl Won {
    pub fn kills(&self) -> bool {
        self.winner == self.fight.attacker
    }

    /// The position after a move of each side, as it looks. It may not be won.
    pub fn after(&self, loser: Move, winner: Move) -> Option<Won> {
        let fight = self.fight.after(!self.winner, &[loser, winner])?;
        Some(Won { fight, ..*self })
    }

    /// The reason, if it needs no more play.
    pub fn plain(&self) -> Option<Reason> {
        let tactic = || {
            (self
                .atari()
                .or_else(|| self.approach())
                .or_else(|| self.ladder()))
            .or_else(|| net(&self.fight, self.quarry()?))
            .or_else(|| self.race())
        };
        self.snapback().or_else(|| match self.settled() {
            // Stones that never had an eye are lost for another reason, if there is one.
            Some(found) if found.kind == ReasonKind::NoEye => tactic().or(Some(found)),
            found => found.or_else(tactic),
        })
    }

    /// The reason, if it takes no reading at all.
    fn settled(&self) -> Option<Reason> {
        let fight = &self.fight;
        match self.kills() {
            true if fight.taken.len() > fight.target.len() || fight.target.is_empty() => {
                captured(fight, self.winner)
            }
            true if self.is_life_and_death => lack_of_eyes(fight, &Room::of(fight)),
            true => self.cut(),
            false if fight.objective == Objective::AllStones => {
                let alone = |target| Won {
                    fight: Fight { target, ..*fight },
                    ..*self
                };
                let reasons = fight.target.components().map(|it| alone(it).safety());
                reasons.collect::<Option<Vec<_>>>()?.pop()
            }
            false => self.safety(),
        }
    }

    /// Why the target cannot be lost.
    fn safety(&self) -> Option<Reason> {
        let (fight, is_free) = (&self.fight, self.fight.objective != Objective::Connection);
        two_eyes(fight).filter(|_| is_free).or_else(|| {
            let out = self.link().or_else(|| self.escape().filter(|_| is_free))?;
            captured(fight, self.winner)
                .filter(|it| it.points.len() > 1)
                .or(Some(out))
        })
    }

    /// The stones that stand between the two ends of a connection, if there is no way past them.
    fn cut(&self) -> Option<Reason> {
        let fight = Some(&self.fight).filter(|it| it.objective == Objective::Connection)?;
        // The loser may capture one weak string, or pass between two that are not linked.
        let firm = fight.attackers().components();
        let firm = Bitboard::union(firm.filter(|&it| fight.liberties(it) > 2));
        let firm = fight.linked(self.winner, firm);
        let passable = fight.board.points() - firm - (fight.outside - fight.friends);
        let is_blocked = |gap: Point| {
            let reach = fight.target.flood(passable - Bitboard::single(gap));
            !reach.intersects(fight.friends)
        };
        let liberties = |it: Bitboard| fight.board.liberties(it.flood(fight.defenders()));
        let shared = liberties(fight.target) & liberties(fight.friends);
        let mut gaps = ((passable & fight.board.empty()) - shared).iter();
        let is_apart = !fight.target.flood(passable).intersects(fight.friends)
            || gaps.any(|it| fight.is_denied(!self.winner, it) && is_blocked(it));
        if !is_apart {
            return None;
        }
        let near = |it: &Point| {
            let distance = |to: Bitboard| to.iter().map(|end| end.distance(*it)).min();
            (
                distance(fight.target).max(distance(fight.friends)),
                fight.last != Some(*it),
            )
        };
        let stones = fight.board.string(firm.iter().min_by_key(near)?);
        let text = format!(
            "{} has cut {} off from {} with the {}.",
            self.winner,
            fight.place(fight.target),
            fight.place(fight.friends),
            fight.stones_at(stones)
        );
        Some(reason(ReasonKind::Cut, stones, text))
    }

    /// The loser's strings in the fight, the largest first.
    fn losing_strings(&self) -> Vec<Bitboard> {
        let fight = &self.fight;
        let near = fight.target.spread(fight.board.points(), 2) & fight.board.stones(!self.winner);
        let mut strings = Vec::from_iter(fight.board.strings_through(near));
        strings.sort_by_key(|it| std::cmp::Reverse(it.len()));
        strings
    }

    /// Of two snapbacks, that of the last move.
    fn snapback(&self) -> Option<Reason> {
        let (fight, (winner, loser)) = (&self.fight, (self.winner, !self.winner));
        let snapback = |string| {
            let liberty = fight.last_liberty(string)?;
            let taken = fight.play(loser, Move::Play(liberty))?.taken;
            let bait = taken.first().filter(|_| taken.len() == 1)?;
            let end = self.after(Move::Play(liberty), Move::Play(bait))?;
            end.settled()
                .filter(|_| end.fight.taken.contains(liberty))?;
            let text = format!(
                "It is a snapback: if {loser} captures at {}, {winner} plays at {} and takes {} stones.",
                fight.name(liberty),
                fight.name(bait),
                number(end.fight.taken.len())
            );
            Some(reason(ReasonKind::Snapback, taken, text))
        };
        let found = self.losing_strings().into_iter().filter_map(snapback);
        found.min_by_key(|it| it.points.first() != fight.last.as_ref())
    }

    /// Stones that cannot get out of atari, and whose capture settles it.
    fn atari(&self) -> Option<Reason> {
        let (fight, (winner, loser)) = (&self.fight, (self.winner, !self.winner));
        self.losing_strings().into_iter().find_map(|string| {
            let liberty = fight.doomed_at(loser, string)?;
            let end = self.after(Move::Pass, Move::Play(liberty))?.settled()?;
            // If the loser could spoil the capture by giving up more, there is more to see.
            if let Some(longer) = fight.play(loser, Move::Play(liberty)) {
                let last = longer.last_liberty(longer.board.string(liberty))?;
                self.after(Move::Play(liberty), Move::Play(last))?.settled()?;
            }
            let stones = fight.stones_at(string);
            let gain = match end.kind {
                ReasonKind::TwoEyes => ", which makes two eyes",
                ReasonKind::Link => " and links up",
                ReasonKind::Escape => " and gets out",
                ReasonKind::Cut => " and cuts",
                ReasonKind::Capture => "",
                _ => ", which leaves no room for two eyes",
            };
            let point = Bitboard::single(liberty);
            Some(match string.has_several() && fight.neighbours(loser, point).len() > 1 {
                true => {
                    let text = format!(
                        "{loser} is short of liberties and cannot connect at {}, so {winner} takes the {stones}{gain}.",
                        fight.name(liberty)
                    );
                    reason(ReasonKind::ShortageOfLiberties, point, text)
                }
                false => {
                    let them = if string.has_several() { "them" } else { "it" };
                    let text = format!("{loser}'s {stones} cannot get out of atari, so {winner} takes {them}{gain}.");
                    reason(ReasonKind::Capture, string, text)
                }
            })
        })
    }

    /// A move that the defender needs, and that would put its own stones in atari.
    fn approach(&self) -> Option<Reason> {
        let (fight, loser) = (&self.fight, !self.winner);
        let is_costly = |point: Point| {
            let stones = Bitboard::union(fight.neighbours(loser, Bitboard::single(point)));
            stones.has_several() && stones.intersects(fight.target) && fight.is_denied(loser, point)
        };
        let liberties = fight.board.liberties(fight.target);
        let denied =
            Some(liberties.filter(is_costly)).filter(|it| self.kills() && !it.is_empty())?;
        let wall = fight.wall();
        let is_immune = |&it: &Bitboard| {
            let liberties = fight.board.liberties(it);
            !it.intersects(wall) && liberties.len() == 2 && (liberties - denied).is_empty()
        };
        let mut strings = fight.neighbours(self.winner, denied).into_iter();
        // One string all round a big eye lacks an eye, and no liberty would help it.
        let is_cut = |it: &Bitboard| fight.neighbours(loser, fight.board.liberties(*it)).len() > 1;
        if let Some(string) = strings.find(|it| is_immune(it) && is_cut(it)) {
            let points = fight.board.liberties(string);
            let text = format!(
                "{loser} is short of liberties, and cannot give atari at {} without being captured.",
                fight.list(points, "or")
            );
            return Some(reason(ReasonKind::ShortageOfLiberties, points, text));
        }
        let makes_eyes = |point| {
            let mut after = *fight;
            after.board.set(point, Some(loser));
            let mut eyes = sure_eyes(&after);
            eyes.retain(|&it| !(it & after.attackers()).has_several());
            eyes.len() >= 2 && eyes.iter().any(|it| it.intersects(Bitboard::around(point)))
        };
        let point = denied
            .iter()
            .find(|&it| self.is_life_and_death && makes_eyes(it))?;
        let text = format!(
            "{loser} needs {} for two eyes, but is short of liberties and would be captured.",
            fight.name(point)
        );
        Some(reason(
            ReasonKind::ShortageOfLiberties,
            Bitboard::single(point),
            text,
        ))
    }

    /// The string whose capture is the question, since eyes do not come into it.
    fn quarry(&self) -> Option<Bitboard> {
        let has_no_eye = || !self.is_life_and_death || Room::of(&self.fight).is_empty();
        (self.kills() && has_no_eye()).then(|| self.fight.body())
    }

    fn ladder(&self) -> Option<Reason> {
        let string = self.quarry()?;
        ataris_to_capture(&self.fight, string).filter(|&it| it >= SHORTEST_LADDER)?;
        let (winner, stones) = (self.winner, self.fight.stones_at(string));
        let text = format!("{winner} catches the {stones} in a ladder.");
        Some(reason(ReasonKind::Ladder, string, text))
    }

    /// Two strings that are cut off, of which the loser's has the fewer liberties and can gain none.
    fn race(&self) -> Option<Reason> {
        let (fight, (winner, loser)) = (&self.fight, (self.winner, !self.winner));
        let (body, wall) = (fight.body(), fight.wall());
        let mut rivals = fight.neighbours(fight.attacker, body);
        rivals.retain(|it| !it.intersects(wall) && it.has_several());
        let rival = rivals.into_iter().min_by_key(|&it| fight.liberties(it))?;
        let (won, lost) = if self.kills() {
            (rival, body)
        } else {
            (body, rival)
        };
        let (more, fewer) = (fight.liberties(won), fight.liberties(lost));
        let gains_none = |point| {
            let after = fight.play(loser, Move::Play(point));
            after.is_none_or(|it| it.liberties(it.board.string(point)) <= fewer)
        };
        let is_outside = !(fight.board.liberties(rival) - fight.target.adjacent()).is_empty();
        let is_plain = fewer < more
            && fewer <= LONGEST_RACE
            && (is_outside || !self.is_life_and_death)
            && !fight.can_capture(loser, lost)
            && fight.board.liberties(lost).iter().all(gains_none)
            && (!self.is_life_and_death
                || rival.len() > 2 && self.kills() == Room::of(fight).is_empty());
        let text = format!(
            "{winner} wins the capturing race against the {}, by {} liberties to {}.",
            fight.stones_at(lost),
            number(more),
            number(fewer)
        );
        is_plain.then(|| reason(ReasonKind::Race, lost, text))
    }

    fn link(&self) -> Option<Reason> {
        let (fight, winner) = (&self.fight, self.winner);
        let safe = fight.linked(winner, fight.target) & fight.friends;
        let outer = Some(safe & fight.outside)
            .filter(|it| !it.is_empty())
            .unwrap_or(safe);
        let near = |it: &Point| fight.last.map(|last| last.distance(*it));
        let stone = outer.iter().min_by_key(near)?;
        let text = format!(
            "{winner} is linked to the safe stones at {}.",
            fight.name(stone)
        );
        Some(reason(ReasonKind::Link, Bitboard::single(stone), text))
    }

    fn escape(&self) -> Option<Reason> {
        let fight = &self.fight;
        let is_out = |&string: &Bitboard| {
            let liberties = fight.board.liberties(string);
            liberties.len() >= LIBERTIES_TO_ESCAPE
                && (liberties & fight.open_board).len() >= LIBERTIES_IN_THE_OPEN
        };
        let string = fight
            .linked(self.winner, fight.target)
            .components()
            .find(is_out)?;
        let (winner, stones) = (self.winner, fight.stones_at(string));
        let text = match string.intersects(fight.target) {
            true => format!("{winner} has broken out into the open with the {stones}."),
            false => format!("{winner} gets out into the open by way of the {stones}."),
        };
        Some(reason(
            ReasonKind::Escape,
            fight.board.liberties(string) & fight.open_board,
            text,
        ))
    }
}

/// The stones that the last move took.
pub fn captured(fight: &Fight, winner: Colour) -> Option<Reason> {
    let text = format!(
        "{winner} has captured the {}.",
        fight.stones_at(fight.taken)
    );
    (!fight.taken.is_empty()).then(|| reason(ReasonKind::Capture, fight.taken, text))
}

/// The attacker's last move, if it stands off from the string and leaves it no way to gain a liberty.
pub fn net(fight: &Fight, string: Bitboard) -> Option<Reason> {
    let (liberties, last, runner) = (fight.board.liberties(string), fight.last?, !fight.attacker);
    let stays_in = |point| {
        let after = fight.play(runner, Move::Play(point));
        after.is_none_or(|it| it.liberties(it.board.string(point)) <= liberties.len())
    };
    let is_net = (2..=LIBERTIES_IN_A_NET).contains(&liberties.len())
        && !Bitboard::around(last).intersects(string)
        && Bitboard::around(last).intersects(liberties)
        && fight.board.size().line(last) > 1
        && !fight.can_capture(runner, string)
        && liberties.iter().all(stays_in)
        && fight.wall().contains(last);
    is_net.then(|| {
        let (stones, net) = (fight.stones_at(string), fight.name(last));
        let text = format!(
            "{}'s stone at {net} catches the {stones} in a net.",
            fight.attacker
        );
        reason(ReasonKind::Net, string, text)
    })
}

/// How many ataris in a row take a string that is in atari, if running is its only defence.
pub fn ataris_to_capture(fight: &Fight, string: Bitboard) -> Option<usize> {
    let (liberty, runner) = (fight.last_liberty(string)?, !fight.attacker);
    if fight.doomed_at(runner, string).is_some() {
        return Some(1);
    }
    let ran = fight
        .play(runner, Move::Play(liberty))
        .filter(|_| !fight.can_capture(runner, string))?;
    let string = ran.board.string(liberty);
    let liberties = Some(ran.board.liberties(string)).filter(|it| it.len() == 2)?;
    let chase = |point| ataris_to_capture(&ran.play(fight.attacker, Move::Play(point))?, string);
    Some(1 + liberties.iter().find_map(chase)?)
}

/// The last move, if it is played where `lost` stones stood, and catches stones that took them.
pub fn under_the_stones(fight: &Fight, winner: Colour, lost: Bitboard) -> Option<Reason> {
    let stone = Bitboard::single(
        fight
            .last
            .filter(|&it| lost.len() >= 3 && lost.contains(it))?,
    );
    let is_caught = |&it: &Bitboard| it != fight.body() || winner != fight.attacker;
    let mut strings = fight
        .neighbours(!winner, stone)
        .into_iter()
        .filter(is_caught);
    let caught = strings.find(|&it| it.has_several() && fight.last_liberty(it).is_some())?;
    let text = format!(
        "{winner} gives up {} stones, and then plays under them at {} to catch the {}.",
        number(lost.len()),
        fight.place(stone),
        fight.stones_at(caught)
    );
    Some(reason(ReasonKind::UnderTheStones, stone, text))
}
