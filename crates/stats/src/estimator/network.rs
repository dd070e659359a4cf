//! A neural network with one hidden layer of ReLU units, trained by Adam as scikit-learn's MLP is.

use wide::f32x4;

use super::scaler::{Scaler, standardise_row};
use crate::budget::WorkBudget;
use crate::dataset::{Features, Task};
use crate::random::RandomState;
use crate::splitter::TrainingSet;
use crate::summary::softmax;

/// Ten times scikit-learn's default, which barely reduces the loss in a few hundred epochs on a small data set.
pub const LEARNING_RATE: f32 = 0.01;
const WEIGHT_DECAY: f32 = 1e-4;
const BATCH_SIZE: usize = 200;
/// Standardised values are clamped to this magnitude, so that `f32` cannot overflow.
const MAX_MAGNITUDE: f64 = 1e12;

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    task: Task,
    scalers: Vec<Scaler>,
    target: Scaler,
    units: usize,
    /// Each hidden unit's weights and then each output's, every one followed by its bias.
    weights: Vec<f32>,
}

/// A mini-batch's values: one column per input, hidden unit or output, with four rows per SIMD vector.
///
/// `inputs` and `hidden` end in a column of ones for the bias. Padding rows are zero, so they do not affect gradients.
#[derive(Default)]
struct Batch {
    stride: usize,
    inputs: Vec<f32x4>,
    hidden: Vec<f32x4>,
    outputs: Vec<f32x4>,
}

/// Sets `column` to the weighted sum of `columns`.
#[inline]
fn sum_weighted(column: &mut [f32x4], weights: impl Iterator<Item = f32>, columns: &[f32x4]) {
    column.fill(f32x4::ZERO);
    for (weight, other) in weights.zip(columns.chunks_exact(column.len())) {
        column.iter_mut().zip(other).for_each(|(sum, &value)| *sum += value * weight);
    }
}

/// Sets `gradient[i]` to the dot product of `column` with the i-th of `columns`.
#[inline]
fn compute_dots(gradient: &mut [f32], column: &[f32x4], columns: &[f32x4]) {
    for (derivative, other) in gradient.iter_mut().zip(columns.chunks_exact(column.len())) {
        *derivative = column.iter().zip(other).fold(f32x4::ZERO, |sum, (&a, &b)| sum + a * b).reduce_add();
    }
}

impl Batch {
    /// `inputs` holds `width` values per row, including the constant 1 for the bias.
    fn load(&mut self, inputs: &[f32], width: usize, rows: &[usize]) {
        self.stride = rows.len().div_ceil(4);
        self.inputs.clear();
        self.inputs.resize(width * self.stride, f32x4::ZERO);
        for (index, &row) in rows.iter().enumerate() {
            for (column, &value) in inputs[row * width..][..width].iter().enumerate() {
                self.inputs[column * self.stride + index / 4].as_mut_array()[index % 4] = value;
            }
        }
    }

    fn output_mut(&mut self, output: usize, index: usize) -> &mut f32 {
        &mut self.outputs[output * self.stride + index / 4].as_mut_array()[index % 4]
    }

    fn softmax(&mut self) {
        for vector in 0..self.stride {
            let list_indices = || (vector..self.outputs.len()).step_by(self.stride);
            let (indices, max) = (
                list_indices(),
                list_indices().fold(f32x4::splat(f32::MIN), |max, index| max.max(self.outputs[index])),
            );
            let mut total = f32x4::ZERO;
            for index in indices.clone() {
                // The lower bound keeps subnormal numbers, which are slow, out of the gradients.
                self.outputs[index] = (self.outputs[index] - max).max(f32x4::splat(-30.0)).exp();
                total += self.outputs[index];
            }
            indices.for_each(|index| self.outputs[index] /= total);
        }
    }
}

/// A network's training run, which can continue. Stopping and continuing gives the same weights as one longer run.
pub struct TrainingRun {
    network: Network,
    epoch_count: usize,
    inputs: Vec<f32>,
    /// Each row's output index, and the standardised target of that output.
    targets: Vec<(usize, f32)>,
    order: Vec<usize>,
    adam: Adam,
    random: RandomState,
}

impl TrainingRun {
    pub async fn new(training: &TrainingSet, units: usize, budget: &WorkBudget) -> Self {
        let (x, y, task, mut random) = (training.x(), training.y(), training.task(), RandomState::new(0));
        let mut weights = Vec::new();
        for (fan_in, fan_out) in [(x.width, units), (units, task.output_count())] {
            let bound = (6.0 / (fan_in + fan_out) as f64).sqrt();
            weights.extend((0..(fan_in + 1) * fan_out).map(|_| (bound * (2.0 * random.uniform() - 1.0)) as f32));
        }
        let target = if task.classifies() { Scaler { mean: 0.0, sd: 1.0 } } else { Scaler::fit(y) };
        let network = Network { task, scalers: Scaler::fit_columns(training, budget).await, target, units, weights };

        let mut inputs = Vec::new();
        for row in x.rows() {
            inputs.extend(network.scale_row(row));
            budget.yield_if_due(5 * x.width).await;
        }
        let targets: Vec<(usize, f32)> = y
            .iter()
            .map(|&y| task.encode_one_hot(y))
            .map(|(output, value)| (output, target.transform(value) as f32))
            .collect();
        let adam = Adam::new(network.weights.len());
        Self { network, epoch_count: 0, inputs, targets, order: (0..y.len()).collect(), adam, random }
    }

    /// Whether continuing gives the network with these hyperparameters.
    pub fn precedes(&self, units: usize, epochs: usize) -> bool {
        self.network.units == units && self.epoch_count < epochs
    }

    /// Trains until `epochs` have passed in all.
    pub async fn continue_to(&mut self, epochs: usize, budget: &WorkBudget) -> Network {
        let Self { network, epoch_count, inputs, targets, order, adam, random } = self;
        let (mut batch, mut gradient) = (Batch::default(), network.weights.clone());
        let remaining_count = epochs - std::mem::replace(epoch_count, epochs);
        for _ in 0..remaining_count {
            random.shuffle(order);
            for rows in order.chunks(BATCH_SIZE) {
                batch.load(inputs, network.scalers.len() + 1, rows);
                network.forward(&mut batch);
                if network.task.classifies() {
                    batch.softmax();
                }
                rows.iter()
                    .enumerate()
                    .for_each(|(index, &row)| *batch.output_mut(targets[row].0, index) -= targets[row].1);
                network.backward(&batch, &mut gradient);
                adam.step(&mut network.weights, &gradient, rows.len() as f32);
                budget.yield_if_due((rows.len() + 20) * (30 + gradient.len() / 2)).await;
            }
            budget.add_fits(1.0 / remaining_count as f64);
        }
        network.clone()
    }
}

impl Network {
    fn scale_row<'a>(&'a self, row: &'a [f64]) -> impl Iterator<Item = f32> + 'a {
        standardise_row(&self.scalers, row).map(|value| value.clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE) as f32).chain([1.0])
    }

    fn forward(&self, batch: &mut Batch) {
        let (stride, width) = (batch.stride, self.scalers.len() + 1);
        let (layer_1, layer_2) = self.weights.split_at(self.units * width);
        batch.hidden.resize(self.units * stride, f32x4::ZERO);
        for (column, weights) in batch.hidden.chunks_exact_mut(stride).zip(layer_1.chunks_exact(width)) {
            sum_weighted(column, weights.iter().copied(), &batch.inputs);
            column.iter_mut().for_each(|value| *value = value.fast_max(f32x4::ZERO));
        }
        batch.hidden.extend_from_slice(&batch.inputs[(width - 1) * stride..]);
        batch.outputs.resize(self.task.output_count() * stride, f32x4::ZERO);
        for (column, weights) in batch.outputs.chunks_exact_mut(stride).zip(layer_2.chunks_exact(self.units + 1)) {
            sum_weighted(column, weights.iter().copied(), &batch.hidden);
        }
    }

    /// `batch.outputs` must hold each row's residual (prediction − target).
    fn backward(&self, batch: &Batch, gradient: &mut [f32]) {
        let (stride, width) = (batch.stride, self.scalers.len() + 1);
        let (layer_1, layer_2) = gradient.split_at_mut(self.units * width);
        for (gradient, residuals) in layer_2.chunks_exact_mut(self.units + 1).zip(batch.outputs.chunks_exact(stride)) {
            compute_dots(gradient, residuals, &batch.hidden);
        }
        let deltas = &mut [f32x4::ZERO; BATCH_SIZE / 4][..stride];
        for (unit, (gradient, column)) in
            layer_1.chunks_exact_mut(width).zip(batch.hidden.chunks_exact(stride)).enumerate()
        {
            sum_weighted(
                deltas,
                self.weights[self.units * width + unit..].iter().step_by(self.units + 1).copied(),
                &batch.outputs,
            );
            deltas.iter_mut().zip(column).for_each(|(delta, value)| *delta &= value.simd_gt(f32x4::ZERO));
            compute_dots(gradient, deltas, &batch.inputs);
        }
    }

    pub(super) async fn predict(&self, x: &Features, budget: &WorkBudget) -> Vec<f64> {
        let (mut predicted, mut batch) = (Vec::with_capacity(x.row_count()), Batch::default());
        let (indices, mut outputs): (Vec<usize>, _) = ((0..BATCH_SIZE).collect(), vec![0.0; self.task.output_count()]);
        for block in x.values.chunks(BATCH_SIZE * x.width) {
            let inputs: Vec<f32> = block.chunks_exact(x.width).flat_map(|row| self.scale_row(row)).collect();
            let indices = &indices[..block.len() / x.width];
            batch.load(&inputs, x.width + 1, indices);
            self.forward(&mut batch);
            for &index in indices {
                outputs
                    .iter_mut()
                    .enumerate()
                    .for_each(|(output, value)| *value = f64::from(*batch.output_mut(output, index)));
                if self.task.classifies() {
                    softmax(&mut outputs);
                }
                predicted.extend(outputs.iter().map(|output| self.target.mean + self.target.sd * output));
            }
            budget.yield_if_due(BATCH_SIZE * (30 + self.weights.len() / 4)).await;
        }
        predicted
    }

    pub fn weight_count(&self) -> usize {
        self.weights.len()
    }
}

/// Kingma and Ba's optimiser, with their constants.
struct Adam {
    /// Each weight's exponential moving averages of the gradient and of the squared gradient.
    moments: Vec<[f32; 2]>,
    /// β₁ᵗ and β₂ᵗ at step t, which correct the bias from initialising `moments` to zero.
    beta_powers: [f32; 2],
}

impl Adam {
    const BETAS: [f32; 2] = [0.9, 0.999];
    /// Smaller magnitudes are flushed to zero before they become subnormal, which is slow.
    const MIN_MAGNITUDE: f32 = 1e-12;

    fn new(weight_count: usize) -> Self {
        Self { moments: vec![[0.0; 2]; weight_count], beta_powers: [1.0; 2] }
    }

    fn step(&mut self, weights: &mut [f32], gradient: &[f32], row_count: f32) {
        let flush = |value: f32| if value.abs() < Self::MIN_MAGNITUDE { 0.0 } else { value };
        self.beta_powers = [0, 1].map(|moment| flush(self.beta_powers[moment] * Self::BETAS[moment]));
        let rate = LEARNING_RATE * (1.0 - self.beta_powers[1]).sqrt() / (1.0 - self.beta_powers[0]);
        for ((weight, derivative), [mean, square]) in weights.iter_mut().zip(gradient).zip(&mut self.moments) {
            let derivative = flush((derivative + WEIGHT_DECAY * *weight) / row_count);
            *mean = flush(Self::BETAS[0] * *mean + (1.0 - Self::BETAS[0]) * derivative);
            *square = (Self::BETAS[1] * *square + (1.0 - Self::BETAS[1]) * derivative * derivative).max(1e-30);
            *weight -= rate * *mean / (square.sqrt() + 1e-8);
        }
    }
}
