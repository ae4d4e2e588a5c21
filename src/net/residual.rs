//! A small residual network that weighs the features of each point against its surroundings.
//!
//! It is made of 3×3 filters alone, so the same weights serve every board size.

use std::sync::{Arc, LazyLock};

use super::convolution::{Convolution, FILTER_ROWS, Finish, Grid};
use super::row::{Row, WIDTH};

/// One layer reads the features; the rest come in pairs, each with a short cut round it.
pub const LAYERS: usize = 9;
/// How many plain weights the move modules may use.
pub const TERMS: usize = 2 * WIDTH;

/// What the network says of each point.
#[derive(Clone, Copy)]
pub enum Head {
    /// The log odds that the side to play owns it in the end.
    Owner,
    /// How good a move there looks.
    Shape,
    /// How good a pass looks, in the mean over the board.
    Pass,
}

impl Head {
    pub const ALL: [Head; 3] = [Head::Owner, Head::Shape, Head::Pass];
}

pub const BIASES: usize = LAYERS * FILTER_ROWS;
pub const HEADS: usize = BIASES + LAYERS;
pub const FIRST_TERM: usize = HEADS + Head::ALL.len();
pub const ROWS: usize = FIRST_TERM + TERMS / WIDTH;

/// A file holds this line, and then little-endian floats.
const HEADER: &[u8] = b"tsumego player weights 1\n";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    #[error("it is not a file of player weights of version 1")]
    Header,
    #[error("the weights are damaged")]
    Damaged,
}

/// Every fitted number of the player: filters, biases, heads and terms, in that order.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights(pub Vec<Row>);

impl Weights {
    pub fn zeros() -> Weights {
        Weights(vec![Row::ZERO; ROWS])
    }

    pub fn filter(&self, layer: usize) -> &[Row] {
        &self.0[layer * FILTER_ROWS..][..FILTER_ROWS]
    }

    pub fn term(&self, term: usize) -> f32 {
        self.0[FIRST_TERM + term / WIDTH].0[term % WIDTH]
    }

    /// Fills every layer of `pass` from its input.
    pub fn forward(&self, pass: &mut Activations) {
        for layer in 0..LAYERS {
            let (done, rest) = pass.layers.split_at_mut(layer + 1);
            let task = Convolution {
                grid: pass.grid,
                input: &done[layer],
                filter: self.filter(layer),
                bias: &self.0[BIASES + layer],
                carried: has_short_cut(layer).then(|| &done[layer - 1][..]),
                finish: Finish::Rectify,
            };
            task.apply(&mut rest[0]);
        }
    }

    pub fn read(&self, pass: &Activations, head: Head, cell: usize) -> f32 {
        self.0[HEADS + head as usize].dot(&pass.layers[LAYERS][cell])
    }

    pub fn built_in() -> Arc<Weights> {
        static WEIGHTS: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            let weights = Weights::from_bytes(include_bytes!("weights/player.bin"));
            Arc::new(weights.expect("the built-in weights are sound"))
        });
        WEIGHTS.clone()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, WeightsError> {
        /// Fitted weights stay far below this, and sums of such weights stay finite.
        const LARGEST: f32 = 30.0;
        let body = bytes.strip_prefix(HEADER).ok_or(WeightsError::Header)?;
        let values = body
            .as_chunks()
            .0
            .iter()
            .map(|&chunk| f32::from_le_bytes(chunk));
        if body.len() != ROWS * WIDTH * 4 || !values.clone().all(|v| v.abs() < LARGEST) {
            return Err(WeightsError::Damaged);
        }
        let mut weights = Weights::zeros();
        for (weight, value) in weights.0.iter_mut().flat_map(|row| &mut row.0).zip(values) {
            *weight = value;
        }
        Ok(weights)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let body = self
            .0
            .iter()
            .flat_map(|row| row.0)
            .flat_map(f32::to_le_bytes);
        HEADER.iter().copied().chain(body).collect()
    }
}

pub fn has_short_cut(layer: usize) -> bool {
    layer > 0 && layer.is_multiple_of(2)
}

/// The input and every layer's output, kept from one position to the next.
pub struct Activations {
    pub grid: Grid,
    pub layers: Vec<Vec<Row>>,
}

impl Activations {
    pub fn new(grid: Grid) -> Activations {
        Activations {
            grid,
            layers: vec![grid.zeros(); LAYERS + 1],
        }
    }

    /// The input for a new position, all zero.
    pub fn input(&mut self, grid: Grid) -> &mut [Row] {
        if self.grid != grid {
            *self = Activations::new(grid);
        }
        self.layers[0].fill(Row::ZERO);
        &mut self.layers[0]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_survive_their_file_and_damage_is_refused() {
        let mut bytes = Weights::built_in().to_bytes();
        assert!(Weights::from_bytes(&bytes).unwrap() == *Weights::built_in());
        assert_eq!(Weights::from_bytes(&bytes[1..]), Err(WeightsError::Header));
        assert_eq!(
            Weights::from_bytes(&bytes[..999]),
            Err(WeightsError::Damaged)
        );
        bytes[HEADER.len()..][..4].copy_from_slice(&f32::NAN.to_le_bytes());
        assert_eq!(Weights::from_bytes(&bytes), Err(WeightsError::Damaged));
    }
}
