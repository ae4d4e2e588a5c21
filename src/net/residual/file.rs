//! The file of player weights.
//!
//! After its header, version 2 has a byte each for the groups, the blocks and the weights' fraction
//! bits, then 16-bit weights, and a 64-bit checksum. Version 1 has floats alone. All are little-endian.

use super::{Head, Layout, Weights};
use crate::hashing::digest;
use crate::net::{Row, WIDTH};

const VERSION_1: &[u8] = b"tsumego player weights 1\n";
const VERSION_2: &[u8] = b"tsumego player weights 2\n";
/// Fitted weights stay far below this.
const LARGEST: f32 = 30.0;
const FRACTION_BITS: std::ops::RangeInclusive<u8> = 10..=15;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    #[error("it is not a file of player weights of version 1 or 2")]
    Header,
    #[error("the weights are damaged")]
    Damaged,
}

impl Weights {
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, WeightsError> {
        let read = match (bytes.strip_prefix(VERSION_1), bytes.strip_prefix(VERSION_2)) {
            (Some(body), _) => version_1(body),
            (_, Some(body)) => version_2(body),
            _ => return Err(WeightsError::Header),
        };
        read.ok_or(WeightsError::Damaged)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let values = || self.rows.iter().flat_map(|row| row.0);
        let largest = values().map(f32::abs).fold(0.0, f32::max);
        let fits = |&bits: &u8| largest * unit(bits) <= f32::from(i16::MAX);
        let bits = FRACTION_BITS
            .rev()
            .find(fits)
            .unwrap_or(*FRACTION_BITS.start());
        let mut body = vec![self.layout.groups as u8, self.layout.blocks as u8, bits];
        body.extend(values().flat_map(|value| ((value * unit(bits)).round() as i16).to_le_bytes()));
        [VERSION_2, &body, &checksum(&body)].concat()
    }
}

fn unit(fraction_bits: u8) -> f32 {
    f32::from(1_u16 << fraction_bits)
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    digest(bytes.iter().copied()).to_le_bytes()
}

/// So many rows of values of `N` bytes, if that is just what `bytes` holds.
fn rows<const N: usize>(
    bytes: &[u8],
    count: usize,
    value: impl Fn([u8; N]) -> f32,
) -> Option<Vec<Row>> {
    let rows = bytes.as_chunks().0.as_chunks::<WIDTH>().0.iter();
    (bytes.len() == count * WIDTH * N).then(|| rows.map(|row| Row(row.map(&value))).collect())
}

/// It has one layout, and neither a head for the lead nor pooling: zeros stand in for those.
fn version_1(body: &[u8]) -> Option<Weights> {
    let layout = Layout {
        groups: 1,
        blocks: 4,
    };
    let mut rows = rows(body, layout.pooling(0).start - 1, f32::from_le_bytes)?;
    rows.insert(layout.head(Head::Lead).start, Row::ZERO);
    rows.resize(layout.rows(), Row::ZERO);
    let is_sound = (rows.iter().flat_map(|row| row.0)).all(|value| value.abs() < LARGEST);
    is_sound.then(|| Weights::new(layout, rows))
}

fn version_2(file: &[u8]) -> Option<Weights> {
    let (body, &sum) = file.split_last_chunk()?;
    let (&[groups, blocks, bits], values) = body.split_first_chunk()?;
    let layout = Layout {
        groups: groups.into(),
        blocks: blocks.into(),
    };
    let is_sound = (1..=Layout::MOST_GROUPS).contains(&layout.groups)
        && layout.blocks <= Layout::MOST_BLOCKS
        && FRACTION_BITS.contains(&bits)
        && sum == checksum(body);
    if !is_sound {
        return None;
    }
    let value = |bytes| f32::from(i16::from_le_bytes(bytes)) / unit(bits);
    Some(Weights::new(layout, rows(values, layout.rows(), value)?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::Grid;
    use crate::net::convolution::FILTER_ROWS;
    use crate::net::residual::Activations;

    #[test]
    fn weights_survive_their_file_and_damage_is_refused() {
        let mut bytes = Weights::built_in().to_bytes();
        let fault = |bytes: &[u8]| Weights::from_bytes(bytes).err();
        assert!(Weights::from_bytes(&bytes).unwrap().rows == Weights::built_in().rows);
        assert_eq!(fault(&bytes[1..]), Some(WeightsError::Header));
        assert_eq!(fault(&bytes[..999]), Some(WeightsError::Damaged));
        bytes[999] ^= 1;
        assert_eq!(fault(&bytes), Some(WeightsError::Damaged));
    }

    #[test]
    fn a_file_of_version_1_keeps_its_meaning() {
        // Nine filters, nine biases, three heads and two rows of terms.
        let mut values = vec![0.0_f32; (9 * FILTER_ROWS + 14) * WIDTH];
        let after_filters = |row: usize| (9 * FILTER_ROWS + row) * WIDTH;
        values[4 * WIDTH * WIDTH] = 2.0;
        values[after_filters(8)] = 1.0;
        for (row, weight) in [(9, 1.0), (10, 2.0), (11, -1.0), (12, 5.0), (13, 6.0)] {
            values[after_filters(row)] = weight;
        }
        let file = |values: &[f32]| {
            let body = values.iter().flat_map(|value| value.to_le_bytes());
            Weights::from_bytes(&Vec::from_iter(VERSION_1.iter().copied().chain(body)))
        };
        let (weights, mut pass) = (file(&values).unwrap(), Activations::default());
        pass.input(Grid {
            width: 2,
            height: 1,
            boards: 1,
        })[0]
            .0[0] = 3.0;
        weights.forward(&mut pass);
        let said =
            [0, 1].map(|cell| weights.read(&pass)(cell).map(|it| (1000.0 * it).round() / 1000.0));
        assert_eq!(said, [[7.0, 14.0, -7.0, 0.0], [1.0, 2.0, -1.0, 0.0]]);
        assert_eq!([weights.term(0), weights.term(WIDTH)], [5.0, 6.0]);
        values[0] = f32::NAN;
        assert_eq!(file(&values).err(), Some(WeightsError::Damaged));
    }
}
