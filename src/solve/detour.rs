//! Questions that widen the frame for themselves alone.
//!
//! Every proof is slower in a wider frame, and what one wrong move lets loose the others seldom do.

use super::chase::Chase;
use super::siege::Siege;
use crate::framing::Region;
use crate::prove::Prover;

/// How far the frame of one question has grown.
#[derive(Clone, Copy)]
pub struct Detour {
    setting: Region,
    break_outs: usize,
}

/// The break-outs and the chase that the frame had had.
pub struct Departure(usize, Option<Chase>);

/// The proofs to come back to.
#[derive(Default)]
pub enum Home<'a> {
    /// No detour is under way.
    #[default]
    None,
    /// The region has not grown yet.
    Here,
    Left(Box<Prover<'a>>),
}

impl Siege<'_> {
    /// From now on the frame grows from that of `detour`, until [`Siege::come_back`].
    pub fn set_out(&mut self, detour: Option<Detour>) -> Departure {
        let departure = Departure(self.front.break_outs, self.front.chase);
        self.home = Home::Here;
        if let Some(detour) = detour.filter(|it| self.is_within(&it.setting)) {
            self.move_to(detour.setting);
            self.front.break_outs = detour.break_outs;
        }
        departure
    }

    /// Returns to the frame that was left, and says how far it had grown.
    pub fn come_back(&mut self, Departure(break_outs, chase): Departure) -> Option<Detour> {
        let Home::Left(prover) = std::mem::take(&mut self.home) else {
            return None;
        };
        let detour = Detour {
            setting: *self.region(),
            break_outs: self.front.break_outs,
        };
        self.front.prover = *prover;
        (self.front.break_outs, self.front.chase) = (break_outs, chase);
        Some(detour)
    }

    /// Whether `wider` has all the points of the present region, and more.
    fn is_within(&self, wider: &Region) -> bool {
        let region = self.region().points;
        region != wider.points && (region - wider.points).is_empty()
    }

    /// Goes on in a `wider` setting, with what is proven and still holds there.
    pub(super) fn move_to(&mut self, wider: Region) {
        let grows = wider.points != self.region().points;
        let (task, visited) = (&mut self.tools.task, &mut self.front.visited);
        let number = visited.iter().find(|it| it.0 == wider).map(|it| it.1);
        let number = number.unwrap_or_else(|| {
            task.provers += 1;
            visited.extend((!matches!(self.home, Home::None)).then_some((wider, task.provers)));
            task.provers
        });
        let next = self.front.prover.widened(task, wider, number);
        let last = std::mem::replace(&mut self.front.prover, next);
        if grows && matches!(self.home, Home::Here) {
            self.home = Home::Left(Box::new(last));
        }
    }
}
