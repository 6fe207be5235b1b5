//! Two workers on one thread, each of which computes while the other's buckets come from memory.

/// Runs `work` twice at once. Each copy is given a function that lets the other go on for a while.
#[cfg(target_arch = "x86_64")]
pub fn take_turns(work: &dyn Fn(&mut dyn FnMut())) {
    use corosensei::ScopedCoroutine;
    use corosensei::stack::DefaultStack;

    let Ok(stack) = DefaultStack::new(crate::search::threads::STACK_BYTES) else { return work(&mut || {}) };
    ScopedCoroutine::with_stack(stack, |first, ()| work(&mut || first.suspend(()))).scope(|mut second| {
        work(&mut || {
            if !second.done() {
                second.resume(());
            }
        });
        while !second.done() {
            second.resume(());
        }
    });
}

/// Other processors are not asked to prefetch, so there is no wait to fill.
#[cfg(not(target_arch = "x86_64"))]
pub fn take_turns(work: &dyn Fn(&mut dyn FnMut())) {
    work(&mut || {});
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use std::cell::{Cell, RefCell};

    #[test]
    fn the_copies_alternate_and_both_finish() {
        for (lengths, expected) in [([2, 4], [0, 1, 0, 1, 1, 1]), ([4, 2], [0, 1, 0, 1, 0, 0])] {
            let (copies, steps) = (Cell::new(0), RefCell::new(Vec::new()));
            super::take_turns(&|give_way| {
                let copy = copies.replace(1);
                for _ in 0..lengths[copy] {
                    steps.borrow_mut().push(copy);
                    give_way();
                }
            });
            assert_eq!(steps.into_inner(), expected);
        }
    }
}
