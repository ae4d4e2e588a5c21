//! Where each part of the whole-board network lies among its rows.

use std::ops::Range;

use crate::net::WIDTH;
use crate::net::convolution::FILTER_ROWS;

/// How many plain weights the move modules may use.
const TERMS: usize = 2 * WIDTH;

/// What the network says of each point.
#[derive(Clone, Copy)]
pub enum Head {
    /// The log odds that the side to play owns it in the end.
    Owner,
    /// How good a move there looks.
    Shape,
    /// How good a pass looks, in the mean over the board.
    Pass,
    /// What the sum of the owners misses of the lead, in the mean over the board.
    Lead,
}

impl Head {
    pub const ALL: [Head; 4] = [Head::Owner, Head::Shape, Head::Pass, Head::Lead];
}

/// The rows hold filters, biases, heads, terms and pooling matrices, in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The rows of channels in each cell of a layer.
    pub groups: usize,
    /// After the layer that reads the features come so many pairs, each with a short cut round it.
    pub blocks: usize,
}

impl Layout {
    pub const MOST_GROUPS: usize = 4;
    pub const MOST_BLOCKS: usize = 20;

    pub fn layers(self) -> usize {
        1 + 2 * self.blocks
    }

    /// The groups that a layer reads.
    pub fn inputs(self, layer: usize) -> usize {
        if layer == 0 { 1 } else { self.groups }
    }

    fn filters_end(self, layers: usize) -> usize {
        (0..layers).map(|layer| self.inputs(layer)).sum::<usize>() * self.groups * FILTER_ROWS
    }

    pub fn filter(self, layer: usize) -> Range<usize> {
        self.filters_end(layer)..self.filters_end(layer + 1)
    }

    pub fn bias(self, layer: usize) -> Range<usize> {
        let first = self.filters_end(self.layers()) + layer * self.groups;
        first..first + self.groups
    }

    pub fn head(self, head: Head) -> Range<usize> {
        self.bias(self.layers() + head as usize)
    }

    pub fn first_term(self) -> usize {
        self.head(Head::Lead).end
    }

    /// For each group of a block's first layer, what each channel's mean over the board adds to it.
    pub fn pooling(self, block: usize) -> Range<usize> {
        let length = self.groups * self.groups * WIDTH;
        let first = self.first_term() + TERMS / WIDTH + block * length;
        first..first + length
    }

    pub fn rows(self) -> usize {
        self.pooling(self.blocks).start
    }
}

pub fn has_short_cut(layer: usize) -> bool {
    layer > 0 && layer.is_multiple_of(2)
}

/// The block that a layer opens, and so pools for.
pub fn opened_block(layer: usize) -> Option<usize> {
    (layer % 2 == 1).then_some(layer / 2)
}
