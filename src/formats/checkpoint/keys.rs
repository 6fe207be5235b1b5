//! Which releases can use each other's caches.

use crate::game::notation::Notated;
use crate::{dots, sos};

pub trait Keyed: Notated {
    /// Rises whenever this root's old entries would be false or of no use: when its keys change, or what
    /// the bounds under a key mean, or the bytes of an entry.
    fn keys(&self) -> u32;
}

impl Keyed for sos::Position {
    fn keys(&self) -> u32 {
        if self.is_solved_in_one_word() { 1 } else { 2 }
    }
}

impl Keyed for dots::Position {
    fn keys(&self) -> u32 {
        1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bits::Cpu;
    use crate::search::exact::cache;
    use crate::{Detail, Engine, Limits};

    /// The number of the keys, and a sum of the caches that short searches leave.
    fn fingerprint<G: Keyed>(sizes: &[&str], cpu: Cpu) -> (u32, u32) {
        let mut bytes = Vec::new();
        for position in sizes.iter().map(|size| size.parse::<G>().unwrap()) {
            let (mut engine, before) = (Engine::new(1, 1).unwrap(), bytes.len());
            engine.store.cpu = cpu;
            engine.analyse(
                &position,
                &Limits::none().nodes(5000),
                Detail { proof_only: true, ..Detail::default() },
            );
            cache::write(position.solvable().table(&mut engine.store), &mut bytes).unwrap();
            assert!(bytes.len() > before, "{position} left no entry");
        }
        (sizes[0].parse::<G>().unwrap().keys(), crc32fast::hash(&bytes))
    }

    /// The samples in `tests/data` tell new keys from a new order of search, but only on small boards.
    #[test]
    fn keys_are_pinned_on_boards_of_every_width_and_on_every_processor() {
        for cpu in [Cpu::PORTABLE, Cpu::detect()] {
            let sos = fingerprint::<sos::Position>(&["1x20", "4x4", "5x5", "5x6"], cpu);
            let wide_sos = fingerprint::<sos::Position>(&["6x6", "12x12"], cpu);
            let dots = fingerprint::<dots::Position>(&["4x4", "5x6", "7x7", "10x10"], cpu);
            assert_eq!(
                [sos, wide_sos, dots],
                [(1, 2_519_593_970), (2, 312_054_022), (1, 1_389_503_213)],
                "raise the keys' number unless only the search has changed, then pin these"
            );
        }
    }
}
