//! The bytes of a checkpoint: a title, a line of JSON, the cache, and a CRC-32 of all three.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Take, Write};
use std::path::Path;

use crc32fast::Hasher;

use super::summary::Summary;
use crate::Error;
use crate::cli::save::save_by_renaming;
use crate::search::exact::{Table, cache};
use crate::search::threads::Threads;
use crate::text::MAX_INPUT_BYTES;

const TITLE: &[u8] = b"napkin checkpoint\n";
const SUM_BYTES: usize = 4;

pub fn save(path: &Path, summary: &Summary, table: &Table) -> Result<(), Error> {
    save_by_renaming(path, |stream| {
        let mut out = Summed { stream, sum: Hasher::new() };
        out.write_all(TITLE)?;
        serde_json::to_writer(&mut out, summary)?;
        out.write_all(b"\n")?;
        cache::write(table, &mut out)?;
        out.stream.write_all(&out.sum.finalize().to_le_bytes())
    })
}

/// A checkpoint that has been read as far as its cache. Nothing of it is sure until it is finished.
pub struct Saved {
    pub summary: Summary,
    rest: BufReader<Summed<Take<File>>>,
}

impl Saved {
    /// `None` if there is no such file.
    pub fn open(path: &Path) -> Result<Option<Self>, Error> {
        let foreign = || Error::new("found something else, expected a checkpoint or the name for a new one");
        let length = match fs::metadata(path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
            other => {
                Some(other.map_err(unreadable)?).filter(fs::Metadata::is_file).ok_or_else(foreign)?.len()
            }
        };
        let stream = File::open(path).map_err(unreadable)?.take(length.saturating_sub(SUM_BYTES as u64));
        let mut rest = BufReader::new(Summed { stream, sum: Hasher::new() });
        let mut line = || {
            let mut line = Vec::new();
            rest.by_ref().take(MAX_INPUT_BYTES as u64).read_until(b'\n', &mut line).map_err(unreadable)?;
            Ok::<_, Error>(line)
        };
        if line()? != TITLE {
            return Err(foreign());
        }
        let summary = serde_json::from_slice(&line()?).map_err(|_| damaged())?;
        Ok(Some(Self { summary, rest }))
    }

    /// Reads the cache into `table`, or passes over it, and checks the sum.
    pub fn finish(&mut self, table: Option<&mut Table>, threads: &Threads) -> Result<(), Error> {
        match table {
            Some(table) => cache::read(table, self.summary.cache.table_bytes, threads, &mut self.rest),
            None => io::copy(&mut self.rest, &mut io::sink()).map(drop),
        }
        .map_err(unreadable)?;
        let (Summed { stream, sum }, mut stored) = (self.rest.get_mut(), [0; SUM_BYTES]);
        stream.get_mut().read_exact(&mut stored).map_err(unreadable)?;
        if sum.clone().finalize().to_le_bytes() == stored { Ok(()) } else { Err(damaged()) }
    }
}

fn damaged() -> Error {
    Error::new("the checkpoint is damaged or cut short; restore a copy, or name a new file")
}

fn unreadable(cause: io::Error) -> Error {
    Error::new(format!("cannot read the checkpoint: {cause}"))
}

/// A stream, and the checksum of what has passed through it.
struct Summed<S> {
    stream: S,
    sum: Hasher,
}

impl<S: Read> Read for Summed<S> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.stream.read(bytes).inspect(|&count| self.sum.update(&bytes[..count]))
    }
}

impl<S: Write> Write for Summed<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes).inspect(|&count| self.sum.update(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
