//! The head of every view: its question, the computed answer, and why.

use lab::i18n::{split_headline, split_spans};
use lab::settings::{Part, View};
use lab::view_model::Offer;
use leptos::ev::MouseEvent;
use leptos::html;
use leptos::prelude::*;
use leptos_use_resize_observer::use_resize_observer;

use crate::browser::focus;
use crate::state::{Controls, SettingsContext, ViewContext, derive_signal, select};
use crate::ui::controls::UnlessHidden;
use crate::ui::widgets::{Announcer, Highlighter, Prose, When};

#[component]
pub fn Answer() -> impl IntoView {
    let (settings, view) = (expect_context::<SettingsContext>(), expect_context::<ViewContext>());
    let (text, why) = (
        view.select(|model| model.summary.text.clone()),
        view.select(|model| split_headline(&model.summary.text).1.to_owned()),
    );
    let question = select(view.shown, |shown| {
        shown.model.summary.question.clone().unwrap_or_else(|| shown.settings.get_view_descriptor().choice.help.text())
    });
    let premise = view.select(|model| model.summary.premise.clone());
    let winner = select(view.shown, |shown| {
        let name = shown.model.summary.winner.map_or("none", |side| side.to_slot().key().name());
        (shown.settings.view() == View::Compare).then_some(name)
    });
    let awaits_prediction = expect_context::<Controls>().awaits_prediction;
    let is_covered = settings.derive(move |settings| settings.page().is_covered() || awaits_prediction.get());
    // A longer sentence must not move the charts and their sliders under a finger that is dragging.
    let (block, height) = (NodeRef::<html::Div>::new(), StoredValue::new(None));
    use_resize_observer(block, move |entries, _| {
        height.set_value(entries.last().map(|entry| entry.content_rect().height()))
    });
    let held_height = move || settings.is_dragging().then(|| Some(format!("{}px", height.get_value()?))).flatten();
    let runs = move || {
        let run = |(class, run): (Option<&'static str>, &str)| {
            let run = run.to_owned();
            view! { <Highlighter class=class.unwrap_or_default() is_focusable=true>{run}</Highlighter> }
        };
        split_spans(&why.read()).into_iter().map(run).collect_view()
    };
    view! {
        <UnlessHidden part=Part::Answer>
            <div node_ref=block class="answer" tabindex="-1" class:held=move || settings.is_dragging() style:height=held_height>
                <p class="question">
                    <span translate="no">{question}</span>
                    <span class="aside" translate="no">{view.select(|model| model.summary.aside.clone())}</span>
                </p>
                <div class="spoiler" data-answer="" data-winner=winner translate="no">
                    <h2 class="headline">{select(text, |text| split_headline(text).0.to_owned())}</h2>
                    " "
                    <p class="why">
                        {runs} " "
                        <OfferButton offer=view.select(|model| model.summary.offer.clone()) attr:data-action="accept-offer" />
                    </p>
                </div>
                <When is=is_covered fallback=move || view! { <Announcer text /> }>
                    <Prose class="premise" text=premise />
                </When>
            </div>
        </UnlessHidden>
    }
}

/// Hidden unless the offer's first key has a control.
#[component]
pub fn OfferButton(offer: ReadSignal<Option<Offer>>, #[prop(default = "link")] class: &'static str) -> impl IntoView {
    let (settings, controls) = (expect_context::<SettingsContext>(), expect_context::<Controls>());
    let get_offer =
        move || offer.get().filter(|offer| offer.settings.first().is_some_and(|first| controls.shows(first.key())));
    let label = derive_signal(move || get_offer().map(|offer| offer.label).unwrap_or_default());
    let accept = move |event: MouseEvent| {
        focus::keep_near(&event);
        get_offer().into_iter().for_each(|offer| settings.dispatch(offer.settings));
    };
    view! { <button class=class hidden=select(label, String::is_empty) on:click=accept>{label}</button> }
}
