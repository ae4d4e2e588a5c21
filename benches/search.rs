//! The proof search on one core. Each element of the throughput is a node.

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use tsumego::internals::solve::{Solver, bench};

fn proof_search(criterion: &mut Criterion) {
    let problems = bench::problems();
    let mut solver = Solver::new(bench::TABLE_BYTES);
    let mut solve_all = || -> u64 {
        problems
            .iter()
            .map(|problem| bench::solve(&mut solver, problem).nodes)
            .sum()
    };
    let mut group = criterion.benchmark_group("search");
    group
        .sampling_mode(SamplingMode::Flat)
        .sample_size(10)
        .throughput(Throughput::Elements(solve_all()));
    group.bench_function("bench problems", |bencher| bencher.iter(&mut solve_all));
    group.finish();
}

criterion_group!(benches, proof_search);
criterion_main!(benches);
