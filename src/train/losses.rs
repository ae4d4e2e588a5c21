//! Measuring a fit.

use std::collections::BTreeMap;
use std::fmt;

/// Named figures, each summed over the samples that have it. They display as their means.
#[derive(Default)]
pub struct Losses(BTreeMap<&'static str, (f64, f64)>);

impl Losses {
    pub fn add(&mut self, name: &'static str, value: impl Into<f32>) {
        let (sum, count) = self.0.entry(name).or_default();
        (*sum, *count) = (*sum + f64::from(value.into()), *count + 1.0);
    }

    pub fn mean(&self, name: &str) -> f64 {
        self.0.get(name).map_or(0.0, |(sum, count)| sum / count)
    }

    /// Notes the cross-entropy of a choice, and turns its logits into that loss's slopes.
    /// `wanted` is the chance that an option is right.
    pub fn judge_choice(&mut self, logits: &mut [f32], wanted: impl Fn(usize) -> f32) {
        let favourite = (0..logits.len()).max_by(|&a, &b| logits[a].total_cmp(&logits[b]));
        let top = favourite.map_or(0.0, |option| logits[option]);
        let total: f32 = logits.iter().map(|logit| (logit - top).exp()).sum();
        let mut surprise = 0.0;
        for (option, logit) in logits.iter_mut().enumerate() {
            let log_chance = (*logit - top - total.ln()).max(-30.0);
            surprise -= wanted(option) * log_chance;
            *logit = log_chance.exp() - wanted(option);
        }
        self.add("choice loss", surprise);
        self.add("first choice right", favourite.map_or(0.0, wanted));
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let means = (self.0.keys()).map(|name| format!("{name} {:.4}", self.mean(name)));
        f.write_str(&Vec::from_iter(means).join(", "))
    }
}
