//! Several workers on one thread, each of which computes while another's buckets come from memory.

/// A worker. Its argument lets the others go on for a while.
type Work<'a> = &'a dyn Fn(&mut dyn FnMut());

/// Runs `copies` of `work` in turns, or fewer if there are no stacks for them.
pub fn take_turns(copies: usize, work: Work<'_>) {
    beside(copies - 1, work, &mut || {});
}

/// Starts `more` copies, one inside the scope of another, and then runs the one that resumes them all.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", unix)))]
fn beside(more: usize, work: Work<'_>, resume_others: &mut dyn FnMut()) {
    use corosensei::ScopedCoroutine;
    use corosensei::stack::DefaultStack;

    let Some(Ok(stack)) = (more > 0).then(|| DefaultStack::new(crate::search::runtime::threads::STACK_BYTES))
    else {
        return work(resume_others);
    };
    ScopedCoroutine::with_stack(stack, |first, ()| work(&mut || first.suspend(()))).scope(|mut copy| {
        beside(more - 1, work, &mut || {
            resume_others();
            if !copy.done() {
                copy.resume(());
            }
        });
        while !copy.done() {
            copy.resume(());
        }
    });
}

/// Other processors are not asked to prefetch, so there is no wait to fill.
#[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", unix))))]
fn beside(_more: usize, work: Work<'_>, resume_others: &mut dyn FnMut()) {
    work(resume_others);
}

#[cfg(all(test, any(target_arch = "x86_64", all(target_arch = "aarch64", unix))))]
mod tests {
    use std::cell::{Cell, RefCell};

    #[test]
    fn the_copies_alternate_and_all_finish() {
        let cases: [(&[usize], &[usize]); 4] = [
            (&[3], &[0, 0, 0]),
            (&[2, 4], &[0, 1, 0, 1, 1, 1]),
            (&[4, 2], &[0, 1, 0, 1, 0, 0]),
            (&[3, 1, 2], &[0, 1, 2, 0, 2, 0]),
        ];
        for (lengths, expected) in cases {
            let (copies, steps) = (Cell::new(0), RefCell::new(Vec::new()));
            super::take_turns(lengths.len(), &|give_way| {
                let copy = copies.replace(copies.get() + 1);
                for _ in 0..lengths[copy] {
                    steps.borrow_mut().push(copy);
                    give_way();
                }
            });
            assert_eq!(steps.into_inner(), expected);
        }
    }
}
