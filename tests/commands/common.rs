//! Running the commands as a user would.

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

/// Far beyond what any command of these tests needs, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(240);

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

/// Kills its process if that outlasts the patience, so that no wait for it or its output can hang.
pub struct Watchdog(#[expect(dead_code, reason = "dropping it ends the watch")] Sender<()>);

pub fn spawn(command: &mut Command) -> (Child, Watchdog) {
    // Under `nohup` the child would inherit an order to ignore SIGHUP.
    #[cfg(unix)]
    // SAFETY: `signal` may be called between a fork and an exec.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            libc::signal(libc::SIGHUP, libc::SIG_DFL);
            Ok(())
        })
    };
    let (child, (watchdog, ended)) = (command.spawn().unwrap(), mpsc::channel());
    let id = child.id().to_string();
    thread::spawn(move || {
        if ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            let kill = if cfg!(unix) { ["sh", "-c", "kill -KILL $0"] } else { ["taskkill", "/F", "/PID"] };
            Command::new(kill[0]).args(&kill[1..]).arg(id).status().unwrap();
        }
    });
    (child, Watchdog(watchdog))
}

/// Sends it twice, as `timeout` does.
#[cfg(unix)]
pub fn signal(child: &Child, name: &str) {
    run("sh", &["-c", &format!("kill -{name} {0} {0}", child.id())], "").ok();
}

#[cfg(unix)]
pub fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    (0..6000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        holds()
    })
}

/// Fails the test if the command panics or is killed.
#[track_caller]
pub fn run_command(command: &mut Command, input: &[u8]) -> Run {
    let (mut child, _watchdog) =
        spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()));
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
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

/// The status that a shell would report.
#[cfg(unix)]
pub fn shell_status(status: std::process::ExitStatus) -> i32 {
    use std::os::unix::process::ExitStatusExt;
    status.code().or(status.signal().map(|signal| 128 + signal)).unwrap()
}
