//! A player's command, and one call of it.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::no_move::NoMove;
use super::process::{Finished, Running};
use crate::Error;
use crate::Monitor;

/// A placeholder such as `{input}`, and the arguments that it stands for.
pub type Filling = (&'static str, Vec<OsString>);

#[derive(Clone, Debug)]
pub struct Program {
    name: String,
    arguments: Vec<String>,
    folder: PathBuf,
}

impl Program {
    /// Splits the command at spaces outside quotes. Nothing else of a shell applies.
    pub fn new(command: &str, folder: &Path) -> Result<Self, Error> {
        // On Windows a backslash is part of a path, where a slash serves as well.
        let plain = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
        let mut words = shell_words::split(&plain)
            .map_err(|_| Error::unexpected(command, "a command whose quotes are closed"))?
            .into_iter();
        let name = words.next().ok_or_else(|| Error::unexpected(command, "a command"))?;
        let folder = std::path::absolute(Path::new(".").join(folder))
            .map_err(|cause| Error::new(format!("cannot find the working folder: {cause}")))?;
        Ok(Self { name, arguments: words.collect(), folder })
    }

    pub fn mentions(&self, placeholder: &str) -> bool {
        self.arguments.iter().any(|word| word.contains(placeholder))
    }

    /// Starts the program and ends it at once: only the system knows what it can start.
    pub fn check_start(&self, fillings: &[Filling]) -> Result<(), NoMove> {
        self.start(fillings).map(drop)
    }

    pub fn call(
        &self,
        fillings: &[Filling],
        timeout: Duration,
        monitor: &Monitor,
    ) -> Result<Finished, NoMove> {
        self.start(fillings)?.finish(timeout, monitor)
    }

    fn start(&self, fillings: &[Filling]) -> Result<Running, NoMove> {
        if !self.folder.is_dir() {
            return Err(NoMove::Forfeit(format!("there is no folder {:?}", self.folder)));
        }
        let mut command = Command::new(self.executable());
        command.args(self.arguments.iter().flat_map(|word| fill(word, fillings))).current_dir(&self.folder);
        let capture = || -> std::io::Result<[File; 2]> {
            let file = tempfile::tempfile()?;
            Ok([file.try_clone()?, file])
        };
        let (output, errors) = (capture().map_err(NoMove::scratch)?, capture().map_err(NoMove::scratch)?);
        Running::start(command, output, errors).map_err(|cause| {
            let message = format!("cannot start {:?}: {cause}{}", self.name, self.advice());
            match cause.kind() {
                std::io::ErrorKind::WouldBlock | std::io::ErrorKind::OutOfMemory => {
                    NoMove::Referee(Error::new(message))
                }
                _ => NoMove::Forfeit(message),
            }
        })
    }

    /// A path is found from the working folder; a bare name is left for the system's `PATH`.
    fn executable(&self) -> PathBuf {
        if self.name.contains('/') { self.folder.join(&self.name) } else { PathBuf::from(&self.name) }
    }

    fn advice(&self) -> &'static str {
        match (self.folder.join(&self.name).is_file(), self.name.contains('/')) {
            (false, _) => "",
            (true, false) => "; for the file in its working folder, put ./ before the name",
            (true, true) => "; the file is there, so check its permissions and any #! line",
        }
    }
}

/// A placeholder alone becomes its arguments. Within a longer word it becomes them joined by spaces.
fn fill(word: &str, fillings: &[Filling]) -> Vec<OsString> {
    if let Some((_, arguments)) = fillings.iter().find(|(placeholder, _)| *placeholder == word) {
        return arguments.clone();
    }
    let (mut filled, mut rest) = (OsString::new(), word);
    let first_in =
        |text: &str| fillings.iter().filter_map(|filling| Some((text.find(filling.0)?, filling))).min();
    while let Some((start, (placeholder, arguments))) = first_in(rest) {
        filled.push(&rest[..start]);
        filled.push(arguments.join(" ".as_ref()));
        rest = &rest[start + placeholder.len()..];
    }
    filled.push(rest);
    vec![filled]
}
