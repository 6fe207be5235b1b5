//! Linear least squares, one observation at a time.

use nalgebra::{SMatrix, SVector};

/// The normal equations for `N` weights.
#[derive(Clone, Copy)]
pub struct Regression<const N: usize> {
    products: SMatrix<f64, N, N>,
    targets: SVector<f64, N>,
}

impl<const N: usize> Regression<N> {
    /// `ridge`, above 0, pulls the weight of a count that is rarely seen towards zero.
    pub fn new(ridge: f64) -> Self {
        Self { products: SMatrix::identity() * ridge, targets: SVector::zeros() }
    }

    /// Asks that the weighted counts come to `target`.
    pub fn observe(&mut self, counts: [f64; N], target: f64, importance: f64) {
        let counts = SVector::from(counts);
        self.products += importance * counts * counts.transpose();
        self.targets += importance * target * counts;
    }

    /// The weights with the least squared error.
    pub fn solve(self) -> [f64; N] {
        let factors = self.products.cholesky().expect("the ridge makes the matrix positive definite");
        factors.solve(&self.targets).into()
    }
}

#[test]
fn exact_observations_give_their_weights_back() {
    let mut regression = Regression::new(1e-9);
    (0..5).map(f64::from).for_each(|x| regression.observe([1.0, x], 3.0 - 2.0 * x, 1.0));
    let [constant, slope] = regression.solve();
    assert!((constant - 3.0).abs() < 1e-6 && (slope + 2.0).abs() < 1e-6);
}
