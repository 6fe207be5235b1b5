//! Tests that cannot run on this machine.

use std::io::Write;

/// The harness would hide the message of `eprintln!`.
pub fn skip(reason: &str) {
    std::io::stderr().write_all(format!("SKIPPED: {reason}\n").as_bytes()).unwrap();
}
