//! Values every move of an SOS endgame: `cargo run --release --example solve`

use napkin::{Detail, Error, Limits, Solver, sos};

fn main() -> Result<(), Error> {
    let position: sos::Position = "S--SO-".parse()?;
    let solution = Solver::new(1, 64)?.analyse(&position, &Limits::none(), Detail::default().all_moves());
    for (mv, value) in solution.moves {
        println!("{mv} is worth {:+}", value.estimate);
    }
    Ok(())
}
