//! The numbers that a view shows, under the names that its markup hooks and lessons use.

use serde::{Deserialize, Serialize};
use stats::evaluation::{Difference, Interval, Scores};
use stats::metric::Metric;

use crate::settings::Side;

/// Each line defines a variant and its `data-score` value.
macro_rules! score_names {
    ($($(#[$doc:meta])* $name:ident $hook:literal,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum ScoreName { $($(#[$doc])* $name,)+ }

        const HOOKS: &[(ScoreName, &str)] = &[$((ScoreName::$name, $hook),)+];
    };
}

score_names! {
    Train "train",
    Heldout "heldout",
    /// The held-out score's standard error, and the bounds of its interval.
    Se "se",
    Low "low",
    High "high",
    /// The second model's held-out score minus the first's.
    Difference "difference",
    Gap "gap",
    FoldMean "fold-mean",
    FoldSd "fold-sd",
    Final "final",
    True "true",
    Baseline "baseline",
    /// A tuned model's best score on its inner folds.
    Inner "inner",
    TruePositives "found",
    FalseNegatives "missed",
    FalsePositives "false-alarms",
    TrueNegatives "cleared",
    /// How often the interval contains the true score, at the current sample size and at a much larger one.
    Coverage "coverage",
    LargeCoverage "large-coverage",
    /// At the largest size of a learning curve.
    LargeTrain "large-train",
    LargeHeldout "large-heldout",
    LargeTrue "large-true",
    /// The number of coefficients that are not zero, apart from the intercept.
    Nonzero "nonzero",
    Median "median",
    Wins "wins",
    Bias "bias2",
    Variance "variance",
    Noise "noise",
    Expected "expected",
    /// The number of sets that lack a class.
    IncompleteSets "lacking",
    Optimistic "flattering",
    Honest "honest",
    ChaserPublic "chaser-public",
    ChaserPrivate "chaser-private",
    ValidatorPublic "validator-public",
    ValidatorPrivate "validator-private",
}

impl ScoreName {
    /// The scores that an evaluation can produce.
    pub const EVALUATION_SCORES: [Self; 12] = [
        Self::Inner,
        Self::Train,
        Self::Heldout,
        Self::Se,
        Self::Low,
        Self::High,
        Self::Gap,
        Self::FoldMean,
        Self::FoldSd,
        Self::Final,
        Self::True,
        Self::Baseline,
    ];

    pub fn is_confusion_count(self) -> bool {
        matches!(self, Self::TruePositives | Self::FalseNegatives | Self::FalsePositives | Self::TrueNegatives)
    }

    /// The value of `data-score`.
    pub fn hook(self) -> &'static str {
        HOOKS[self as usize].1
    }

    /// The error with this name in `scores`.
    pub fn get_error(self, scores: &Scores) -> Option<f64> {
        match self {
            Self::Train => scores.train,
            Self::Se => Some(scores.interval?.se),
            Self::Heldout => scores.heldout,
            Self::Gap => scores.gap(),
            Self::FoldMean => Some(scores.folds?.mean),
            Self::FoldSd => Some(scores.folds?.sd),
            Self::Final => scores.final_test,
            Self::True => scores.truth,
            Self::Baseline => scores.baseline,
            Self::Inner => scores.inner,
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub name: ScoreName,
    pub metric: Metric,
    /// The displayed value: e.g. an accuracy, not an error rate.
    pub value: f64,
}

impl Score {
    /// `raw` is an error, unless the name is that of a difference, a spread or a count.
    pub fn new(name: ScoreName, metric: Metric, raw: f64) -> Self {
        use ScoreName::*;
        let is_count = matches!(name, IncompleteSets | Nonzero) || name.is_confusion_count();
        let is_error = !is_count && !matches!(name, Gap | FoldSd | Se | Wins | Coverage | LargeCoverage);
        Self { name, metric, value: if is_error { metric.score(raw) } else { raw } }
    }

    pub fn from_scores(name: ScoreName, metric: Metric, scores: &Scores) -> Option<Self> {
        match name {
            ScoreName::Low | ScoreName::High => Some(Self {
                name,
                metric,
                value: Self::compute_bounds(metric, scores.interval?)[usize::from(name == ScoreName::High)],
            }),
            _ => Some(Self::new(name, metric, name.get_error(scores)?)),
        }
    }

    /// The lower and upper bound of an error interval, converted to scores.
    pub fn compute_bounds(metric: Metric, Interval { low, high, .. }: Interval) -> [f64; 2] {
        (if metric.higher_is_better() { [high, low] } else { [low, high] }).map(|error| metric.score(error))
    }

    /// The difference in scores and, where they are known, its standard error and its lower and upper bound.
    pub fn from_difference(metric: Metric, Difference { error, interval }: Difference) -> Vec<Self> {
        let sign = if metric.higher_is_better() { -1.0 } else { 1.0 };
        let interval_values = interval
            .into_iter()
            .flat_map(|Interval { se, low, high }| [se, (sign * low).min(sign * high), (sign * low).max(sign * high)]);
        let names = [ScoreName::Difference, ScoreName::Se, ScoreName::Low, ScoreName::High];
        names
            .into_iter()
            .zip([sign * error + 0.0].into_iter().chain(interval_values))
            .map(|(name, value)| Self { name, metric, value })
            .collect()
    }
}

/// The part of a view that a score belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    Panel(Side),
    /// The two panels against each other.
    Both,
    /// A row of the Curves table.
    Degree(usize),
    Page,
}

/// Scores on the page, as lessons read them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScoreList(pub Vec<(Scope, Score)>);

impl ScoreList {
    pub fn with_scope(scope: Scope, scores: impl IntoIterator<Item = Score>) -> Self {
        Self(scores.into_iter().map(|score| (scope, score)).collect())
    }

    /// The scores among `names` that are present in `scores`.
    pub fn from_scores(scope: Scope, names: &[ScoreName], metric: Metric, scores: &Scores) -> Self {
        Self::with_scope(scope, names.iter().filter_map(|&name| Score::from_scores(name, metric, scores)))
    }

    pub fn get(&self, scope: Scope, name: ScoreName) -> Option<Score> {
        self.0.iter().find(|(entry_scope, score)| (*entry_scope, score.name) == (scope, name)).map(|(_, score)| *score)
    }

    /// `path` is written as in a lesson: `b.heldout`, `degree5.true` or `page.final`.
    pub fn find(&self, path: &str) -> Option<Score> {
        let (scope, name) = Self::parse_path(path)?;
        self.get(scope, name)
    }

    /// Whether `path` is a valid score path.
    pub fn is_valid_path(path: &str) -> bool {
        Self::parse_path(path).is_some()
    }

    /// The scope and the score that `path` names.
    pub fn parse_path(path: &str) -> Option<(Scope, ScoreName)> {
        let (scope, hook) = path.split_once('.')?;
        let (name, _) = HOOKS.iter().find(|(_, other)| *other == hook)?;
        let scope = match scope {
            "a" => Scope::Panel(Side::A),
            "b" => Scope::Panel(Side::B),
            "both" => Scope::Both,
            "page" => Scope::Page,
            other => Scope::Degree(other.strip_prefix("degree")?.parse().ok()?),
        };
        Some((scope, *name))
    }
}

impl FromIterator<Self> for ScoreList {
    fn from_iter<I: IntoIterator<Item = Self>>(lists: I) -> Self {
        Self(lists.into_iter().flat_map(|list| list.0).collect())
    }
}
