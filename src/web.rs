//! The board in the browser: a page that knows no rules, and the server that answers it.

mod analyst;
mod api;
mod editing;
mod findings;
mod server;
mod view;

pub use server::serve;
