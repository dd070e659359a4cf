//! Contest: will the public leader really win?

use lab::i18n::format_if;
use lab::settings::{Key, ModelSlot, Part, Setting, Side};
use lab::t;
use lab::views::contest::Body;
use leptos::ev::MouseEvent;
use leptos::prelude::*;

use crate::browser::focus;
use crate::state::{BodyStore, Notices, SettingsContext, select};
use crate::ui::controls::{ControlFor, UnlessHidden};
use crate::ui::views::answer::Answer;
use crate::ui::views::plot::FitCard;
use crate::ui::widgets::{DataTable, IntervalText, Prose, ScoreValue, When};

#[component]
pub fn ContestView() -> impl IntoView {
    let body = BodyStore::<Body>::from_context();
    view! {
        <div class="screen contest">
            <Answer />
            <div class="stage duo">
                <FitCard plot=body.select(|body| body.fit.clone()) side=Side::A model=ModelSlot::Next />
                <UnlessHidden part=Part::Panel(Side::B)>
                    <section class="figure board">
                        <DataTable table=body.select(|body| body.leaderboard.clone()) />
                        <Prose class="unranked" text=body.select(|body| body.unranked_reasons.clone()) />
                        <Prose class="caption" text=body.select(|body| body.leaderboard_caption.clone()) />
                    </section>
                </UnlessHidden>
            </div>
            <Moves />
        </div>
        <When is=body.select(|body| body.repeats.is_some())>
            <section class="figure contests spoiler">
                <h3>{t!(contests_title)}</h3>
                <Prose text=body.select(|body| body.repeats.clone().unwrap_or_default().0) role="status" />
                <DataTable table=body.select(|body| body.repeats.clone().unwrap_or_default().1) />
            </section>
        </When>
    }
}

/// What the user can do, in order. The next step is the dark button.
#[component]
fn Moves() -> impl IntoView {
    let (settings, notices) = (expect_context::<SettingsContext>(), expect_context::<Notices>());
    let body = BodyStore::<Body>::from_context();
    let is_entered =
        settings.slice(|settings| settings.contest().entries.contains(&settings.get_model(ModelSlot::Next)));
    let (can_submit, is_open) = (body.select(|body| body.actions.can_submit), body.select(|body| body.actions.is_open));
    let submit = move |_| {
        let current = settings.get();
        if is_entered.get() {
            notices.report(t!(already_submitted));
        } else if can_submit.get() {
            settings.dispatch(Setting::Entries(
                [&current.contest().entries[..], &[current.get_model(ModelSlot::Next)]].concat(),
            ));
        }
    };
    let close = move |event: MouseEvent| {
        focus::keep_near(&event);
        settings.dispatch(Setting::Closed(true));
    };
    view! {
        <div class="moves" tabindex="-1">
            <p class="figure-line">
                <span translate="no">{body.select(|body| body.actions.estimate_label.clone())}</span>
                <ScoreValue score=body.select(|body| body.actions.estimate.clone()) />
                <When is=body.select(|_| true)><IntervalText definition=body.select(|body| body.actions.interval.clone()) /></When>
            </p>
            <When is=is_open>
                <ControlFor key=Key::Entries>
                    <button
                        class:primary=select(is_entered, |is_entered| !is_entered)
                        name=Key::Entries.name()
                        aria-disabled=move || (is_entered.get() || !can_submit.get()).then_some("true")
                        on:click=submit
                    >
                        {t!(submit)}
                    </button>
                </ControlFor>
            </When>
            <When is=body.select(|body| body.actions.is_open && body.actions.can_close)>
                <ControlFor key=Key::Closed>
                    <button class:primary=is_entered name=Key::Closed.name() on:click=close>{t!(close_contest)}</button>
                </ControlFor>
            </When>
            <Prose class="caption" text=body.select(|body| format_if(!body.actions.can_close, || t!(contest_cannot_close))) />
        </div>
    }
}
