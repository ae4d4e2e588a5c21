//! The cost of playing moves, on the plain board and with the string index.

mod common;

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use tsumego::internals::board::{Board, Size, Strings};

fn play(criterion: &mut Criterion) {
    for side in [9, 19] {
        let empty = Board::new(Size::new(side, side).expect("a board size"));
        let (moves, last) = common::game(empty, side * side * 2 / 3);
        let mut group = criterion.benchmark_group(format!("{side}x{side}"));
        group.throughput(Throughput::Elements(moves.len() as u64));
        group.bench_function("play", |bencher| {
            bencher.iter(|| {
                let mut board = empty;
                for &(colour, played) in &moves {
                    black_box(tsumego::internals::play(&mut board, colour, played));
                }
                board
            });
        });
        let mut table = Strings::new(&empty);
        group.bench_function("play and undo with strings", |bencher| {
            bencher.iter(|| {
                for &(colour, played) in &moves {
                    black_box(table.play(colour, played).is_ok());
                }
                moves.iter().for_each(|_| table.undo());
            });
        });
        group.throughput(Throughput::Elements(1));
        group.bench_function("index the strings", |bencher| {
            bencher.iter(|| Strings::new(black_box(&last)))
        });
    }
}

criterion_group!(benches, play);
criterion_main!(benches);
