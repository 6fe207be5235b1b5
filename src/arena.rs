//! Tournaments: who plays, the referee of one game, the round robin, its log and its standings.

mod builtin;
mod dox_protocol;
mod entrant;
mod grid;
mod log;
mod no_move;
mod process;
mod program;
mod rating;
mod record;
mod referee;
mod schedule;
mod sos_protocol;
mod standings;
mod tournament;
mod unsaved;

pub use builtin::safe_greedy;
pub use entrant::{Entrant, Kind, read_roster};
pub use log::read_log;
pub use rating::{Interval, elo};
pub use record::Record;
pub use referee::Refereed;
pub use standings::{Results, Standings};
pub use tournament::{Tournament, default_opening};
