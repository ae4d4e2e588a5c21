//! Big eyes that the attacker can reduce to one by sacrifices.

use super::{EyeRoom, Grid};
use crate::search::Bits;

/// A rabbity six and its last liberty.
const LARGEST: usize = 7;

impl<const N: usize> EyeRoom<N> {
    /// The big eye that holds all of `possible_eyes`, if one attacker's string inside it touches
    /// every other point of it and can be grown, whatever the defender does, into a dead shape
    /// with one liberty. The defender then has one eye, and no seki.
    #[inline(always)]
    pub fn killed_eye(
        &self,
        grid: &Grid<N>,
        possible_eyes: Bits<N>,
        attackers: Bits<N>,
        defenders: Bits<N>,
        reserved: Bits<N>,
    ) -> Option<Bits<N>> {
        let seed = (possible_eyes & attackers).lowest();
        if seed.is_empty() || possible_eyes.intersects(defenders) {
            return None;
        }
        let string = grid.flood(seed, attackers);
        let eye = (grid.widened(string) & self.inner) - defenders;
        if !((possible_eyes | string) - eye).is_empty() || eye.len() > LARGEST {
            return None;
        }
        let wall = grid.widened(eye) - eye;
        // Of two strings in the wall, one could be captured first and so change the eye's shape.
        // Through a gap beside a safe stone, the attacker can only connect.
        let string_round = grid.flood((wall & defenders).lowest(), defenders);
        let gaps = self.beside_safe - attackers - defenders - reserved;
        ((wall - string_round - gaps).is_empty() && grid.grows_dead(string, eye - string))
            .then_some(eye | wall | string_round)
    }
}

impl<const N: usize> Grid<N> {
    /// Whether an eye of this shape is killed by a stone on its vital point.
    fn is_dead_shape(&self, shape: Bits<N>) -> bool {
        shape.iter().map(Bits::single).any(|vital| {
            let arms = self.adjacent(vital) & shape;
            let rest = shape - arms - vital;
            rest.is_empty() || (!rest.has_several() && (self.adjacent(rest) & arms).has_several())
        })
    }

    /// Whether `string` stays a dead shape down to its last liberty, the defender moving first.
    fn grows_dead(&self, string: Bits<N>, liberties: Bits<N>) -> bool {
        let attacker_succeeds = |left: Bits<N>| {
            !left.has_several()
                || left
                    .iter()
                    .map(Bits::single)
                    .any(|point| self.grows_dead(string | point, left - point))
        };
        self.is_dead_shape(string)
            && attacker_succeeds(liberties)
            && liberties
                .iter()
                .all(|taken| attacker_succeeds(liberties - Bits::single(taken)))
    }
}
