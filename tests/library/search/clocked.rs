//! Play under a clock, with limits on nodes in its place so that the results repeat.

use std::time::{Duration, Instant};

use fastrand::Rng;
use napkin::{Engine, Game, Limits, Search, Solver, Strategy, dots, sos, unstable};

use crate::naive::{Dots, Naive, Oracle, Sos, play_down};

/// A position in both forms, with the exact value of each move and the value that would draw.
struct Case<G, N> {
    position: G,
    naive: N,
    oracle: Oracle<N>,
    draw: i32,
}

impl<G: Game, N: Naive> Case<G, N> {
    fn of(naive: N) -> Self {
        let position: G = naive.to_string().parse().unwrap();
        let draw = -position.lead().unwrap_or(0) as i32;
        Self { position, naive, oracle: Oracle::new(), draw }
    }

    fn value(&mut self) -> i32 {
        self.oracle.value(&self.naive)
    }

    fn value_of(&mut self, mv: G::Move) -> i32 {
        self.oracle.value_of(&self.naive, named(&self.naive, mv))
    }

    fn contend(&self, limits: &Limits) -> napkin::Choice<G::Move> {
        unstable::contend(&mut Engine::new(1, 16).unwrap(), &self.position, limits).unwrap()
    }
}

fn named<N: Naive>(naive: &N, mv: impl ToString) -> N::Move {
    naive.moves().into_iter().find(|&other| N::name(other) == mv.to_string()).unwrap()
}

fn dots_cases() -> impl Iterator<Item = Case<dots::Position, Dots>> {
    let mut rng = Rng::with_seed(1);
    (0..150).map(move |_| Case::of(play_down(Dots::random(4, 4, 24, &mut rng), 11, 1.0, &mut rng)))
}

fn sos_cases() -> impl Iterator<Item = Case<sos::Position, Sos>> {
    let mut rng = Rng::with_seed(2);
    (0..150).map(move |_| Case::of(play_down(Sos::random(2, 7, 14, &mut rng), 6, 1.0, &mut rng)))
}

#[test]
fn only_a_lost_game_is_gambled_with_and_only_a_best_move_is_called_exact() {
    fn check<G: Game, N: Naive>(mut case: Case<G, N>) {
        let value = case.value();
        let plain = Engine::new(1, 16).unwrap().choose(&case.position, &Limits::none()).unwrap();
        assert!(plain.exact && case.value_of(plain.best) == value, "{}", case.naive);
        let gamble = case.contend(&Limits::none());
        assert!(value < case.draw || case.value_of(gamble.best) == value, "{}", case.naive);
        for nodes in [0, 10, 30, 100, 300, 1000] {
            let choice = case.contend(&Limits::none().nodes(nodes));
            assert!(choice.nodes <= nodes, "{}", case.naive);
            assert!(!choice.exact || case.value_of(choice.best) == value, "{} at {nodes}", case.naive);
        }
    }
    dots_cases().for_each(check);
    sos_cases().for_each(check);
}

#[test]
fn short_of_a_win_it_misleads_more_often_than_the_solver_does() {
    /// The mistakes of an opponent who looks one ply ahead, after the player's move and after the solver's.
    fn mistakes<G: Game, N: Naive>(positions: impl Iterator<Item = N>) -> [u32; 2] {
        let (mut solver, mut counts) = (Solver::new(1, 16).unwrap(), [0, 0]);
        for case in positions.map(Case::<G, N>::of) {
            let solution = solver.solve(&case.position, &Limits::none());
            let result = solution.value.lower.cmp(&case.draw);
            if result.is_gt() {
                continue;
            }
            for (count, mv) in
                counts.iter_mut().zip([case.contend(&Limits::none()).best, solution.best.unwrap()])
            {
                let (after, 0) = case.naive.after(named(&case.naive, mv)) else { continue };
                let position: G = after.to_string().parse().unwrap();
                let reply = position.search(&Search::new(Strategy::AlphaBeta).plies(1)).unwrap().best;
                let (next, points) = after.after(named(&after, reply));
                let rest = solver.solve(&next.to_string().parse::<G>().unwrap(), &Limits::none()).value.lower;
                let gained = if points > 0 { -points - rest } else { rest };
                *count += u32::from(gained.cmp(&case.draw) > result);
            }
        }
        counts
    }
    let mut rng = Rng::with_seed(4);
    let dots = (0..100).map(|_| play_down(Dots::random(5, 5, 40, &mut rng), 14, 1.0, &mut rng));
    let dots = mistakes::<dots::Position, _>(dots);
    let sos = (0..100).map(|_| play_down(Sos::random(5, 5, 25, &mut rng), 12, 1.0, &mut rng));
    for [invited, by_chance] in [dots, mistakes::<sos::Position, _>(sos)] {
        assert!(invited > by_chance, "{invited} against {by_chance}");
    }
}

#[test]
fn a_win_is_found_with_a_fraction_of_the_nodes_that_the_value_takes() {
    let (mut rng, mut solver) = (Rng::with_seed(3), Solver::new(1, 16).unwrap());
    let (mut won, mut found) = (0, 0);
    while won < 30 {
        let naive = play_down(Dots::random(6, 6, 60, &mut rng), 25, 1.0, &mut rng);
        let position: dots::Position = naive.to_string().parse().unwrap();
        let whole = solver.solve(&position, &Limits::none());
        // With a box on offer, the first move would be too easy.
        let is_quiet = unstable::dots::features(&position).offer.boxes == 0;
        if position.scores() != (0, 0) || whole.value.lower <= 0 || !is_quiet {
            continue;
        }
        let third = Limits::none().nodes(whole.nodes / 3);
        let played = unstable::contend(&mut Engine::new(1, 16).unwrap(), &position, &third).unwrap().best;
        for mv in [played, solver.solve(&position, &third).best.unwrap()] {
            let mut after = position.clone();
            let points = after.play(mv).unwrap() as i32;
            let rest = solver.solve(&after, &Limits::none()).value.lower;
            found += u32::from(if points > 0 { points + rest } else { -rest } > 0);
        }
        won += 1;
    }
    assert!(found >= 50, "{found} of 60");
}

#[test]
fn an_estimate_that_sees_nothing_gives_its_time_back() {
    let (position, start) = ("9x9".parse::<dots::Position>().unwrap(), Instant::now());
    let time = Duration::from_secs(10);
    assert!(Engine::new(1, 16).unwrap().choose(&position, &Limits::none().time(time)).is_some());
    assert!(start.elapsed() < time / 2);
}
