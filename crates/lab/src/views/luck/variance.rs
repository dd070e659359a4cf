//! Luck's section on bias and variance.

use crate::experiment::repeat::Repeater;
use crate::i18n::format_if;
use crate::settings::Side;
use crate::t;
use crate::view_model::Block;
use crate::views::bias_variance::BiasVariance;
use crate::views::fit_chart::ChartGroup;

pub fn create_section(group: &ChartGroup, repeater: &Repeater) -> Vec<Block> {
    let analyze = |side: Side| {
        let range = group.inputs.load_range(group.cache, group.split_data, side, Default::default());
        range.map(|range| BiasVariance::new(group, repeater, side, &range, None))
    };
    let [a, b] = Side::BOTH.map(analyze);
    let (Ok(a), Ok(b)) = (a, b) else { return vec![Block::Paragraph(t!(working))] };
    // Without a decomposition, both models have the same sentence.
    let is_shared = a.sentence == b.sentence;
    let mut blocks =
        vec![Block::Paragraph(format_if(is_shared, || a.sentence.clone())), Block::Paragraph(a.method.clone())];
    let create_card = |index: usize, _: &String| {
        let result = [&a, &b][index];
        let parts = (!result.parts.is_empty()).then(|| Block::Scores(result.parts.clone()));
        let trade_off = result
            .trade_off
            .iter()
            .flat_map(|plot| [Block::Plot(plot.clone()), Block::CollapsedTable(result.table.clone())]);
        (result.refits.clone().map(Block::Plot).into_iter())
            .chain((!is_shared).then(|| Block::Paragraph(result.sentence.clone())))
            .chain(parts)
            .chain(trade_off)
            .collect()
    };
    blocks.extend(a.refits.is_some().then(|| Block::create_model_cards(&group.inputs.format_titles(), &create_card)));
    blocks
}
