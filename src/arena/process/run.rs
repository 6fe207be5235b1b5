//! Running a program that may crash, hang, print for ever or leave children behind.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

pub use super::guard::Guard;
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::Monitor;
use crate::arena::halt::Halt;
use crate::text::decode;

/// Room to print the largest board after every letter of its longest turn.
pub const MAX_OUTPUT_MB: u64 = 16;
const MAX_OUTPUT_BYTES: u64 = MAX_OUTPUT_MB << 20;

/// A longer gap between two looks at a program means that the job was suspended, and is not charged.
const LONGEST_GAP: Duration = Duration::from_millis(250);

/// A program's standard streams. They are nameless files rather than pipes, which a stray child could hold
/// open for ever.
pub struct Streams {
    /// One empty line, so that the file's offset shows whether the program read it.
    input: File,
    output: File,
    errors: File,
}

impl Streams {
    pub fn attached_to(command: &mut Command) -> io::Result<Self> {
        let (mut input, output, errors) =
            (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        input.write_all(b"\n")?;
        input.rewind()?;
        command.stdin(input.try_clone()?).stdout(output.try_clone()?).stderr(errors.try_clone()?);
        Ok(Self { input, output, errors })
    }
}

/// A program and its children, all ended when this is dropped.
pub struct Running<'a> {
    child: Box<dyn ChildWrapper>,
    guard: &'a Guard,
    started: Instant,
    streams: &'a Streams,
}

#[derive(Clone, Copy, Debug)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

/// What a program did.
pub struct Finished {
    pub ending: Ending,
    pub time: Duration,
    pub output: String,
    pub errors: String,
    pub has_read_input: bool,
}

impl<'a> Running<'a> {
    pub fn start(command: Command, streams: &'a Streams, guard: &'a Guard) -> io::Result<Self> {
        let (started, child) = (Instant::now(), set_apart(command).spawn()?);
        guard.watch(Some(child.id()));
        Ok(Self { child, guard, started, streams })
    }

    pub fn finish(mut self, timeout: Duration, monitor: &Monitor) -> Result<Finished, Halt> {
        let ((ending, time), streams) = (self.wait(timeout, monitor)?, self.streams);
        // Ended first, since it shares its offsets in the files with us.
        drop(self);
        let read = || {
            let (output, errors) = (text_of(&streams.output)?, text_of(&streams.errors)?);
            Ok(Finished {
                ending,
                time,
                output,
                errors,
                has_read_input: (&streams.input).stream_position()? > 0,
            })
        };
        read().map_err(Halt::machine)
    }

    fn wait(&mut self, timeout: Duration, monitor: &Monitor) -> Result<(Ending, Duration), Halt> {
        let (mut time, mut last_look) = (Duration::ZERO, self.started);
        loop {
            let now = Instant::now();
            time += (now - std::mem::replace(&mut last_look, now)).min(LONGEST_GAP);
            let status = self.child.try_wait().map_err(Halt::machine)?;
            if monitor.is_cancelled() {
                return Err(Halt::Interrupted);
            }
            if length(&self.streams.output) + length(&self.streams.errors) > MAX_OUTPUT_BYTES {
                return Ok((Ending::Flooded, time));
            }
            if let Some(ending) = status.map(Ending::Exited).or((time >= timeout).then_some(Ending::TimedOut))
            {
                return Ok((ending, time));
            }
            // Short enough to time a quick program fairly, and to catch a flood before it fills the disk.
            thread::sleep((time / 16).clamp(Duration::from_micros(100), Duration::from_millis(5)));
        }
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        #[cfg(target_os = "linux")]
        if matches!(self.child.try_wait(), Ok(None)) {
            super::strays::end_descendants(self.child.id());
        }
        // Both fail only if all are gone already.
        let _ = self.child.start_kill();
        let _ = self.child.inner_mut().kill();
        self.guard.watch(None);
    }
}

impl Ending {
    /// Whether SIGHUP, SIGINT, SIGKILL or SIGTERM ended the program. Shells and Java report 128 more.
    pub fn is_by_outside_signal(self) -> bool {
        let Self::Exited(status) = self else { return false };
        #[cfg(unix)]
        let signal = std::os::unix::process::ExitStatusExt::signal(&status);
        #[cfg(not(unix))]
        let signal = None;
        matches!(signal, Some(1 | 2 | 9 | 15)) || matches!(status.code(), Some(129 | 130 | 137 | 143))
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

/// Fails unless the machine still has what any program needs: disk space, file handles and a process.
pub fn check_machine() -> io::Result<()> {
    const BYTES: usize = 1 << 16;
    const HANDLES: usize = 32;
    let mut file = tempfile::tempfile()?;
    file.write_all(&vec![0; BYTES])?;
    let _handles = (0..HANDLES).map(|_| file.try_clone()).collect::<io::Result<Vec<_>>>()?;
    Guard::start().map(drop)
}

fn length(file: &File) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

fn text_of(mut file: &File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(decode(&bytes))
}
