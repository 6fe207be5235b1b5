//! The children that have left a program's process group, which Linux alone can list.

use std::fs;

use rustix::process::{Pid, Signal, kill_process};

pub fn end_descendants(leader: u32) {
    // Each is stopped before it is read, so that it adds no more.
    let mut family = Vec::from_iter(i32::try_from(leader));
    let mut next = 0;
    while let Some(&member) = family.get(next) {
        signal(member, Signal::STOP);
        family.extend(children(member));
        next += 1;
    }
    family.into_iter().rev().for_each(|member| signal(member, Signal::KILL));
}

fn children(parent: i32) -> Vec<i32> {
    let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let lists: Vec<String> =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    lists.iter().flat_map(|list| list.split_whitespace()).filter_map(|child| child.parse().ok()).collect()
}

/// One that has ended already needs none.
fn signal(target: i32, signal: Signal) {
    let _ = Pid::from_raw(target).map(|target| kill_process(target, signal));
}
