//! Logistic regression on standardised features with an L2 penalty (scikit-learn's 1 / C), by Newton's method.

use nalgebra::{DMatrix, DVector};
use wide::f64x4;

use super::FitError;
use super::linear::Weights;
use super::scaler::{Scaler, standardise_row};
use crate::budget::WorkBudget;
use crate::dataset::Features;
use crate::splitter::TrainingSet;
use crate::summary::softmax;

const MAX_STEPS: usize = 100;
const BATCH_SIZE: usize = 256;
/// Newton's method converges quadratically, so a step with a smaller squared Newton decrement is the last one needed.
const TOLERANCE: f64 = 1e-12;

#[derive(Clone, Debug, PartialEq)]
pub struct Logistic {
    /// The classes that occur in the training rows.
    classes: Vec<f64>,
    /// The weights of each class's logit. With two classes, only the second has weights.
    logit_weights: Vec<Weights>,
    /// The task's class count. A class that is absent from the training rows has probability 0.
    output_count: usize,
}

/// The penalised log loss on the training rows. Each logit's parameters are its intercept followed by its slopes.
struct Objective {
    row_count: usize,
    /// The number of parameters per logit.
    width: usize,
    class_count: usize,
    penalty: f64,
    /// For each batch of rows: a constant 1 for the intercept, the standardised features, and the one-hot class.
    /// Padding rows are zero.
    batches: Vec<Batch>,
    /// Buffers for the factors of `add_products`, and for each class's probabilities.
    scratch: Vec<Batch>,
}

struct Derivatives {
    loss: f64,
    gradient: DVector<f64>,
    /// Only the lower triangle is filled.
    hessian: DMatrix<f64>,
}

/// One value per row of a batch. Vectorising across rows fills every SIMD lane, whatever the feature count.
type Batch = [f64x4; BATCH_SIZE / 4];

fn dot(a: &Batch, b: &Batch, len: usize) -> f64 {
    a[..len].iter().zip(b).fold(f64x4::ZERO, |sum, (a, b)| sum + *a * *b).reduce_add()
}

/// Writes each class's `probabilities`, and returns the log loss of the rows. `targets` is one-hot encoded.
fn compute_log_loss(
    probabilities: &mut [Batch],
    weights: &[f64],
    inputs: &[Batch],
    targets: &[Batch],
    len: usize,
) -> f64 {
    let (fixed, fitted) = probabilities.split_at_mut(targets.len() - weights.len() / inputs.len());
    fixed.iter_mut().for_each(|logits| logits[..len].fill(f64x4::ZERO));
    for (logits, weights) in fitted.iter_mut().zip(weights.chunks_exact(inputs.len())) {
        logits[..len].fill(f64x4::splat(weights[0]));
        for (input, &weight) in inputs.iter().zip(weights).skip(1) {
            logits[..len].iter_mut().zip(input).for_each(|(logit, input)| *logit += *input * weight);
        }
    }
    match targets.len() {
        // A constant length of 2 lets the compiler unroll the loops over classes.
        2 => compute_softmax_loss(&mut probabilities[..2], &targets[..2], &inputs[0], len),
        _ => compute_softmax_loss(probabilities, targets, &inputs[0], len),
    }
}

/// Adds to `sums[i]` the dot product of `inputs[i]` with the values of `factor`. `factors` is a scratch buffer.
#[inline(never)]
fn add_products(sums: &mut [f64], inputs: &[Batch], len: usize, factor: impl Fn(usize) -> f64x4, factors: &mut Batch) {
    factors[..len].iter_mut().enumerate().for_each(|(i, value)| *value = factor(i));
    sums.iter_mut().zip(inputs).for_each(|(sum, input)| *sum += dot(factors, input, len));
}

#[inline(always)]
fn compute_softmax_loss(logits: &mut [Batch], targets: &[Batch], row_mask: &Batch, len: usize) -> f64 {
    let (mut loss, mut totals) = (f64x4::ZERO, f64x4::ONE);
    for i in 0..len {
        let (max, mut total) = (logits.iter().fold(logits[0][i], |max, logit| max.fast_max(logit[i])), f64x4::ZERO);
        // With two classes, the larger logit needs no exponential.
        let lower = if let [first, second] = logits { Some((-(first[i] - second[i]).abs()).exp()) } else { None };
        for (logit, target) in logits.iter_mut().zip(targets) {
            loss -= target[i] * (logit[i] - max);
            logit[i] = match lower {
                Some(lower) => logit[i].simd_lt(max).select(lower, f64x4::ONE),
                None => (logit[i] - max).exp(),
            };
            total += logit[i];
        }
        // One logarithm of a product replaces one logarithm per row.
        totals *= f64x4::ONE + row_mask[i] * (total - f64x4::ONE);
        let normaliser = row_mask[i] / total;
        logits.iter_mut().for_each(|logit| logit[i] *= normaliser);
    }
    (loss + totals.ln()).reduce_add()
}

impl Objective {
    async fn new(
        training: &TrainingSet,
        scalers: &[Scaler],
        classes: &[f64],
        penalty: f64,
        budget: &WorkBudget,
    ) -> Self {
        let (row_count, width, zeros) = (training.y().len(), scalers.len() + 1, [f64x4::ZERO; BATCH_SIZE / 4]);
        let mut batches = vec![zeros; row_count.div_ceil(BATCH_SIZE) * (width + classes.len())];
        for (index, batch) in batches.chunks_exact_mut(width + classes.len()).enumerate() {
            let batch_rows = training.x().rows().zip(training.y()).skip(index * BATCH_SIZE).take(BATCH_SIZE);
            for (offset, (row, target)) in batch_rows.enumerate() {
                let mut set_value =
                    |column: usize, value: f64| batch[column][offset / 4].as_mut_array()[offset % 4] = value;
                set_value(0, 1.0);
                (1..).zip(standardise_row(scalers, row)).for_each(|(column, value)| set_value(column, value));
                set_value(width + classes.iter().filter(|class| *class < target).count(), 1.0);
            }
            budget.yield_if_due(8 * BATCH_SIZE * width).await;
        }
        Self { row_count, width, class_count: classes.len(), penalty, batches, scratch: vec![zeros; 1 + classes.len()] }
    }

    async fn evaluate(&mut self, weights: &[f64], budget: &WorkBudget) -> Derivatives {
        let (width, size) = (self.width, weights.len());
        let fixed = self.class_count - size / width;
        let (mut loss, mut gradient, mut hessian) = (0.0, vec![0.0; size], vec![0.0; size * size]);
        let (factors, probabilities) = self.scratch.split_first_mut().expect("scratch has 1 + class_count buffers");
        for (index, batch) in self.batches.chunks_exact(width + self.class_count).enumerate() {
            let ((inputs, targets), len) =
                (batch.split_at(width), (self.row_count - index * BATCH_SIZE).min(BATCH_SIZE).div_ceil(4));
            loss += compute_log_loss(probabilities, weights, inputs, targets, len);
            for (logit, (probability, target)) in probabilities.iter().zip(targets).skip(fixed).enumerate() {
                add_products(&mut gradient[logit * width..], inputs, len, |i| probability[i] - target[i], factors);
                for (feature, input) in inputs.iter().enumerate() {
                    let column = hessian[(logit * width + feature) * size..][..size].chunks_exact_mut(width);
                    for (other, block) in column.enumerate().skip(logit) {
                        let (kronecker, other_probability) =
                            (f64x4::splat(f64::from(other == logit)), &probabilities[other + fixed]);
                        let factor = |i: usize| probability[i] * (kronecker - other_probability[i]) * input[i];
                        let first = if other == logit { feature } else { 0 };
                        add_products(&mut block[first..], &inputs[first..], len, factor, factors);
                    }
                    budget.yield_if_due(len * (size + 20)).await;
                }
            }
        }

        for (index, weight) in weights.iter().enumerate() {
            let penalty = self.penalty * f64::from(index % width > 0);
            loss += penalty * weight * weight / 2.0;
            gradient[index] += penalty * weight;
            // The loss is invariant to adding a constant to every intercept, which would make the Hessian singular.
            hessian[index * (size + 1)] += if index % width > 0 { penalty } else { 1e-6 };
        }
        Derivatives { loss, gradient: DVector::from_vec(gradient), hessian: DMatrix::from_vec(size, size, hessian) }
    }
}

impl Logistic {
    pub(super) async fn fit(training: &TrainingSet, penalty: f64, budget: &WorkBudget) -> Result<Self, FitError> {
        let all_classes = (0..training.task().output_count()).map(|class| class as f64);
        let classes: Vec<f64> = all_classes.filter(|class| training.y().contains(class)).collect();
        let logit_count = match classes.len() {
            0 | 1 => return Err(FitError::OneClass),
            2 => 1,
            class_count => class_count,
        };
        let scalers = Scaler::fit_columns(training, budget).await;
        let width = scalers.len() + 1;
        let mut objective = Objective::new(training, &scalers, &classes, penalty, budget).await;
        let mut weights = vec![0.0; logit_count * width];
        let mut current = objective.evaluate(&weights, budget).await;
        for _ in 0..MAX_STEPS {
            let mut step = current.hessian.clone().cholesky().ok_or(FitError::Overflow)?.solve(&current.gradient);
            budget.yield_if_due(weights.len().pow(3) / 3).await;
            let (decrement, start, loss) = (step.dot(&current.gradient), weights.clone(), current.loss);
            // The loss flattens as the classes separate, so a Newton step is too short. This factor tends to 1.
            step *= 1.0 + (decrement / loss).min(1.0);
            for _halving in 0..30 {
                weights = start.iter().zip(&step).map(|(weight, step)| weight - step).collect();
                if decrement < TOLERANCE {
                    break;
                }
                current = objective.evaluate(&weights, budget).await;
                // Near convergence, a step reduces the loss by less than the rounding error of the sum.
                if current.loss <= loss * (1.0 + 1e-10) {
                    break;
                }
                step /= 2.0;
            }
            if decrement < TOLERANCE {
                break;
            }
        }
        let to_weights =
            |weights: &[f64]| Weights { scalers: scalers.clone(), intercept: weights[0], slopes: weights[1..].into() };
        Ok(Self {
            logit_weights: weights.chunks_exact(width).map(to_weights).collect(),
            classes,
            output_count: training.task().output_count(),
        })
    }

    pub(super) async fn predict(&self, x: &Features, budget: &WorkBudget) -> Vec<f64> {
        let (mut logits, fixed) = (vec![0.0; self.classes.len()], self.classes.len() - self.logit_weights.len());
        let mut probabilities = vec![0.0; x.row_count() * self.output_count];
        for (row, probabilities) in x.rows().zip(probabilities.chunks_exact_mut(self.output_count)) {
            logits[0] = 0.0;
            logits[fixed..]
                .iter_mut()
                .zip(&self.logit_weights)
                .for_each(|(logit, weights)| *logit = weights.predict_row(row));
            softmax(&mut logits);
            self.classes
                .iter()
                .zip(&logits)
                .for_each(|(&class, &probability)| probabilities[class as usize] = probability);
            budget.yield_if_due(60 + 4 * self.weight_count()).await;
        }
        probabilities
    }

    /// Each class that has a logit of its own, with that logit's weights.
    pub(super) fn list_logits(&self) -> impl Iterator<Item = (usize, &Weights)> {
        let classes = &self.classes[self.classes.len() - self.logit_weights.len()..];
        classes.iter().map(|&class| class as usize).zip(&self.logit_weights)
    }

    pub fn weight_count(&self) -> usize {
        self.logit_weights.iter().map(Weights::weight_count).sum()
    }
}
