//! What the static analysis tells the network about each point, seen from the side to play.

use super::ladder;
use crate::analysis::{Analysis, Group};
use crate::board::{Bitboard, Colour, Point, Size, Symmetry};
use crate::net::Row;

/// The first channel of each feature. Where a count is given, the opponent's channels follow
/// those of the side to play. A change here, or to what the analysis reports, needs a new fit.
mod channel {
    /// One a side.
    pub const STONE: usize = 0;
    pub const EMPTY: usize = 2;
    /// Three a side: one, two and three liberties.
    pub const FEW_LIBERTIES: usize = 3;
    pub const LIBERTIES: usize = 9;
    pub const STRING_SIZE: usize = 10;
    pub const KO: usize = 11;
    /// Three a side: a move here has at most one liberty, has two, and how many it has.
    pub const AFTER_MOVE: usize = 12;
    pub const INFLUENCE: usize = 18;
    /// One a side.
    pub const RISK: usize = 19;
    /// One a side.
    pub const LIFE: usize = 21;
    pub const EYES: usize = 23;
    pub const TERRITORY: usize = 24;
    pub const EYE_POINT: usize = 25;
    pub const VITAL_POINT: usize = 26;
    pub const ROOM: usize = 27;
    pub const IN_LADDER: usize = 28;
    pub const LADDER_MOVE: usize = 29;
    pub const LINE: usize = 30;
    pub const BOARD_SIZE: usize = 31;
}

/// Which way round a board is shown to the network.
#[derive(Clone, Copy)]
pub struct Facing {
    pub size: Size,
    pub symmetry: Symmetry,
}

impl Facing {
    /// The board's size as the network sees it.
    pub fn shown(self) -> Size {
        self.symmetry.size(self.size)
    }

    pub fn cell(self, point: Point) -> usize {
        let turned = self.symmetry.point(self.size, point);
        turned.y() * self.shown().width() + turned.x()
    }
}

struct Planes<'a> {
    cells: &'a mut [Row],
    facing: Facing,
    to_play: Colour,
}

/// Writes a position into `cells`, which are all zero.
pub fn fill(cells: &mut [Row], analysis: &Analysis, to_play: Colour, facing: Facing) {
    let mut planes = Planes {
        cells,
        facing,
        to_play,
    };
    planes.points(analysis);
    planes.strings(analysis);
    planes.ladders(analysis);
    analysis.groups.iter().for_each(|group| planes.group(group));
}

/// A count as a share of the most that matters.
fn share(count: usize, most: usize) -> f32 {
    count.min(most) as f32 / most as f32
}

impl Planes<'_> {
    fn at(&mut self, point: Point) -> &mut [f32] {
        &mut self.cells[self.facing.cell(point)].0
    }

    fn add(&mut self, points: Bitboard, channel: usize, value: f32) {
        points
            .iter()
            .for_each(|point| self.at(point)[channel] += value);
    }

    fn side(&self, colour: Colour) -> usize {
        usize::from(colour != self.to_play)
    }

    fn points(&mut self, analysis: &Analysis) {
        let (board, to_play) = (analysis.table.board(), self.to_play);
        let area = share(board.points().len(), Size::MAX * Size::MAX);
        for point in board.points() {
            let channels = self.at(point);
            let influence = f32::from(analysis.influence.towards(to_play, point));
            channels[channel::INFLUENCE] = (influence / 64.0).clamp(-1.5, 1.5);
            channels[channel::LINE] = share(board.size().line(point) - 1, 4);
            channels[channel::BOARD_SIZE] = area;
            if !board.empty().contains(point) {
                continue;
            }
            channels[channel::EMPTY] = 1.0;
            channels[channel::KO] = f32::from(board.ko() == Some((point, to_play)));
            for (side, colour) in [to_play, !to_play].into_iter().enumerate() {
                let liberties = analysis.table.liberties_after(colour, point);
                let facts = [
                    f32::from(liberties < 2),
                    f32::from(liberties == 2),
                    share(liberties, 7),
                ];
                channels[channel::AFTER_MOVE + 3 * side..][..3].copy_from_slice(&facts);
            }
        }
    }

    fn strings(&mut self, analysis: &Analysis) {
        for graded in &analysis.strings {
            let (string, side) = (&graded.string, self.side(graded.string.colour));
            for stone in string.stones {
                let channels = self.at(stone);
                channels[channel::STONE + side] = 1.0;
                if let few @ 1..=3 = string.liberty_count {
                    channels[channel::FEW_LIBERTIES + 3 * side + few - 1] = 1.0;
                }
                channels[channel::LIBERTIES] = share(string.liberty_count, 8);
                channels[channel::STRING_SIZE] = share(usize::from(string.size), 8);
                channels[channel::RISK + side] = graded.risk;
            }
        }
    }

    fn ladders(&mut self, analysis: &Analysis) {
        let mut table = analysis.table.clone();
        for string in analysis.strings.iter().map(|graded| &graded.string) {
            if let Some(atari) = ladder::catching_move(&mut table, string.anchor) {
                self.add(string.stones, channel::IN_LADDER, 1.0);
                if string.colour != self.to_play {
                    self.at(atari)[channel::LADDER_MOVE] = 1.0;
                }
            }
        }
    }

    fn group(&mut self, group: &Group) {
        let side = self.side(group.colour);
        let sign = [1.0, -1.0][side];
        self.add(group.area(), channel::LIFE + side, group.life);
        self.add(group.stones, channel::EYES, group.eyes.min(2.5) / 2.0);
        self.add(group.stones, channel::ROOM, share(group.room, 14));
        self.add(group.territory, channel::TERRITORY, sign);
        self.add(group.potential, channel::TERRITORY, sign / 2.0);
        for region in &group.eye_regions {
            self.add(region.true_points, channel::EYE_POINT, sign);
            self.add(region.half_points, channel::EYE_POINT, sign / 2.0);
            self.add(
                region.vital.into_iter().collect(),
                channel::VITAL_POINT,
                1.0,
            );
        }
    }
}
