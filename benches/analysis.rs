//! The cost of static analysis, and of reading every string, in a middle game.

mod common;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use tsumego::internals::analysis::Analysis;
use tsumego::internals::board::{Board, Size, Strings};
use tsumego::internals::capture::{Effort, Reader};

fn middle_game(criterion: &mut Criterion) {
    for (side, length) in [(9, 30), (19, 120)] {
        let (_, board) = common::game(
            Board::new(Size::new(side, side).expect("a board size")),
            length,
        );
        let mut group = criterion.benchmark_group(format!("{side}x{side} after {length} moves"));
        group.bench_function("static analysis", |bencher| {
            bencher.iter(|| Analysis::new(black_box(&board)))
        });
        let (table, mut reader) = (Strings::new(&board), Reader::default());
        group.bench_function("attack every string", |bencher| {
            bencher.iter(|| {
                let readings = table
                    .all()
                    .map(|string| reader.attack(&board, string.anchor, Effort::NORMAL));
                readings.map(|reading| reading.nodes).sum::<u64>()
            });
        });
    }
}

criterion_group!(benches, middle_game);
criterion_main!(benches);
