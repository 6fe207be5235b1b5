//! Ending a program when the referee is killed, and so cannot do that itself.

use std::io::{self, Write};
use std::process::{Child, Command, Stdio};

/// Its input ends when the referee does, however that happens. The last line is the process group to end.
const SCRIPT: &str = r#"trap '' INT TERM HUP
while read -r line; do group=$line; done
[ -z "$group" ] || kill -s KILL -- "-$group""#;

/// A shell that outlives the referee. Only Unix has one.
pub struct Guard(Option<Child>);

impl Guard {
    pub fn start() -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell
            .args(["-c", SCRIPT])
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut shell, 0);
        cfg!(unix).then(|| shell.spawn()).transpose().map(Self)
    }

    /// Names the leader of the group that is running now.
    pub fn watch(&self, leader: Option<u32>) {
        if let Some(mut input) = self.0.as_ref().and_then(|shell| shell.stdin.as_ref()) {
            // A game is no less fair for the loss of its guard.
            let _ = input.write_all(leader.map_or("\n".to_owned(), |id| format!("{id}\n")).as_bytes());
        }
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.0.as_mut().map(Child::wait);
    }
}
