//! The Share dialog: a link, an embed and a homework link.

use lab::export::links::{format_inline_table, render_qr_svg};
use lab::i18n::{format_if, msg};
use lab::lesson::hand_out::format_step_toml;
use lab::settings::{Key, Settings, TableSource};
use lab::t;
use leptos::prelude::*;

use super::embedding::Embedding;
use super::public_address::{PublicAddress, PublicAddressField};
use crate::state::{DataContext, LessonContext, OWN, SettingsContext, ViewContext};
use crate::ui::widgets::{Checkbox, Copyable, Disclosure, Note, Prose, When};

#[component]
pub fn SharePanel() -> impl IntoView {
    let (settings, data) = (expect_context::<SettingsContext>(), expect_context::<DataContext>());
    let lesson = expect_context::<LessonContext>();
    let is_private = settings.slice(|settings| {
        settings.get_table_query().is_some_and(|query| matches!(query.source, TableSource::Local { .. }))
    });
    let table = Memo::new(move |_| format_inline_table(data.definition.read().as_ref()?));
    let with_table = RwSignal::new(false);
    let shared = Memo::new(move |_| match table.get().filter(|_| with_table.get() && is_private.get()) {
        Some(csv) => settings.get().with_inline_table(csv),
        None => (*settings.get()).clone(),
    });
    let public = PublicAddress::new();
    let link = Memo::new(move |_| public.link(&shared.read().to_full_link()));
    let help = move || if is_private.get() && !with_table.get() { t!(share_without_file) } else { t!(share_help) };
    view! {
        <Prose text=help />
        <Note text=move || format_if(*lesson.name.read() == OWN, || t!(share_own_lesson)) />
        <When is=is_private>
            <When is=move || table.read().is_some() fallback=|| view! { <p class="caption">{t!(share_table_too_large)}</p> }>
                <Checkbox
                    name=Key::Csv.name()
                    label=t!(share_with_table)
                    checked=with_table
                    on_toggle=move || with_table.update(|with| *with = !*with)
                />
            </When>
        </When>
        <PublicAddressField public />
        <Copyable name="link" label=msg::share_link action=msg::copy_link text=link />
        <When is=move || public.base.read().is_some()>
            <QrCode link />
            <Disclosure title=msg::embed_title>
                <Embedding shared public />
            </Disclosure>
        </When>
        // A lesson sets its own seeds.
        <When is=move || !lesson.is_open()>
            <Disclosure title=msg::homework>
                <HomeworkLink shared public />
            </Disclosure>
        </When>
        <Disclosure title=msg::as_a_step>
            <AsStep />
        </Disclosure>
    }
}

/// There is no link for as long as it would give every student the same numbers.
#[component]
fn HomeworkLink(shared: Memo<Settings>, public: PublicAddress) -> impl IntoView {
    let settings = expect_context::<SettingsContext>();
    let remedy = move || {
        view! {
            <p class="alert" role="alert">{t!(homework_same)}</p>
            <button on:click=move |_| settings.dispatch(settings.get().create_shuffle_action())>{t!(homework_shuffle)}</button>
        }
    };
    view! {
        <When is=move || shared.read().differs_by_student() fallback=remedy>
            <p>{t!(homework_help)}</p>
            <Copyable name="homework" label=msg::homework action=msg::copy_link text=move || public.link(&shared.read().to_homework_link()) />
        </When>
    }
}

#[component]
fn AsStep() -> impl IntoView {
    let (settings, view) = (expect_context::<SettingsContext>(), expect_context::<ViewContext>());
    let texts = Memo::new(move |_| format_step_toml(&settings.get(), &view.shown.read().model.scores));
    view! {
        <p>{t!(as_a_step_help)}</p>
        <Copyable name="step" label=msg::step_script action=msg::step_script text=move || texts.read()[0].clone() />
        <Copyable name="step-words" label=msg::step_words action=msg::step_words text=move || texts.read()[1].clone() />
    }
}

#[component]
fn QrCode(link: Memo<String>) -> impl IntoView {
    let picture = Memo::new(move |_| render_qr_svg(&link.read()).map(|svg| format!("data:image/svg+xml,{svg}")));
    view! {
        <When is=move || picture.read().is_some() fallback=|| view! { <p class="caption">{t!(qr_too_long)}</p> }>
            <img class="qr" alt=t!(qr_code) src=picture />
        </When>
    }
}
