//! A small network over one-hot facts: one hidden layer, in integers.

use std::array;

use smallvec::SmallVec;

pub const HIDDEN: usize = 64;
pub const ROWS: usize = 1024;
/// The integer that stands for a weight of 1.
pub const UNIT: f32 = 256.0;
/// A file holds each weight in one byte, in steps of this many units.
pub const STEP: i16 = 8;
pub const VERSION: u8 = 2;

/// Takes facts, each one of a fixed number of values.
pub trait Facts {
    /// Turns on one input.
    fn set(&mut self, input: usize);
    /// The first input that no fact has claimed yet.
    fn free(&mut self) -> &mut usize;

    /// States a fact. A value beyond the last counts as the last.
    #[inline(always)]
    fn state(&mut self, value: usize, values: usize) {
        self.state_each([value], values);
    }

    /// States an amount by each step that it reaches, so that like amounts share most of their rows.
    fn state_amount(&mut self, amount: usize, steps: usize) {
        self.state_each(0..amount.min(steps), steps);
    }

    /// States a count in steps that grow with it: 1, 2, 3, 4, 6, 8, 12 and so on.
    fn state_roughly(&mut self, count: usize, steps: usize) {
        let log = count.checked_ilog2().filter(|&log| log > 0);
        self.state_amount(
            log.map_or(count, |log| 2 * log as usize + (count >> (log - 1) & 1)),
            steps,
        );
    }

    /// States several facts of one kind, whose order does not matter.
    #[inline(always)]
    fn state_each(&mut self, each: impl IntoIterator<Item = usize>, values: usize) {
        let first = *self.free();
        *self.free() += values;
        for value in each {
            self.set(first + value.min(values - 1));
        }
    }
}

/// Facts kept for later.
#[derive(Clone, Default)]
pub struct Stated {
    pub inputs: SmallVec<[u16; 24]>,
    pub free: usize,
}

impl Facts for Stated {
    fn set(&mut self, input: usize) {
        self.inputs.push(input as u16);
    }

    fn free(&mut self) -> &mut usize {
        &mut self.free
    }
}

/// Aligned, so that no row lies across more cache lines than it must.
#[repr(align(64))]
struct Rows([[i16; HIDDEN]; ROWS]);

/// A number for each fact's value, added up and then weighed.
pub struct Net {
    rows: Box<Rows>,
    output: [i16; HIDDEN],
}

impl Net {
    /// Reads the version, the output layer, and the rows up to the last that is used.
    pub fn from_bytes(bytes: &[u8]) -> Net {
        assert_eq!(bytes[0], VERSION, "the weights are of another version");
        let mut rows = bytes[1..]
            .chunks_exact(HIDDEN)
            .map(|row| array::from_fn(|i| i16::from(row[i] as i8) * STEP));
        let mut next = || rows.next().unwrap_or([0; HIDDEN]);
        Net {
            output: next(),
            rows: Box::new(Rows(array::from_fn(|_| next()))),
        }
    }

    pub fn log_odds(&self, facts: &Stated) -> f32 {
        let mut sum = self.sum();
        facts.inputs.iter().for_each(|&input| sum.set(input.into()));
        sum.log_odds()
    }

    /// A sum of no facts.
    #[inline]
    pub fn sum(&self) -> Sum<'_> {
        Sum {
            net: self,
            hidden: [0; HIDDEN],
            free: 0,
        }
    }
}

/// The facts stated so far. A copy can go on with facts of its own.
#[derive(Clone, Copy)]
pub struct Sum<'a> {
    net: &'a Net,
    hidden: [i16; HIDDEN],
    free: usize,
}

impl Sum<'_> {
    /// The log odds that the facts give.
    #[inline(always)]
    pub fn log_odds(&self) -> f32 {
        let term = |i: usize| i32::from(self.hidden[i].max(0)) * i32::from(self.net.output[i]);
        (0..HIDDEN).map(term).sum::<i32>() as f32 / (UNIT * UNIT)
    }

    #[inline(always)]
    pub fn chance(&self) -> f32 {
        1.0 / (1.0 + (-self.log_odds()).exp())
    }
}

impl Facts for Sum<'_> {
    #[inline(always)]
    fn set(&mut self, input: usize) {
        debug_assert!(input < ROWS);
        let row = &self.net.rows.0[input % ROWS];
        self.hidden = array::from_fn(|i| self.hidden[i].wrapping_add(row[i]));
    }

    #[inline(always)]
    fn free(&mut self) -> &mut usize {
        &mut self.free
    }
}
