//! Saving by a file's own permissions and links, through `sos`.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::common::{Run, SOS, run_command};

const SAVED: &str = "SIZE: 1 ROWS, 3 COLUMNS\nSCORE: 0 1\nSOS\n";
const OLD: &str = "An older file, which is longer than the one that takes its place.\n";
const NOBODY: u32 = 65534;

/// Holds `in`, an old `out`, and `sos` where any user can run it.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::write(folder.path("in"), "SIZE: 1 ROWS, 3 COLUMNS\nSCORE: 0 0\nS-S\n").unwrap();
        fs::write(folder.path("out"), OLD).unwrap();
        // Copied by another process: a child of this one could inherit the copy still open, and busy.
        run_command(Command::new("cp").arg(SOS).arg(folder.path("sos")), b"").ok();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn set_mode(&self, name: &str, mode: u32) {
        fs::set_permissions(self.path(name), Permissions::from_mode(mode)).unwrap();
    }

    fn shell(&self, line: &str) -> Run {
        run_command(Command::new("sh").current_dir(&self.0).args(["-c", line]), b"")
    }

    /// Permissions do not bind root.
    fn save_as_a_plain_user(&self) -> Run {
        let mut command = Command::new(self.path("sos"));
        if self.path("in").metadata().unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        run_command(command.current_dir(&self.0).args(["in", "10", "out"]), b"")
    }
}

#[test]
fn an_open_stream_is_written_where_it_stands() {
    for target in ["/dev/stdout >> out", "/dev/fd/1 >> out", "/dev/stderr 2>> out", "/dev/fd/3 3>> out"] {
        let folder = Folder::new();
        folder.shell(&format!("./sos in 10 {target}")).ok();
        let text = folder.text("out");
        assert!(text.starts_with(OLD) && text.ends_with(SAVED), "{target}: {text}");
    }
    let folder = Folder::new();
    folder.shell("(./sos in 10 /dev/stdout; echo next) > out").ok();
    assert!(folder.text("out").ends_with(&format!("{SAVED}next\n")));
    assert!(folder.shell("./sos in 10 /dev/stdout").ok().ends_with(SAVED));
    assert_eq!(folder.shell("mkfifo pipe; ./sos in 10 pipe > /dev/null & cat pipe").ok(), SAVED);
}

#[test]
fn the_permissions_of_the_file_decide_and_are_kept() {
    let modes = [(0o555, 0o666, true), (0o777, 0o666, true), (0o1777, 0o666, true), (0o777, 0o444, false)];
    for (folder_mode, file_mode, saves) in modes {
        let folder = Folder::new();
        folder.set_mode("out", file_mode);
        folder.set_mode(".", folder_mode);
        let identity = || folder.path("out").metadata().map(|file| (file.mode(), file.uid())).unwrap();
        let (before, done) = (identity(), folder.save_as_a_plain_user());
        folder.set_mode(".", 0o700);
        assert_eq!((done.succeeded, done.err.contains("out: cannot save")), (saves, !saves), "{done:?}");
        assert_eq!(folder.text("out"), if saves { SAVED } else { OLD });
        assert_eq!((identity(), fs::read_dir(&folder.0).unwrap().count()), (before, 3));
    }
}

#[test]
fn a_reader_of_the_old_file_still_has_all_of_it() {
    let folder = Folder::new();
    folder.set_mode("out", 0o640);
    let reader = fs::File::open(folder.path("out")).unwrap();
    folder.shell("./sos in 10 out").ok();
    assert_eq!([std::io::read_to_string(reader).unwrap(), folder.text("out")], [OLD, SAVED]);
    assert_eq!(folder.path("out").metadata().unwrap().mode() & 0o777, 0o640);
}

#[test]
fn links_are_followed_and_kept() {
    let folder = Folder::new();
    fs::create_dir(folder.path("links")).unwrap();
    for (link, target) in
        [("soft", "../out"), ("chain", "dangling"), ("dangling", "../new"), ("loop", "loop")]
    {
        symlink(target, folder.path("links").join(link)).unwrap();
    }
    fs::hard_link(folder.path("out"), folder.path("hard")).unwrap();
    folder.shell("./sos in 10 links/soft && ./sos in 10 links/chain").ok();
    assert_eq!(["out", "hard", "new"].map(|name| folder.text(name)), [SAVED; 3]);
    assert!(folder.shell("./sos in 10 links/loop").err.contains("links/loop: cannot save"));
    assert!(fs::read_dir(folder.path("links")).unwrap().all(|link| link.unwrap().path().is_symlink()));
}
