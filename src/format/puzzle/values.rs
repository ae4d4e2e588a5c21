//! The values that both kinds of puzzle hold.

use crate::format::error::Place;
use crate::format::sgf::SgfTree;
use serde::Deserialize;
use serde_json::Value;

/// A whole number, which other programs may have saved as `9.0` or `"9"`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub struct Number(pub i16);

impl TryFrom<Value> for Number {
    type Error = String;

    fn try_from(value: Value) -> Result<Number, String> {
        let number = value
            .as_f64()
            .or_else(|| value.as_str()?.trim().parse().ok());
        let whole = number.filter(|&number| f64::from(number as i16) == number);
        whole
            .map(|number| Number(number as i16))
            .ok_or_else(|| format!("{value} is not a small whole number"))
    }
}

pub fn pairs(run: &str) -> impl Iterator<Item = String> {
    let mut letters = run.chars();
    std::iter::from_fn(move || {
        Some(String::from_iter(letters.by_ref().take(2))).filter(|pair| !pair.is_empty())
    })
}

/// Adds a run of SGF points to the root.
pub fn add_points(tree: &mut SgfTree, name: &'static str, run: &str, at: Place) {
    pairs(run).for_each(|point| tree.push_at(SgfTree::ROOT, name, point, at));
}
