//! Entrants and their programs: the referee of one game, the round robin with its log and standings, and
//! the checks of an entry against its assignment.

mod builtin;
mod caller;
mod check;
mod dox_protocol;
mod entrant;
mod evidence;
mod grid;
mod halt;
mod history;
mod jobs;
mod log;
mod lots;
mod process;
mod program;
mod protocol;
mod rating;
mod record;
mod referee;
mod schedule;
mod sos_protocol;
mod standings;
mod tournament;
mod unsaved;
mod words;

pub use builtin::safe_greedy;
pub use caller::{Caller, Conditions};
pub use check::{Assignment, Check, Example, Verdict, check_entries};
pub use entrant::{Entrant, check_names, read_roster};
pub use halt::Halt;
pub use history::History;
pub use log::read_log;
pub use lots::Lots;
pub use program::Program;
pub use protocol::{Parameters, Refereed};
pub use rating::{Interval, elo};
pub use record::{Forfeit, Record};
pub use standings::{Placing, Standings};
pub use tournament::{Tournament, default_opening};
pub use words::with_plain_spaces;
