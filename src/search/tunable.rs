//! Weights that are constants, except under the `tuning` feature, where a tuner can vary them.

#[cfg(feature = "tuning")]
use std::sync::atomic::{AtomicI8, Ordering::Relaxed};

#[cfg(not(feature = "tuning"))]
pub struct Tunable<const N: usize>(pub [i8; N]);

#[cfg(feature = "tuning")]
pub struct Tunable<const N: usize>(pub [AtomicI8; N]);

impl<const N: usize> Tunable<N> {
    #[inline(always)]
    pub fn get(&self) -> [i8; N] {
        #[cfg(not(feature = "tuning"))]
        return self.0;
        #[cfg(feature = "tuning")]
        return std::array::from_fn(|index| self.0[index].load(Relaxed));
    }
}

/// Declares [`Tunable`]s. A tuner rewrites each `NAME = [...]` where it stands.
macro_rules! tunable {
    ($($(#[$doc:meta])* $name:ident = [$($weight:literal),*];)*) => {
        $(
            $(#[$doc])*
            #[cfg(not(feature = "tuning"))]
            pub const $name: $crate::search::tunable::Tunable<{ [$($weight),*].len() }> =
                $crate::search::tunable::Tunable([$($weight),*]);

            $(#[$doc])*
            #[cfg(feature = "tuning")]
            pub static $name: $crate::search::tunable::Tunable<{ [$($weight),*].len() }> =
                $crate::search::tunable::Tunable([$(std::sync::atomic::AtomicI8::new($weight)),*]);
        )*

        /// The solver's move-order weights, by name. A change takes effect at once, in every solver.
        #[cfg(feature = "tuning")]
        pub static ORDER_WEIGHTS: &[(&str, &[std::sync::atomic::AtomicI8])] =
            &[$((stringify!($name), &$name.0)),*];
    };
}
pub(crate) use tunable;
