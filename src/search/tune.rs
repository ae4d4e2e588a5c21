use std::sync::LazyLock;
static T: LazyLock<[f32; 64]> = LazyLock::new(|| {
    let mut t = [f32::NAN; 64];
    for p in std::env::var("T")
        .unwrap_or_default()
        .split(',')
        .filter(|p| !p.is_empty())
    {
        let (k, v) = p.split_once('=').unwrap();
        t[k.parse::<usize>().unwrap()] = v.parse().unwrap();
    }
    t
});
#[inline(always)]
pub fn t(i: usize, default: f32) -> f32 {
    if T[i].is_nan() { default } else { T[i] }
}
