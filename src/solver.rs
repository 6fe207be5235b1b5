//! Solving positions one by one, each from a cold table.

use crate::search::dice::DiceSolution;
use crate::{Detail, Engine, Error, Game, Limits, Solution, sos};

/// Solves unrelated positions of either game. Its memory and threads are reused, but each solve
/// starts cold, so an answer never depends on those before it. For the positions of one game, an
/// [`Engine`] is faster.
///
/// ```
/// use napkin::{Detail, Limits, Solver, sos};
///
/// let mut solver = Solver::new(2, 64)?;
/// let position: sos::Position = "S--SO-".parse()?;
/// let solution = solver.analyse(&position, &Limits::none(), Detail::default().all_moves());
/// assert_eq!(solution.value.exact(), Some(1));
/// assert_eq!(solution.moves.len(), 6);
///
/// // Under a limit, the bounds still hold.
/// let solution = solver.solve(&"5x5".parse::<sos::Position>()?, &Limits::none().nodes(500));
/// assert_eq!(solution.value.exact(), None);
/// assert!(solution.value.lower <= 0 && 0 <= solution.value.upper);
/// # Ok::<(), napkin::Error>(())
/// ```
#[derive(Debug)]
pub struct Solver(pub(crate) Engine);

impl Solver {
    /// A solver whose table grows with the job, up to `megabytes`. Neither argument changes a value.
    ///
    /// # Errors
    /// If the system cannot reserve that much memory.
    pub fn new(threads: usize, megabytes: usize) -> Result<Self, Error> {
        Engine::new(threads, megabytes).map(Self)
    }

    /// The value and a best move, or as much as the limits allow.
    pub fn solve<G: Game>(&mut self, position: &G, limits: &Limits) -> Solution<G::Move> {
        self.analyse(position, limits, Detail::default())
    }

    /// Like [`solve`](Self::solve), with a best line, the values of all moves, or the outcome alone.
    pub fn analyse<G: Game>(&mut self, position: &G, limits: &Limits, detail: Detail) -> Solution<G::Move> {
        self.0.clear();
        self.0.analyse(position, limits, detail)
    }

    /// The expected values of SOS with a die, on one thread. There is no best line, since it depends
    /// on the rolls.
    ///
    /// ```
    /// use napkin::{Detail, Limits, Solver};
    ///
    /// let position = "SS--OOSSO".parse()?;
    /// let solution = Solver::new(1, 64)?.solve_with_die(&position, &Limits::none(), Detail::default());
    /// assert!(solution.exact && (solution.value - 1.0 / 6.0).abs() < 1e-9);
    /// # Ok::<(), napkin::Error>(())
    /// ```
    pub fn solve_with_die(
        &mut self,
        position: &sos::Position,
        limits: &Limits,
        detail: Detail,
    ) -> DiceSolution<sos::Move> {
        position.solve_with_die(limits, detail, self.0.store.most_bytes())
    }
}
