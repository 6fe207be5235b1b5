//! The children that have left a program's process group, which Linux alone can list.

use std::fs;

use libc::{SIGKILL, SIGSTOP, c_int, pid_t};

pub fn end_descendants(leader: u32) {
    // Each is stopped before it is read, so that it adds no more.
    let mut family = Vec::from_iter(pid_t::try_from(leader));
    let mut next = 0;
    while let Some(&member) = family.get(next) {
        signal(member, SIGSTOP);
        family.extend(children(member));
        next += 1;
    }
    family.into_iter().rev().for_each(|member| signal(member, SIGKILL));
}

fn children(parent: pid_t) -> Vec<pid_t> {
    let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let lists: Vec<String> =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    lists.iter().flat_map(|list| list.split_whitespace()).filter_map(|child| child.parse().ok()).collect()
}

fn signal(target: pid_t, number: c_int) {
    // SAFETY: `kill` takes two numbers and touches no memory of ours.
    unsafe { libc::kill(target, number) };
}
