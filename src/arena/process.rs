//! Running a program that may crash, hang, print for ever or leave children behind.

#[cfg(target_os = "linux")]
mod strays;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::no_move::NoMove;
use crate::Monitor;
use crate::error::quoted_up_to;
use crate::text::decode;

/// Room to print the largest board after every letter of its longest turn.
const MAX_OUTPUT_MB: u64 = 16;
const MAX_OUTPUT_BYTES: u64 = MAX_OUTPUT_MB << 20;
const ERROR_TAIL_BYTES: u64 = 4096;
const ERROR_TAIL_CHARACTERS: usize = 200;

/// A program and its children, all ended when this is dropped.
///
/// They print to nameless files rather than pipes, which a stray child could hold open for ever.
pub struct Running {
    child: Box<dyn ChildWrapper>,
    started: Instant,
    output: File,
    errors: File,
}

/// A call that exited with status 0.
pub struct Finished {
    output: File,
}

impl Running {
    /// `output` and `errors` are each two handles on one file: the program's and ours.
    pub fn start(mut command: Command, output: [File; 2], errors: [File; 2]) -> io::Result<Self> {
        let ([its_output, output], [its_errors, errors]) = (output, errors);
        command.stdin(Stdio::null()).stdout(its_output).stderr(its_errors);
        Ok(Self { child: set_apart(command).spawn()?, started: Instant::now(), output, errors })
    }

    pub fn finish(mut self, timeout: Duration, monitor: &Monitor) -> Result<Finished, NoMove> {
        let status = self.wait(timeout, monitor)?;
        if status.success() {
            return Ok(Finished { output: self.output.try_clone().map_err(NoMove::scratch)? });
        }
        let last_words =
            last_line(&self.errors).map_or(String::new(), |line| format!(" after printing {line}"));
        Err(NoMove::Forfeit(format!("crashed ({status}){last_words}")))
    }

    fn wait(&mut self, timeout: Duration, monitor: &Monitor) -> Result<ExitStatus, NoMove> {
        loop {
            let elapsed = self.started.elapsed();
            let status = self.child.try_wait().map_err(NoMove::scratch)?;
            if monitor.is_cancelled() {
                return Err(NoMove::Interrupted);
            }
            if length(&self.output) + length(&self.errors) > MAX_OUTPUT_BYTES {
                return Err(NoMove::Forfeit(format!("printed more than {MAX_OUTPUT_MB} MB of output")));
            }
            if let Some(status) = status {
                return Ok(status);
            }
            if elapsed >= timeout {
                return Err(NoMove::Forfeit(format!("timed out after {} s", timeout.as_secs_f64())));
            }
            // Short enough to time a quick program fairly, and to catch a flood before it fills the disk.
            thread::sleep((elapsed / 16).clamp(Duration::from_micros(100), Duration::from_millis(5)));
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(target_os = "linux")]
        if matches!(self.child.try_wait(), Ok(None)) {
            strays::end_descendants(self.child.id());
        }
        // Both fail only if all are gone already.
        let _ = self.child.start_kill();
        let _ = self.child.inner_mut().kill();
    }
}

/// A group of its own keeps Ctrl-C from the program, and lets its children be ended with it.
fn set_apart(command: Command) -> CommandWrap {
    let mut wrapped = CommandWrap::from(command);
    #[cfg(unix)]
    wrapped.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    {
        // The bits of `CREATE_NEW_PROCESS_GROUP`.
        let mut flags = process_wrap::std::CreationFlags(Default::default());
        flags.0.0 = 0x200;
        wrapped.wrap(flags).wrap(process_wrap::std::JobObject);
    }
    wrapped
}

impl Finished {
    pub fn printed(&self) -> Result<String, NoMove> {
        read_from(&self.output, 0, MAX_OUTPUT_BYTES).map_err(NoMove::scratch)
    }
}

fn length(file: &File) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

fn read_from(mut file: &File, start: u64, limit: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(decode(&bytes))
}

/// Indented lines are passed over, since they are a stack trace and not its message.
fn last_line(file: &File) -> Option<String> {
    let tail = read_from(file, length(file).saturating_sub(ERROR_TAIL_BYTES), ERROR_TAIL_BYTES).ok()?;
    let line = tail.lines().rfind(|line| line.starts_with(|first: char| !first.is_whitespace()))?;
    Some(quoted_up_to(line.trim_end(), ERROR_TAIL_CHARACTERS))
}
