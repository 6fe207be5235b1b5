//! Plays a game of Dots and Boxes on one engine: `cargo run --release --example self_play`

use std::time::Duration;

use napkin::{Engine, Error, Game, Limits, dots};

fn main() -> Result<(), Error> {
    let (mut engine, mut position) = (Engine::new(1, 256)?, dots::Position::new(5, 5)?);
    let limits = Limits::none().time(Duration::from_millis(200));
    while let Some(choice) = engine.choose(&position, &limits) {
        let kind = if choice.exact { "exactly" } else { "about" };
        println!(
            "{} draws line {}: {kind} {:+.1}, {} nodes",
            position.mover(),
            choice.best,
            choice.value,
            choice.nodes
        );
        position.play(choice.best)?;
    }
    println!("{position}");
    Ok(())
}
