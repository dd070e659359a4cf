//! NumPy's frozen `RandomState`, so that a seed gives the same draws here and in Python.

use rand::Rng;
use rand_mt::Mt;

pub struct RandomState {
    twister: Mt,
    /// The polar method generates normal samples in pairs.
    spare_normal: Option<f64>,
}

impl RandomState {
    /// `RandomState(seed)`.
    pub fn new(seed: u32) -> Self {
        Self { twister: Mt::new(seed), spare_normal: None }
    }

    /// `RandomState([seed, stream])`: independent streams from one seed.
    pub fn from_stream(seed: u32, stream: u32) -> Self {
        Self { twister: Mt::new_with_key([seed, stream]), spare_normal: None }
    }

    fn next_u32(&mut self) -> u32 {
        Rng::next_u32(&mut self.twister)
    }

    /// A 53-bit uniform in [0, 1).
    pub fn uniform(&mut self) -> f64 {
        let (high, low) = (self.next_u32() >> 5, self.next_u32() >> 6);
        (f64::from(high) * 67_108_864.0 + f64::from(low)) / 9_007_199_254_740_992.0
    }

    pub fn normal(&mut self) -> f64 {
        if let Some(spare) = self.spare_normal.take() {
            return spare;
        }
        loop {
            let (first, second) = (2.0 * self.uniform() - 1.0, 2.0 * self.uniform() - 1.0);
            let radius = first * first + second * second;
            if radius < 1.0 && radius != 0.0 {
                let factor = (-2.0 * radius.ln() / radius).sqrt();
                self.spare_normal = Some(factor * first);
                return factor * second;
            }
        }
    }

    /// An integer in `0..=max`, by masked rejection sampling.
    pub fn sample_integer(&mut self, max: usize) -> usize {
        if max == 0 {
            return 0;
        }
        let mask = u32::MAX >> (max as u32).leading_zeros();
        loop {
            let draw = (self.next_u32() & mask) as usize;
            if draw <= max {
                return draw;
            }
        }
    }

    pub fn shuffle(&mut self, items: &mut [usize]) {
        // Samples as `sample_integer` does, but a rejection swaps an item with itself to avoid an unpredictable branch.
        let mut last = items.len().saturating_sub(1);
        while last > 0 {
            let draw = (self.next_u32() & (u32::MAX >> (last as u32).leading_zeros())) as usize;
            items.swap(last, draw.min(last));
            last -= usize::from(draw <= last);
        }
    }

    pub fn permutation(&mut self, n: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..n).collect();
        self.shuffle(&mut order);
        order
    }
}
