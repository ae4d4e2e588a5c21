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
pub static C: [std::sync::atomic::AtomicU64; 16] =
    [const { std::sync::atomic::AtomicU64::new(0) }; 16];
pub fn c(i: usize, n: usize) {
    C[i].fetch_add(n as u64, std::sync::atomic::Ordering::Relaxed);
}
use crate::shape::network::{Candidate, Input, Sample};
pub fn dump(p: &str, samples: &[Sample]) {
    let mut o = Vec::new();
    for s in samples {
        o.extend([
            s.input.side as u8,
            s.mover_wins as u8,
            (s.input.cells.len() / 24) as u8,
            s.input.candidates.len() as u8,
            s.best.len() as u8,
        ]);
        o.extend(s.input.context);
        o.extend(s.log_work.to_le_bytes());
        o.extend(&s.input.cells);
        for c in &s.input.candidates {
            o.extend(c.corner.to_le_bytes());
            o.extend(c.traits);
            o.extend(c.beside);
        }
        for b in &s.best {
            o.push(b.0);
            o.extend(b.1.to_le_bytes());
        }
    }
    std::fs::write(p, o).unwrap();
}
pub fn load(p: &str) -> Vec<Sample> {
    let all = std::fs::read(p).unwrap();
    let mut at = 0;
    let mut v = Vec::new();
    while at < all.len() {
        let mut take = |n: usize| {
            at += n;
            &all[at - n..at]
        };
        let h = take(5);
        let context = take(4).try_into().unwrap();
        let log_work = f32::from_le_bytes(take(4).try_into().unwrap());
        let cells = take(24 * h[2] as usize).to_vec();
        let candidates = (0..h[3])
            .map(|_| {
                let b = take(9);
                Candidate {
                    corner: u16::from_le_bytes([b[0], b[1]]),
                    traits: b[2..5].try_into().unwrap(),
                    beside: b[5..].try_into().unwrap(),
                }
            })
            .collect();
        let best = (0..h[4])
            .map(|_| {
                let b = take(5);
                (b[0], f32::from_le_bytes(b[1..].try_into().unwrap()))
            })
            .collect();
        v.push(Sample {
            input: Input {
                side: h[0] as usize,
                cells,
                candidates,
                context,
            },
            mover_wins: h[1] == 1,
            best,
            log_work,
        });
    }
    v
}
