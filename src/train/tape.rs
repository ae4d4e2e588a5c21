//! A network in floating point, written down layer by layer so that its gradient can be read back.

use std::ops::Range;

use crate::hashing::FastMap;
use crate::net::{Row, WIDTH, accelerated};

/// A layer's place on the tape.
pub type Layer = usize;

/// What goes into a layer.
#[derive(Clone, Copy)]
pub enum Term {
    /// A row of the weights.
    Weights(usize),
    /// An earlier layer times a factor.
    Share(Layer, f32),
    /// An earlier layer times the square matrix that starts at a row of the weights.
    Product(Layer, usize),
    /// The greater of the sum so far and an earlier layer, in each place.
    Peak(Layer),
}

pub struct Tape<'a> {
    weights: &'a [Row],
    transposed: FastMap<usize, [Row; WIDTH]>,
    terms: Vec<Term>,
    /// Each layer's terms, and whether it is rectified.
    layers: Vec<(Range<usize>, bool)>,
    values: Vec<Row>,
    /// Each output's layer and row.
    outputs: Vec<(Layer, usize)>,
}

impl<'a> Tape<'a> {
    pub fn new(weights: &'a [Row]) -> Tape<'a> {
        let (transposed, terms, layers, values, outputs) = Default::default();
        Tape {
            weights,
            transposed,
            terms,
            layers,
            values,
            outputs,
        }
    }

    /// A layer that is given.
    #[cfg(feature = "pictures")]
    pub fn input(&mut self, row: Row) -> Layer {
        let layer = self.sum([]);
        self.values[layer] = row;
        layer
    }

    pub fn sum(&mut self, terms: impl IntoIterator<Item = Term>) -> Layer {
        self.layer(terms, false)
    }

    /// The sum, and no less than zero.
    pub fn rectified(&mut self, terms: impl IntoIterator<Item = Term>) -> Layer {
        self.layer(terms, true)
    }

    /// The next output: the product of a layer and a row of the weights.
    pub fn output(&mut self, layer: Layer, row: usize) -> f32 {
        self.outputs.push((layer, row));
        self.values[layer].dot(&self.weights[row])
    }

    fn layer(&mut self, terms: impl IntoIterator<Item = Term>, is_rectified: bool) -> Layer {
        let (first, mut sum) = (self.terms.len(), Row::ZERO);
        self.terms.extend(terms);
        accelerated(
            #[inline(always)]
            || {
                for &term in &self.terms[first..] {
                    match term {
                        Term::Weights(row) => sum.add_scaled(1.0, &self.weights[row]),
                        Term::Share(from, factor) => sum.add_scaled(factor, &self.values[from]),
                        Term::Product(from, row) => sum.add_scaled(
                            1.0,
                            &Row::combined(&self.values[from].0, &self.weights[row..]),
                        ),
                        Term::Peak(from) => sum = sum.zip(&self.values[from], f32::max),
                    }
                }
            },
        );
        self.values
            .push(if is_rectified { sum.gated(&sum) } else { sum });
        self.layers.push((first..self.terms.len(), is_rectified));
        self.values.len() - 1
    }

    /// Adds to `gradient`, given the loss's slope by each output, and empties the tape.
    pub fn rewind(&mut self, by_output: impl IntoIterator<Item = f32>, gradient: &mut [Row]) {
        let mut slopes = vec![Row::ZERO; self.values.len()];
        for ((layer, row), slope) in self.outputs.drain(..).zip(by_output) {
            gradient[row].add_scaled(slope, &self.values[layer]);
            slopes[layer].add_scaled(slope, &self.weights[row]);
        }
        accelerated(
            #[inline(always)]
            || {
                while !self.layers.is_empty() {
                    self.take_back(&mut slopes, gradient)
                }
            },
        );
    }

    #[inline(always)]
    fn take_back(&mut self, slopes: &mut [Row], gradient: &mut [Row]) {
        let (terms, is_rectified) = self.layers.pop().expect("a layer is left");
        let (value, slope) = (
            self.values.pop().expect("each has one"),
            slopes[self.layers.len()],
        );
        let slope = if is_rectified {
            slope.gated(&value)
        } else {
            slope
        };
        for term in self.terms.drain(terms) {
            match term {
                Term::Weights(row) => gradient[row].add_scaled(1.0, &slope),
                Term::Share(from, factor) => slopes[from].add_scaled(factor, &slope),
                Term::Product(from, row) => {
                    for (weights, &input) in gradient[row..].iter_mut().zip(&self.values[from].0) {
                        // Else the compiler makes its vectors across the rows, which is slow.
                        std::hint::black_box(weights).add_scaled(input, &slope);
                    }
                    let transpose = || Row::transposed(&self.weights[row..]);
                    let back = self.transposed.entry(row).or_insert_with(transpose);
                    slopes[from].add_scaled(1.0, &Row::combined(&slope.0, back));
                }
                Term::Peak(from) => {
                    let is_peak = value.zip(&self.values[from], |a, b| f32::from(a == b));
                    slopes[from].add_scaled(1.0, &slope.gated(&is_peak));
                }
            }
        }
    }
}
