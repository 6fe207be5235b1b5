//! Timing a student's own program, with its start-up apart.

use std::time::Duration;

use crate::arena::{Caller, Conditions, Entrant, Halt, Parameters, Program, Refereed};
use crate::measure::stopwatch::Sample;
use crate::measure::summary::{Summary, sample_each};
use crate::{Error, Heuristic, Monitor};

pub const METHOD: &str = "A program is timed by the clock, from its start to its end, which in SOS is a whole \
    turn. It is given heuristic 1 and as many plies as reach the end, or two billion nodes, unless its command sets \
    them itself. Its start-up is its median time with one move left, and is taken off every other time. `<` marks a \
    time that is lost in the noise of starting up. Its nodes are not known.";

const LONGEST_START_UP: Duration = Duration::from_secs(10);
/// Ample, and within a signed 32-bit number.
const NODES: u64 = 2_000_000_000;

/// One program, with or without pruning.
pub struct Timed<'a> {
    pub name: String,
    program: &'a Program,
    prunes: bool,
    pub start_up: StartUp,
}

/// In seconds.
#[derive(Clone, Copy, Default)]
pub struct StartUp {
    pub median: f64,
    /// A search that takes less than this cannot be told from none.
    pub noise: f64,
}

/// What a program did wrong, and where.
pub type Fault = String;

/// Refuses a program that cannot answer even these positions, which have one move left.
pub fn prepare<'a, G: Refereed>(
    entrants: &'a [Entrant],
    last_moves: &[G],
    monitor: &Monitor,
) -> Result<Vec<Timed<'a>>, Halt> {
    let mut all = Vec::new();
    for (name, program) in entrants.iter().filter_map(|entrant| Some((&entrant.name, entrant.program()?))) {
        let refusal = |reason: String| Halt::from(Error::new(reason).at(format_args!("player {name}")));
        let missing = G::missing_placeholder(program).map(|missing| format!("its command has no {missing}"));
        let caller = Caller::new(Conditions::strict(LONGEST_START_UP), monitor)?;
        caller
            .obstacle(program, &last_moves[0])?
            .or(missing)
            .map_or(Ok(()), |reason| Err(refusal(reason)))?;
        let timed = |name, prunes, start_up| Timed { name, program, prunes, start_up };
        let idle = timed(name.clone(), true, StartUp::default());
        let Summary { seconds, timeouts, .. } =
            idle.row(last_moves, LONGEST_START_UP, monitor)?.map_err(refusal)?;
        if timeouts > 0 {
            return Err(refusal(format!(
                "it took more than {} s with one move left",
                LONGEST_START_UP.as_secs()
            )));
        }
        let (median, spread) =
            (seconds.median.value, seconds.upper_quartile.value - seconds.lower_quartile.value);
        // The referee looks at a program at intervals of a sixteenth of its time so far.
        let start_up = StartUp { median, noise: spread.max(median / 8.0) };
        let arguments = |prunes| G::search_arguments(Parameters { prunes, ..Parameters::default() });
        match program.mentions(G::SEARCH_PLACEHOLDER) && arguments(true) != arguments(false) {
            true => all.extend([
                timed(format!("{name} N"), false, start_up),
                timed(format!("{name} Y"), true, start_up),
            ]),
            false => all.push(timed(name.clone(), true, start_up)),
        }
    }
    Ok(all)
}

impl Timed<'_> {
    pub fn row<G: Refereed>(
        &self,
        positions: &[G],
        limit: Duration,
        monitor: &Monitor,
    ) -> Result<Result<Summary, Fault>, Halt> {
        let timeout = limit.saturating_add(Duration::from_secs_f64(self.start_up.median));
        let (caller, mut fault) = (Caller::new(Conditions::strict(timeout), monitor)?, None);
        let samples = sample_each(positions, |position| {
            let plies = position.moves_left() as u32;
            let parameters =
                Parameters { nodes: NODES, plies, prunes: self.prunes, heuristic: Heuristic::Points };
            let call = caller.call(self.program, position, parameters)?;
            if let Some(reason) = call.turn.as_ref().err().filter(|_| !call.timed_out()) {
                fault = Some(format!("given {} {position}, it {reason}", G::NAME));
                return Err(Halt::Interrupted);
            }
            let seconds = (call.time().as_secs_f64() - self.start_up.median).max(0.0);
            Ok(Sample { answer: call.turn.ok(), nodes: 0, seconds })
        });
        fault.map_or_else(|| Ok(Ok(Summary::of(&samples?))), |fault| Ok(Err(fault)))
    }
}
