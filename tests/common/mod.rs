//! Running the commands as a user would.
#![allow(dead_code)] // Each test file uses its own part.

use std::io::Write;
use std::process::{Command, Stdio};

pub const SOS: &str = env!("CARGO_BIN_EXE_sos");
pub const DOX: &str = env!("CARGO_BIN_EXE_dox");
pub const NAPKIN: &str = env!("CARGO_BIN_EXE_napkin");

#[derive(Debug)]
pub struct Run {
    pub succeeded: bool,
    pub out: String,
    pub err: String,
}

impl Run {
    /// Standard output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert!(self.succeeded, "{self:?}");
        self.out
    }

    /// Standard error of a run that must have failed without a result.
    #[track_caller]
    pub fn refused(self) -> String {
        assert!(!self.succeeded && self.out.is_empty() && !self.err.is_empty(), "{self:?}");
        self.err
    }
}

/// Fails the test if the command panics or is killed.
#[track_caller]
pub fn run_command(command: &mut Command, input: &[u8]) -> Run {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A command may end without reading all of its input.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.code().is_some() && !err.contains("panicked"), "{command:?}: {err}");
    Run { succeeded: output.status.success(), out, err }
}

#[track_caller]
pub fn run(program: &str, arguments: &[&str], input: &str) -> Run {
    run_command(Command::new(program).args(arguments), input.as_bytes())
}

/// For arguments with no spaces in them.
#[track_caller]
pub fn run_words(program: &str, words: &str, input: &str) -> Run {
    run(program, &words.split_whitespace().collect::<Vec<_>>(), input)
}

pub fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Says that a test cannot run here. The harness would hide the message of `eprintln!`.
pub fn skip(reason: &str) {
    std::io::stderr().write_all(format!("SKIPPED: {reason}\n").as_bytes()).unwrap();
}

/// The status that a shell would report.
#[cfg(unix)]
pub fn shell_status(status: std::process::ExitStatus) -> i32 {
    use std::os::unix::process::ExitStatusExt;
    status.code().or(status.signal().map(|signal| 128 + signal)).unwrap()
}
