//! The log: one JSON object a line, only ever added to.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::record::{FORMAT, Record};
use crate::Error;
use crate::text::MAX_INPUT_BYTES;

pub struct Log {
    file: File,
    path: PathBuf,
}

/// How a log ends.
enum Tail {
    Clean,
    /// With a whole game, but no newline.
    Unterminated,
    /// With part of a game.
    Torn,
}

impl Log {
    /// Shows every logged game to `accept`, and changes the file only once all are accepted.
    pub fn resume(path: &Path, mut accept: impl FnMut(Record) -> Result<(), Error>) -> Result<Self, Error> {
        let unusable = |cause| unusable(cause).at(path.display());
        // A device or a pipe has no past to read.
        let is_file = path.metadata().map_or(true, |metadata| metadata.is_file());
        let mut file =
            OpenOptions::new().read(is_file).append(true).create(true).open(path).map_err(unusable)?;
        if is_file {
            lock(&file).map_err(|fault| fault.at(path.display()))?;
            let mut games = read_log(path)?;
            while let Some(record) = games.next() {
                accept(record?).map_err(|fault| games.locate(fault))?;
            }
            let mended = match games.tail {
                Tail::Clean => Ok(()),
                Tail::Unterminated => file.write_all(b"\n"),
                // Windows cannot shorten a file through a handle that appends.
                Tail::Torn => {
                    OpenOptions::new().write(true).open(path).and_then(|file| file.set_len(games.bytes))
                }
            };
            mended.map_err(unusable)?;
        }
        Ok(Self { file, path: path.to_owned() })
    }

    /// One write for a whole line, so that only a failing machine or a full disk can tear it.
    pub fn append(&mut self, record: &Record) -> Result<(), Error> {
        let line = serde_json::to_string(record).map_err(io::Error::from);
        line.and_then(|line| self.file.write_all((line + "\n").as_bytes()))
            .map_err(|cause| unusable(cause).at(self.path.display()))
    }
}

/// The games of a log, read one at a time.
pub struct LoggedGames<'a> {
    reader: BufReader<File>,
    path: &'a Path,
    /// The lines read so far, and their bytes, leaving out a torn one.
    lines: u64,
    bytes: u64,
    tail: Tail,
}

pub fn read_log(path: &Path) -> Result<LoggedGames<'_>, Error> {
    let file = File::open(path).map_err(|cause| unusable(cause).at(path.display()))?;
    Ok(LoggedGames { reader: BufReader::new(file), path, lines: 0, bytes: 0, tail: Tail::Clean })
}

impl LoggedGames<'_> {
    fn locate(&self, fault: Error) -> Error {
        fault.at(format_args!("{}: line {}", self.path.display(), self.lines))
    }
}

impl Iterator for LoggedGames<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let mut line = Vec::new();
            match self.reader.by_ref().take(MAX_INPUT_BYTES as u64).read_until(b'\n', &mut line) {
                Ok(0) => return None,
                Ok(_) => self.lines += 1,
                Err(cause) => return Some(Err(unusable(cause).at(self.path.display()))),
            }
            if !line.ends_with(b"\n") && line.len() < MAX_INPUT_BYTES {
                if is_torn(&line) {
                    self.tail = Tail::Torn;
                    return None;
                }
                self.tail = Tail::Unterminated;
            }
            self.bytes += line.len() as u64;
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            if !text.is_empty() {
                return Some(parse(text).map_err(|fault| self.locate(fault)));
            }
        }
    }
}

/// Whether this is how one of our lines begins, and not all of it.
fn is_torn(line: &[u8]) -> bool {
    let opening = format!("{{\"format\":{FORMAT},\"tournament\":\"");
    line.iter().zip(opening.bytes()).all(|(&found, expected)| found == expected)
        && serde_json::from_slice::<serde_json::Value>(line).is_err_and(|fault| fault.is_eof())
}

fn parse(line: &[u8]) -> Result<Record, Error> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let not_a_game = |_| Error::unexpected(&String::from_utf8_lossy(line), "a game logged by napkin match");
    match serde_json::from_slice::<Version>(line).map_err(not_a_game)?.format {
        FORMAT => serde_json::from_slice(line).map_err(not_a_game),
        other => Err(Error::new(format!("found log format {other}, expected {FORMAT}; use a newer napkin"))),
    }
}

fn unusable(cause: io::Error) -> Error {
    Error::new(format!("cannot use the log: {cause}"))
}

/// A file system without locks is no reason to refuse.
#[cfg(unix)]
fn lock(file: &File) -> Result<(), Error> {
    use std::os::fd::AsRawFd;
    // SAFETY: the descriptor is open for as long as `file` is borrowed.
    let failed = unsafe { libc::flock(file.as_raw_fd(), libc::LOCK_EX | libc::LOCK_NB) } != 0;
    match failed && io::Error::last_os_error().kind() == io::ErrorKind::WouldBlock {
        true => Err(Error::new("another tournament is writing this log")),
        false => Ok(()),
    }
}

#[cfg(not(unix))]
fn lock(_file: &File) -> Result<(), Error> {
    Ok(())
}
