//! Whether `Y` is faster than `N`. A busy machine can change the answer, so it is only reported.

use std::time::Duration;

use super::entry::{Case, Checked, Entry, unless_failed};
use super::verdict::Check;
use crate::Heuristic;
use crate::arena::halt::Halt;
use crate::arena::protocol::refereed::Parameters;
use crate::dots::Position;
use crate::text::duration;

/// Twelve free lines, so one more ply takes at most twelve times as long.
const SIDE: usize = 3;
const MOST_PLIES: u32 = 9;
/// A search this long stands out from the noise of starting up.
const LONG_ENOUGH: Duration = Duration::from_millis(200);

pub fn of_pruning(entry: &Entry<'_>) -> Result<Check, Halt> {
    let (figure, note) = unless_failed(compare(entry))?
        .unwrap_or_else(|| ("-".to_owned(), "Not measured, since it gave no legal line in time.".to_owned()));
    Ok(Check { figure: Some(figure), note: Some(note), ..Check::new("speed", None) })
}

fn compare(entry: &Entry<'_>) -> Checked<(String, String)> {
    let position = Position::new(SIDE, SIDE).map_err(Halt::Failed)?;
    let time = |plies, prunes| -> Checked<Duration> {
        let parameters = Parameters { plies, prunes, heuristic: Heuristic::Points, nodes: 0 };
        Ok(entry.line(&Case { position: position.clone(), parameters })?.1.time())
    };
    let start_up = time(1, false)?.min(time(1, true)?);
    let (mut plies, mut plain) = (1, start_up);
    while plain < start_up + LONG_ENOUGH && plies < MOST_PLIES {
        plies += 1;
        plain = time(plies, false)?;
    }
    let [start_up, plain, pruned] = [start_up, plain, time(plies, true)?].map(|time| time.as_secs_f64());
    let note = format!(
        "At {plies} plies N takes {} and Y takes {}, each with about {} of start-up.",
        duration(plain),
        duration(pruned),
        duration(start_up)
    );
    Ok((format!("{:.1}x", plain / pruned), note))
}
