//! The README and the docs: their quick commands work as printed, and their links lead somewhere.
//!
//! Every line of an `sh` block that starts with one of our commands is run, and every `$` line of a
//! `console` block must print what follows it, where `...` stands for any lines. Blocks marked
//! `slow` are left out.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{NAPKIN, eventually, json_lines, run_command, signal, spawn};
use crate::naive::{Oracle, Sos};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain([root().join("README.md")]).filter(|path| path.extension().unwrap() == "md");
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Each command, and the lines that it should print.
fn examples(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut found: Vec<(&str, Vec<&str>)> = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        let (kind, body) = block.split_once('\n').unwrap();
        for line in body.lines() {
            let is_ours = ["sos ", "dox ", "napkin "].iter().any(|command| line.starts_with(command));
            match (kind, line.strip_prefix("$ ")) {
                ("sh", _) if is_ours => found.push((line, vec!["..."])),
                ("console", Some(command)) => found.push((command, Vec::new())),
                ("console", None) => found.last_mut().unwrap().1.push(line),
                _ => {}
            }
        }
    }
    found
}

fn fits(expected: &[&str], printed: &[&str]) -> bool {
    match expected {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && fits(rest, &printed[1..]),
    }
}

/// The search path, with our commands first.
fn path() -> String {
    format!("{}:{}", Path::new(NAPKIN).parent().unwrap().display(), std::env::var("PATH").unwrap())
}

#[test]
fn quick_commands_work_as_printed() {
    let mut count = 0;
    for (page, text) in pages() {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(root().join("samples"), folder.path().join("samples")).unwrap();
        for (command, expected) in examples(&text) {
            let mut shell = Command::new("sh");
            shell.args(["-c", command]).env("PATH", path()).current_dir(&folder);
            let done = run_command(&mut shell, b"quit\n");
            let printed: Vec<&str> = done.out.lines().collect();
            assert!(
                done.succeeded && fits(&expected, &printed),
                "{page:?}: {command}\n{}{}",
                done.out,
                done.err
            );
            count += 1;
        }
    }
    assert!(count > 20, "only {count} commands were found");
}

#[test]
fn links_lead_to_files() {
    for (page, text) in pages() {
        let targets = text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.starts_with("http")) {
            assert!(page.parent().unwrap().join(target).exists(), "{page:?}: {target}");
        }
    }
}

/// A block marked `text value V MOVE=V ...` pictures an SOS board, with a caption beside it.
#[test]
fn pictured_boards_have_their_stated_values() {
    let page = fs::read_to_string(root().join("docs/solving-sos.md")).unwrap();
    let blocks: Vec<&str> = page.split("```text value ").skip(1).collect();
    assert!(blocks.len() >= 10);
    for block in blocks {
        let (claims, picture) = block.split("```").next().unwrap().split_once('\n').unwrap();
        let rows = picture.lines().map(|line| line.split("  ").next().unwrap().replace(' ', ""));
        let board = Sos::parse(&Vec::from_iter(rows.filter(|row| !row.is_empty())).join("/"));
        let (mut claims, mut oracle) = (claims.split(' '), Oracle::new());
        assert_eq!(claims.next().unwrap().parse(), Ok(oracle.value(&board)), "{board}");
        for (mv, value) in claims.map(|claim| claim.split_once('=').unwrap()) {
            assert!(
                oracle.move_values(&board).contains(&(mv.into(), value.parse().unwrap())),
                "{board} {mv}"
            );
        }
    }
}

#[test]
fn the_slurm_script_waits_for_the_save_and_requeues_only_after_the_warning() {
    let page = fs::read_to_string(root().join("docs/long-solves.md")).unwrap();
    let script = page.split("```bash\n").nth(1).unwrap().split("```").next().unwrap().replace("64G", "64");
    for (name, status) in [("USR1", 0), ("TERM", 143)] {
        let (folder, mut bash) = (tempfile::tempdir().unwrap(), Command::new("bash"));
        bash.args(["-c", &format!("scontrol() {{ : > requeued; }}\n{script}")]).current_dir(&folder);
        let (mut job, _watchdog) = spawn(bash.env("PATH", path()).env("SLURM_CPUS_PER_TASK", "1"));
        eventually(|| folder.path().join("dots-5x6.checkpoint").exists());
        signal(&job, name);
        assert_eq!(job.wait().unwrap().code(), Some(status));
        assert_eq!(json_lines(&fs::read_to_string(folder.path().join("answers.jsonl")).unwrap()).len(), 1);
        assert_eq!(folder.path().join("requeued").exists(), name == "USR1");
    }
}
