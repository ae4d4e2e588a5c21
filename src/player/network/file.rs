//! The weights file: a line that names the format, then little-endian floats.

use std::sync::{Arc, LazyLock};

use super::{CHANNELS, ROWS, Weights};

const HEADER: &[u8] = b"tsumego player weights 1\n";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    #[error("it is not a file of player weights of version 1")]
    Header,
    #[error("the weights are damaged")]
    Damaged,
}

impl Weights {
    pub fn built_in() -> Arc<Weights> {
        static WEIGHTS: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            let weights = Weights::from_bytes(include_bytes!("weights.bin"));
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
        if body.len() != ROWS * CHANNELS * 4 || !values.clone().all(|v| v.abs() < LARGEST) {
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
