//! Follows a long solve from another thread, and cancels it: `cargo run --release --example progress`

use std::thread;
use std::time::Duration;

use napkin::{Engine, Error, Limits, Monitor, dots};

fn main() -> Result<(), Error> {
    let (mut engine, position) = (Engine::new(2, 256)?, dots::Position::new(5, 6)?);
    let monitor = Monitor::new();
    let limits = Limits::none().monitor(&monitor);
    let solving = thread::spawn(move || engine.solve(&position, &limits));
    for _ in 0..4 {
        thread::sleep(Duration::from_millis(500));
        println!("{:?}", monitor.progress());
    }
    monitor.cancel();
    let value = solving.join().expect("the solve does not panic").value;
    println!("The value is from {} to {}.", value.lower, value.upper);
    Ok(())
}
