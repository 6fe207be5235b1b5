//! The `main` functions of the three commands. Each reads the process's arguments and does all of its printing.

mod arguments;
mod dox;
#[cfg(feature = "cli")]
mod napkin;
mod output;
mod session;
mod sos;
mod stats;
mod targets;
mod tree;

use std::process::ExitCode;

use clap::Parser;

/// Runs `sos`.
pub fn sos() -> ExitCode {
    output::finish("sos", sos::Arguments::parse().run())
}

/// Runs `dox`.
pub fn dox() -> ExitCode {
    output::finish("dox", dox::Arguments::parse().run())
}

/// Runs `napkin`.
#[cfg(feature = "cli")]
pub fn napkin() -> ExitCode {
    napkin::main()
}
