//! A fitted polynomial in one feature.

use wide::f64x4;

use crate::summary::extent;

pub const MAX_DEGREE: usize = 15;

/// Maps the training range of x onto [−1, 1].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub centre: f64,
    pub half_width: f64,
}

impl Scale {
    pub fn from_values(x: &[f64]) -> Self {
        let (low, high) = extent(x);
        Self { centre: (low + high) / 2.0, half_width: if high > low { (high - low) / 2.0 } else { 1.0 } }
    }

    #[inline]
    pub fn transform(self, x: f64x4) -> f64x4 {
        (x - self.centre) * self.half_width.recip()
    }
}

/// One step of a three-term recurrence: pₖ₊₁ = ((t − shift)·pₖ − beta·pₖ₋₁) / norm, from p₀ = 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RecurrenceStep {
    pub shift: f64,
    pub beta: f64,
    pub norm: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Term {
    shift: f64,
    beta: f64,
    inverse_norm: f64,
    weight: f64,
}

/// A weighted sum of the polynomials of a recurrence. Raw powers of x would lose every digit on years or dates.
#[derive(Clone, Debug, PartialEq)]
pub struct Polynomial {
    pub scale: Scale,
    constant: f64,
    terms: Vec<Term>,
}

impl Polynomial {
    /// `weights` starts with the constant, and has one more entry than `steps`.
    pub fn new(scale: Scale, steps: &[RecurrenceStep], mut weights: impl Iterator<Item = f64>) -> Self {
        let constant = weights.next().unwrap_or(0.0);
        let create_term = |(step, weight): (&RecurrenceStep, f64)| Term {
            shift: step.shift,
            beta: step.beta,
            inverse_norm: step.norm.recip(),
            weight,
        };
        Self { scale, constant, terms: steps.iter().zip(weights).map(create_term).collect() }
    }

    /// The line `intercept + slope * x`, scaled to the range of `x`.
    pub fn from_line(intercept: f64, slope: f64, x: &[f64]) -> Self {
        let scale = Scale::from_values(x);
        let weights = [intercept + slope * scale.centre, slope * scale.half_width];
        Self::new(scale, &[RecurrenceStep { shift: 0.0, beta: 0.0, norm: 1.0 }], weights.into_iter())
    }

    pub fn degree(&self) -> usize {
        self.terms.len()
    }

    pub fn evaluate(&self, x: &[f64]) -> Vec<f64> {
        let mut values = Vec::with_capacity(x.len() + 8);
        // Two SIMD vectors are interleaved, because each recurrence step depends on the previous one.
        let (chunks, tail) = x.as_chunks::<8>();
        let padded = (!tail.is_empty()).then(|| std::array::from_fn(|index| *tail.get(index).unwrap_or(&tail[0])));
        for chunk in chunks.iter().chain(&padded) {
            let t =
                [0, 4].map(|start| self.scale.transform(f64x4::new(std::array::from_fn(|lane| chunk[start + lane]))));
            let (mut current, mut previous, mut sum) =
                ([f64x4::ONE; 2], [f64x4::ZERO; 2], [f64x4::splat(self.constant); 2]);
            for term in &self.terms {
                for half in 0..2 {
                    let next =
                        ((t[half] - term.shift) * current[half] - previous[half] * term.beta) * term.inverse_norm;
                    (previous[half], current[half]) = (current[half], next);
                    sum[half] += next * term.weight;
                }
            }
            sum.iter().for_each(|vector| values.extend(vector.to_array()));
        }
        values.truncate(x.len());
        values
    }

    /// The coefficients of 1, u, u², … where u = (x − centre) / width.
    pub fn compute_coefficients(&self, centre: f64, width: f64) -> Vec<f64> {
        let (gain, offset) = (width / self.scale.half_width, (centre - self.scale.centre) / self.scale.half_width);
        let (mut current, mut previous, mut sum) =
            ([0.0; MAX_DEGREE + 1], [0.0; MAX_DEGREE + 1], [0.0; MAX_DEGREE + 1]);
        (current[0], sum[0]) = (1.0, self.constant);
        for term in &self.terms {
            let next: [f64; MAX_DEGREE + 1] = std::array::from_fn(|power| {
                let times_u = power.checked_sub(1).map_or(0.0, |lower| gain * current[lower]);
                (times_u + (offset - term.shift) * current[power] - term.beta * previous[power]) * term.inverse_norm
            });
            (previous, current) = (current, next);
            sum.iter_mut().zip(next).for_each(|(total, coefficient)| *total += term.weight * coefficient);
        }
        sum[..=self.degree()].to_vec()
    }
}
