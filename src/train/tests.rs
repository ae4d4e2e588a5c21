use std::ops::Range;

use crate::net::Row;

/// Holds each block of a gradient against finite differences of the `loss`.
pub fn check_gradient(
    weights: &[Row],
    gradient: &[Row],
    blocks: impl IntoIterator<Item = Range<usize>>,
    mut loss: impl FnMut(&[Row]) -> f32,
) {
    const STEP: f32 = 0.002;
    for rows in blocks {
        let length = rows
            .clone()
            .map(|it| gradient[it].dot(&gradient[it]))
            .sum::<f32>()
            .sqrt();
        let [ahead, behind] = [STEP, -STEP].map(|step| {
            let mut moved = weights.to_vec();
            (rows.clone()).for_each(|row| moved[row].add_scaled(step / length, &gradient[row]));
            loss(&moved)
        });
        let ratio = (ahead - behind) / (2.0 * STEP) / length;
        assert!((ratio - 1.0).abs() < 0.03, "{rows:?}: {ratio}");
    }
}
