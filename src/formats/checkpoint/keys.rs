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
    use crate::search::exact::ProofStore;
    use crate::search::rules::MoveId;

    /// The number of the keys. Then the key of the position after `moves`, under those of the empty
    /// board, and where a value of 1 lies among the bounds that are stored there.
    fn pin<G: Keyed>(size: &str, moves: &[MoveId], cpu: Cpu) -> String {
        let (mut position, mut store) = (size.parse::<G>().unwrap(), ProofStore::new(1 << 20).unwrap());
        let keys = position.keys();
        store.cpu = cpu;
        position.solvable().table(&mut store);
        moves.iter().for_each(|&mv| assert_eq!(position.play(position.move_of(mv)), Ok(0)));
        let fork = position.solvable().first_fork(&mut store);
        format!("{keys} {:016x} {:08x} {}", fork.key.place, fork.key.tag, fork.target)
    }

    #[test]
    fn keys_are_pinned_on_boards_of_every_width_and_on_every_processor() {
        for cpu in [Cpu::PORTABLE, Cpu::detect()] {
            let sos = ["1x20", "4x4", "5x5", "5x6", "6x6", "12x12"]
                .map(|size| pin::<sos::Position>(size, &[0, 19], cpu));
            let dots = ["4x4", "5x6", "6x6", "7x7", "10x10"]
                .map(|size| pin::<dots::Position>(size, &[0, 7, 17], cpu));
            let advice = "raise the number of the keys that have changed, then pin them";
            assert_eq!([&sos[..], &dots[..]].concat(), [""], "{advice}");
        }
    }
}
