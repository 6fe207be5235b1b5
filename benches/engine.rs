//! Move making, node rate and a full search, for each game and width.
//! Goal: minimax visits nodes at least 5 times as fast as the naive version beside it.

mod support;

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use napkin::{Game, Heuristic, Search, Strategy, dots, sos, unstable};
use support::naive::{self, Dots, Naive, Sos};
use support::{dots_after_play, packed, short_runs};

fn measure<G: Game>(criterion: &mut Criterion, name: &str, [shallow, deep]: [impl Naive; 2]) {
    let mut group = criterion.benchmark_group(name);
    let position: G = packed(&shallow);

    let mut end = position.clone();
    let play_first = || end.moves().first().copied().filter(|&mv| end.play(mv).is_ok());
    let game: Vec<G::Move> = std::iter::from_fn(play_first).collect();
    group.throughput(Throughput::Elements(game.len() as u64)).bench_function("moves", |bencher| {
        let play = |position: &mut G| game.iter().filter_map(|&mv| position.play(mv).ok()).sum::<u32>();
        bencher.iter_batched_ref(|| position.clone(), play, BatchSize::SmallInput);
    });

    const PLIES: u32 = 4;
    let minimax = Search::new(Strategy::Minimax).plies(PLIES).heuristic(Heuristic::Points);
    group.throughput(Throughput::Elements(naive::minimax(&shallow, PLIES).2));
    group.bench_function("minimax", |bencher| bencher.iter(|| black_box(&position).search(&minimax)));
    group.bench_function("naive minimax", |bencher| {
        bencher.iter(|| naive::minimax(black_box(&shallow), PLIES))
    });

    let (position, full): (G, _) = (packed(&deep), Search::new(Strategy::Deepening));
    group.throughput(Throughput::Elements(position.search(&full).map_or(0, |choice| choice.nodes)));
    group.bench_function("full search", |bencher| bencher.iter(|| black_box(&position).search(&full)));
    group.finish();
}

fn engine(criterion: &mut Criterion) {
    let rng = &mut fastrand::Rng::with_seed(1);
    for (width, side) in [("u64", 5), ("u128", 10), ("wide", 32)] {
        let positions = [12, 10].map(|blanks| Sos::scattered(side, side, blanks, rng));
        measure::<sos::Position>(criterion, &format!("sos {width}"), positions);
    }
    for (width, side) in [("u64", 5), ("u128", 8), ("wide", 23)] {
        let positions = [20, 16].map(|free| Dots::scattered(side, side, free, rng));
        measure::<dots::Position>(criterion, &format!("dots {width}"), positions);
    }
}

/// The two ways to find the chains of Dots and Boxes. The graph's time includes the evaluation's counts.
fn structure(criterion: &mut Criterion) {
    // Too many boards for the processor to learn their branches.
    let boards: Vec<dots::Position> =
        (0..2000).map(|seed| packed(&dots_after_play(6, 24 + seed % 16, seed as u64))).collect();
    let mut group = criterion.benchmark_group("structure");
    group.throughput(Throughput::Elements(boards.len() as u64));
    group.bench_function("walk", |bencher| {
        bencher.iter(|| boards.iter().map(unstable::dots::walk).for_each(|found| _ = black_box(found)))
    });
    group.bench_function("graph", |bencher| {
        bencher.iter(|| boards.iter().map(unstable::dots::features).for_each(|found| _ = black_box(found)))
    });
    group.finish();
}

criterion_group! { name = benches; config = short_runs(); targets = engine, structure }
criterion_main!(benches);
