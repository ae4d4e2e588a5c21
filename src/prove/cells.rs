//! From sets of points to the network's cells.

use super::crop::Crop;
use crate::board::Bits;
use crate::net::policy_value::{CELL_KINDS, CELL_STRIDE};

pub const PLANES: usize = CELL_KINDS.ilog2() as usize;

/// Each byte with every bit moved to a byte of its own.
static BITS_TO_BYTES: [u64; 256] = {
    let (mut table, mut byte) = ([0; 256], 1);
    while byte < 256 {
        table[byte] = table[byte / 2] << 8 | (byte % 2) as u64;
        byte += 1;
    }
    table
};

/// Where the points of a crop lie among the network's cells.
pub struct Layout {
    corners: Box<[u16; 512]>,
    width: usize,
    height: usize,
}

impl Layout {
    pub fn new(crop: &Crop) -> Layout {
        let mut layout = Layout {
            corners: Box::new([0; 512]),
            width: crop.width,
            height: crop.height,
        };
        for (x, y) in (0..crop.height).flat_map(|y| (0..crop.width).map(move |x| (x, y))) {
            let corner = y * CELL_STRIDE + x;
            layout.corners[y * (crop.width + 1) + x] = corner as u16;
        }
        layout
    }

    /// Each of `planes` holds one bit of every cell.
    #[inline(always)]
    pub fn write_cells<const N: usize>(&self, mut planes: [Bits<N>; PLANES], cells: &mut Vec<u8>) {
        cells.clear();
        cells.resize(CELL_STRIDE * (self.height + 4), 0);
        let rows = cells.as_chunks_mut::<CELL_STRIDE>().0;
        for row in &mut rows[2..][..self.height] {
            let bits = planes.map(|plane| (plane.0[0] & ((1 << self.width) - 1)) << 2);
            let bytes = row.as_chunks_mut::<8>().0.iter_mut().enumerate();
            for (byte, eight) in bytes.take((self.width + 2).div_ceil(8)) {
                let spread =
                    |bit: usize| BITS_TO_BYTES[usize::from((bits[bit] >> (8 * byte)) as u8)] << bit;
                *eight = (0..PLANES)
                    .fold(0, |all, bit| all | spread(bit))
                    .to_le_bytes();
            }
            planes = planes.map(|plane| plane.lowered(self.width as u32 + 1));
        }
    }

    #[inline(always)]
    pub fn corner(&self, index: usize) -> usize {
        self.corners[index % 512].into()
    }
}
