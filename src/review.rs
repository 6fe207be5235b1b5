//! Games as they were played: reading one, and valuing its every move.

mod any_game;
mod note;
mod reviewer;

pub(crate) use any_game::in_either_game;
pub use any_game::{AnyGame, split_name};
pub use note::{Finding, Note, deciding_move, value_of_move};
pub use reviewer::{Review, Stint};
