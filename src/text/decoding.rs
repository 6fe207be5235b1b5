//! From bytes to text: UTF-8, or UTF-16 after its byte-order mark.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::Error;
use crate::error::NOT_TEXT;

/// The largest SOS file or batch line.
pub const MAX_INPUT_BYTES: usize = 1 << 20;

/// Reads at most one byte past the limit, so that an endless file is refused too.
pub fn read_limited(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::new(format!("cannot read the file: {cause}")))?;
    Ok(bytes)
}

/// Characters that stand for nothing: the zero bytes of UTF-16 without a mark, and the marks inside
/// files that were joined.
pub(super) const PASSED_OVER: [char; 2] = ['\0', '\u{feff}'];

/// Decodes a whole file and ends its lines with `\n`.
///
/// Bytes that are not text become U+FFFD. A title or a comment may hold them; the rest must be [`valid`].
pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.replace(PASSED_OVER, "").replace("\r\n", "\n").replace('\r', "\n")
}

/// Refuses decoded text in which some bytes made no character.
pub fn valid(text: &str) -> Result<&str, Error> {
    match text.contains(char::REPLACEMENT_CHARACTER) {
        true => Err(Error::new(format!("found {NOT_TEXT}, expected text; save the file as UTF-8"))),
        false => Ok(text),
    }
}
