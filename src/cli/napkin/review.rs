//! `napkin review`.

use crate::cli::output::Outcome;

#[derive(Debug, clap::Args)]
pub struct Arguments {}

impl Arguments {
    pub fn run(self) -> Outcome {
        Err(crate::Error::new("this command is not built yet").into())
    }
}
