//! The board in the browser.

mod drawing;

pub use drawing::Drawn;

/// Defines `drawBoard`, which turns the JSON of [`Drawn::drawing`] into an SVG element.
pub const BOARD_SCRIPT: &str = include_str!("web/page/board.js");
/// The look of that element, in light and dark.
pub const BOARD_STYLE: &str = include_str!("web/page/board.css");
