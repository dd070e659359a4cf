//! Luck's headline.

use stats::metric::Metric;

use crate::descriptor::metric::get_undefined_reason;
use crate::experiment::repeat::RepeatError;
use crate::i18n::number::format_percent;
use crate::i18n::{format_if, join_sentences};
use crate::summary::score::{describe_undefined_metric, format_metric_name};
use crate::t;
use crate::views::luck::repeats::{LuckVerdict, RepeatErrors, WinPattern};

pub fn describe_repeat_error(error: RepeatError) -> String {
    match error {
        RepeatError::NothingHeldOut => t!(luck_nothing_held_out),
        RepeatError::SplitIsFixed => t!(luck_split_is_fixed),
        RepeatError::WouldResplitTest => t!(luck_would_recut),
    }
}

pub fn describe_wins(metric: Metric, errors: &RepeatErrors, names: [String; 2]) -> String {
    let repeat_count = errors.count();
    let (leader, wins, losses, ties, pattern) = match errors.compute_verdict() {
        LuckVerdict::Unfitted { .. } if get_undefined_reason(metric).is_some() => {
            return join_sentences(&[t!(luck_unscored), describe_undefined_metric(metric)]);
        }
        LuckVerdict::Unfitted { fits: None } => return t!(verdict_no_fit),
        LuckVerdict::Unfitted { fits: Some(side) } => return t!(verdict_only_one, model = names[side]),
        LuckVerdict::Contested { leader, wins, losses, ties, pattern } => (leader, wins, losses, ties, pattern),
    };
    let (model, other) = (names[leader].clone(), names[1 - leader].clone());
    let [share, loss_share, tied, unscored] =
        [wins, losses, ties, errors.compute_unscored_share()].map(|share| format_percent(share, 1));
    let name = format_metric_name(metric);
    let headline = match pattern {
        WinPattern::MostlyUnscored => t!(
            luck_mostly_unscored,
            unscored = unscored,
            repeats = repeat_count,
            model = model,
            share = share,
            other = other,
            upset = loss_share
        ),
        WinPattern::NeverWins => t!(luck_never_wins),
        WinPattern::MostlyTied => {
            t!(
                luck_mostly_tied,
                metric = name,
                tied = tied,
                repeats = repeat_count,
                model = model,
                share = share,
                other = other,
                upset = loss_share
            )
        }
        WinPattern::Decisive => t!(luck_decisive, metric = name, model = model, share = share, repeats = repeat_count),
        WinPattern::NeverLoses => {
            t!(luck_never_loses, metric = name, model = model, share = share, repeats = repeat_count)
        }
        WinPattern::NearlyEven => {
            t!(luck_toss_up, metric = name, model = model, share = share, other = other, upset = loss_share)
        }
        WinPattern::UsuallyWins => {
            t!(
                luck_usually,
                metric = name,
                model = model,
                share = share,
                repeats = repeat_count,
                other = other,
                upset = loss_share
            )
        }
    };
    join_sentences(&[
        headline,
        format_if(ties > 0.0 && pattern != WinPattern::MostlyTied, || t!(luck_ties, tied = tied)),
        format_if(errors.compute_unscored_share() > 0.0 && pattern != WinPattern::MostlyUnscored, || {
            t!(luck_some_unscored, unscored = unscored)
        }),
    ])
}
