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
pub fn show<const N: usize>(
    w: usize,
    h: usize,
    st: [super::Bits<N>; 2],
    fixed: super::Bits<N>,
    zone: super::Bits<N>,
    head: String,
) {
    let mut o = head;
    for y in 0..h {
        o.push('|');
        for x in 0..w {
            let i = y * (w + 1) + x;
            let z = zone.contains(i);
            o.push(if fixed.contains(i) {
                if st[0].contains(i) { '#' } else { '@' }
            } else if st[0].contains(i) {
                if z { 'X' } else { 'x' }
            } else if st[1].contains(i) {
                if z { 'O' } else { 'o' }
            } else if z {
                '+'
            } else {
                '.'
            });
        }
    }
    eprintln!("{o}");
}
