//! The board in the browser: a page that knows no rules, and the server that answers it.

mod analyst;
mod api;
mod drawing;
mod editing;
mod findings;
mod opponent;
mod server;
mod shapes;
mod study;
mod view;

pub use drawing::{BOARD_SCRIPT, BOARD_STYLE, Drawn, THEME};
pub use opponent::{Level, Opponent};
pub use server::serve;
