//! Boards as text, and as the data of a drawing.
#![doc(hidden)]

#[cfg(feature = "bindings")]
pub mod drawing;
pub mod picture;
#[cfg(feature = "bindings")]
pub mod shapes;
