//! The small network that weighs a board's shapes. It works in whole numbers, so the order of the
//! shapes and the machine make no difference.
//!
//! The tool `fit_dots` writes `network.bin`: a row of [`UNITS`] signed bytes for each shape, and then for
//! each outlook [`CASES`] rows, their thresholds and their weights, in 16 bits with the low byte first.

use std::array::from_fn;

use wide::{i16x8, i32x4};

use super::shapes::SHAPES;

/// The sums that the shapes add to.
pub const UNITS: usize = 64;
/// The weighted sums of those that each outlook has.
pub const CASES: usize = 16;
/// The stored number that stands for 1.
pub const ONE: i32 = 256;
/// The same in the row of a shape.
pub const SHAPE_ONE: i32 = 128;

/// Keeps each row within whole cache lines.
#[repr(align(64))]
struct Aligned<T: ?Sized>(T);

static WEIGHTS: &Aligned<[u8]> = &Aligned(*include_bytes!("network.bin"));

type Units = [i16x8; UNITS / 8];

/// The network's result in parts of [`ONE`].
#[inline]
pub fn weigh(outlook: usize, shapes: &[u16]) -> i32 {
    let units = sum(shapes.iter().copied()).map(|unit| unit.max(i16x8::ZERO));
    cases(outlook)
        .map(|(row, threshold, weight)| (dot(&units, &row) / SHAPE_ONE + threshold).max(0) * weight)
        .sum::<i32>()
        / ONE
}

/// The part of the result that comes from some of the shapes, through the sums that all of them make positive.
pub fn share(outlook: usize, shapes: &[u16], is_counted: impl Fn(u16) -> bool) -> i32 {
    let units = sum(shapes.iter().copied()).map(|unit| unit.max(i16x8::ZERO));
    let own = sum(shapes.iter().copied().filter(|&shape| is_counted(shape)));
    let own = from_fn(|lane| own[lane] & wide::CmpGt::cmp_gt(units[lane], i16x8::ZERO));
    let active = cases(outlook).filter(|(row, threshold, _)| dot(&units, row) / SHAPE_ONE + threshold > 0);
    active.map(|(row, _, weight)| dot(&own, &row) / SHAPE_ONE * weight).sum::<i32>() / ONE
}

#[inline(always)]
fn sum(shapes: impl Iterator<Item = u16>) -> Units {
    shapes.fold([i16x8::ZERO; UNITS / 8], |sums, shape| {
        let bytes: &[u8; UNITS] = &WEIGHTS.0.as_chunks().0[usize::from(shape)];
        let row: Units = bytemuck::cast(bytes.map(|byte| i16::from(byte as i8)));
        from_fn(|lane| sums[lane] + row[lane])
    })
}

#[inline(always)]
fn cases(outlook: usize) -> impl Iterator<Item = (Units, i32, i32)> {
    let first = SHAPES * UNITS / 2 + outlook * CASES * (UNITS + 2);
    let [thresholds, weights] = [0, CASES].map(|step| numbers::<CASES>(first + CASES * UNITS + step));
    (0..CASES).map(move |case| (row(first + case * UNITS), thresholds[case].into(), weights[case].into()))
}

#[inline(always)]
fn dot(units: &Units, row: &Units) -> i32 {
    units.iter().zip(row).fold(i32x4::ZERO, |sum, (unit, weights)| sum + unit.dot(*weights)).reduce_add()
}

#[inline(always)]
fn row(first: usize) -> Units {
    bytemuck::cast(numbers::<UNITS>(first))
}

#[inline(always)]
fn numbers<const N: usize>(first: usize) -> [i16; N] {
    let pairs = &WEIGHTS.0.as_chunks().0[first..][..N];
    from_fn(|index| i16::from_le_bytes(pairs[index]))
}
