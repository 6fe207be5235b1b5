//! Games as they were played: reading one, and valuing its every move.

mod any_game;

pub(crate) use any_game::in_either_game;
pub use any_game::{AnyGame, split_name};
