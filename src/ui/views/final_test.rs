//! The sealed test, and the one action that opens it.

use lab::settings::{Key, Setting};
use lab::t;
use leptos::ev::MouseEvent;
use leptos::prelude::*;

use crate::browser::focus;
use crate::state::{Controls, DataContext, SettingsContext, ViewContext, select};
use crate::ui::widgets::{Prose, When};

/// Absent where the split has no final test.
#[component]
pub fn FinalTest(
    /// The test's score, in a view that shows it nowhere else.
    #[prop(optional, into)]
    score: ViewFn,
) -> impl IntoView {
    let settings = expect_context::<SettingsContext>();
    let status = expect_context::<ViewContext>().select(|model| model.final_test_status.clone().unwrap_or_default());
    view! {
        <When is=select(status, |status| !status.is_empty())>
            <div class="final-test" tabindex="-1" data-looks=settings.text_of(Key::Looks)>
                <Prose text=status />
                {score.run()}
                <OpenTestButton on_open=move || settings.dispatch(Setting::Open(true)) />
            </div>
        </When>
    }
}

/// There for as long as the test is sealed.
#[component]
pub fn OpenTestButton(#[prop(into)] on_open: Callback<()>) -> impl IntoView {
    let (controls, data) = (expect_context::<Controls>(), expect_context::<DataContext>());
    let is_open = expect_context::<SettingsContext>().slice(|settings| settings.final_test().open);
    let on_click = move |event: MouseEvent| {
        focus::keep_near(&event);
        on_open.run(());
    };
    view! {
        <When is=move || !is_open.get() && controls.shows(Key::Open) && !data.properties.read().is_test_blank>
            <button class="primary" data-action="open-final" on:click=on_click>{t!(open_final)}</button>
        </When>
    }
}
