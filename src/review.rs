//! The value of every move of a game.
