//! The theorem that ends most lines: a group without room for two eyes is dead.
//!
//! The attacker fills every point beside its safe stones at leisure. Each false point then cuts
//! the group in two, so the parts without a sound point are captured one by one, from the leaves
//! inwards, and leave no room behind. What remains has one eye.

use super::{EyeRoom, Grid, nakade, room};
use crate::board::Bits;

/// A target and what stands round it.
pub struct Besieged<'a, const N: usize> {
    pub grid: &'a Grid<N>,
    pub attackers: Bits<N>,
    pub defenders: Bits<N>,
    pub empty: Bits<N>,
    pub target: Bits<N>,
    /// The attacker's uncapturable stones, and the points that only it may take.
    pub safe: Bits<N>,
    /// The part of `safe` that is joined to the edge of the board; `None` if that is all of it.
    pub mainland: Option<Bits<N>>,
    /// The defender's uncapturable stones.
    pub friends: Bits<N>,
    /// Where eyes count.
    pub eye_space: Bits<N>,
}

/// What a death rests on.
pub struct Death<const N: usize> {
    pub zone: Bits<N>,
    /// The pairs of points of which the attacker must get one each.
    pub pairs: Bits<N>,
}

impl<const N: usize> Besieged<'_, N> {
    /// The points that the target can get to, and its room for eyes among them.
    #[inline(always)]
    pub fn room(&self, safe: Bits<N>) -> (Bits<N>, EyeRoom<N>) {
        let reach = self.grid.flood(self.target, self.grid.points - safe);
        let spoilers = (self.mainland).map_or(safe, |mainland| self.grid.flood(mainland, safe));
        (
            reach,
            EyeRoom::new(self.grid, safe, spoilers, reach & self.eye_space),
        )
    }

    /// `reach` and `room` are those of [`Besieged::room`] for `self.safe`.
    #[inline(always)]
    pub fn death(
        &self,
        (reach, room): &(Bits<N>, EyeRoom<N>),
        note_pair: &mut impl FnMut(Bits<N>),
    ) -> Option<Death<N>> {
        let grid = self.grid;
        if !reach.intersects(self.friends)
            && let Some(zone) = self.death_without_pairs(room)
        {
            let pairs = Bits::EMPTY;
            return Some(Death { zone, pairs });
        }
        let loose = (self.attackers - self.safe) & *reach;
        let (linked, mut pairs) =
            room::linked(grid, self.safe, loose, self.empty & *reach, note_pair);
        let (reach, room) = match linked == self.safe {
            true => (*reach, *room),
            false => self.room(linked),
        };
        if reach.intersects(self.friends) {
            return None;
        }
        // The answer to a pair is forced, and so could capture a string before its turn.
        let whole = self.sole_string().filter(|it| it.intersects(room.sound));
        let mut zone = whole.unwrap_or(Bits::EMPTY);
        let mut eyes = room.sound - zone;
        if grid.has_two_apart(eyes) {
            eyes = room.unspoilable(grid, eyes, self.empty & reach, &mut pairs, note_pair);
        }
        if grid.has_two_apart(eyes) {
            if pairs.is_empty() {
                return None;
            }
            zone |= nakade::killed_eye(
                &room,
                grid,
                eyes,
                self.attackers - linked,
                self.defenders,
                pairs,
            )?;
        }
        let zone = zone | pairs | (linked - self.safe);
        Some(Death { zone, pairs })
    }

    /// Points under stones are room for eyes, since the stones can be given up and played again.
    /// Those of one string are not, if the attacker can capture it last: it is the whole target, or
    /// it borders all the room that is left.
    #[inline(always)]
    fn death_without_pairs(&self, room: &EyeRoom<N>) -> Option<Bits<N>> {
        let grid = self.grid;
        if !grid.has_two_apart(room.sound) {
            return Some(Bits::EMPTY);
        }
        let hollow = room.sound - self.defenders;
        if grid.has_two_apart(hollow) && !hollow.intersects(self.attackers) {
            return None;
        }
        let (under, sole) = (room.sound & self.defenders, self.sole_string());
        let last = match sole {
            _ if under.is_empty() => Bits::EMPTY,
            Some(string) => string,
            None => (grid.pieces(under, self.defenders)).max_by_key(|&it| (it & under).len())?,
        };
        let eyes = room.sound - last;
        if !grid.has_two_apart(eyes) {
            return (sole.is_some() || (eyes - grid.adjacent(last)).is_empty()).then_some(last);
        }
        let loose = self.attackers - self.safe;
        let zone = nakade::killed_eye(room, grid, eyes, loose, self.defenders, Bits::EMPTY)?;
        (last.is_empty() || sole.is_some() || zone.intersects(last)).then_some(zone | last)
    }

    /// The target, if it is one string.
    #[inline(always)]
    fn sole_string(&self) -> Option<Bits<N>> {
        Some(self.grid.flood(self.target.lowest(), self.target)).filter(|&it| it == self.target)
    }
}
