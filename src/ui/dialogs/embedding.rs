//! The snippet for an embed, with a preview that tells how tall it must be.

use lab::export::links::format_iframe;
use lab::i18n::{Msg, msg};
use lab::settings::{Hideable, Key, PARTS, Part, Setting, Settings, Side, View};
use lab::t;
use leptos::ev;
use leptos::prelude::*;

use super::public_address::PublicAddress;
use crate::browser::events::listen_on_window;
use crate::browser::{address, host};
use crate::state::Activity;
use crate::ui::widgets::{Checkbox, Copyable};

/// For a copy that can show no preview. The defaults fit in it.
const UNMEASURED_HEIGHT: usize = 980;

#[component]
pub fn Embedding(shared: Memo<Settings>, public: PublicAddress) -> impl IntoView {
    let hidden = RwSignal::new(shared.read().page().hide.clone());
    let fragment = Memo::new(move |_| {
        let embedded =
            shared.read().apply([Setting::Embed(true), Setting::Projector(false), Setting::Hide(hidden.get())]);
        embedded.map(|embedded| embedded.to_full_link()).unwrap_or_default()
    });
    // The preview is of this copy, so that nothing is asked of another site. A `srcdoc` frame has none to show.
    let preview =
        move || Some(format!("{}#{}", address::base(), fragment.read())).filter(|link| !link.starts_with("about:"));
    let measured = RwSignal::new(None::<(String, usize)>);
    listen_on_window(ev::message, move |event| {
        if let Some(height) = host::reported_height(&event.data()) {
            measured.set(Some((fragment.get_untracked(), height as usize)));
        }
    });
    let height = move || measured.get().map_or(UNMEASURED_HEIGHT, |(_, height)| height);
    expect_context::<Activity>()
        .wait_while(move || preview().is_some() && measured.get().is_none_or(|(of, _)| of != fragment.get()));

    let controls = move || shared.read().list_controls().into_iter().map(Hideable::from).collect::<Vec<_>>();
    let parts = || PARTS.values.iter().map(|part| Hideable::from(*part)).collect::<Vec<_>>();
    let keep_one_chart = move |_| {
        let parts = [Part::Panel(Side::A), Part::Answer, Part::Scores, Part::Strip, Part::Links].map(Hideable::from);
        hidden
            .set(parts.into_iter().chain(controls().into_iter().filter(|control| *control != Key::B.into())).collect());
    };
    view! {
        <button hidden=move || shared.read().view() != View::Compare on:click=keep_one_chart>{t!(embed_one_chart)}</button>
        <Checklist title=msg::hide_parts options=parts hidden />
        <Checklist title=msg::hide options=controls hidden />
        <Copyable
            name="iframe"
            label=msg::embed_title
            action=msg::copy_text
            text=move || format_iframe(&public.link(&fragment.read()), height())
        />
        // A new frame for each address, because changing a frame's address would add to the Back history.
        <div class="table">
            <For each=preview key=Clone::clone let:link>
                <iframe class="preview" title=t!(embed_preview) src=link height=height></iframe>
            </For>
        </div>
    }
}

#[component]
fn Checklist(
    title: Msg,
    #[prop(into)] options: Signal<Vec<Hideable>>,
    hidden: RwSignal<Vec<Hideable>>,
) -> impl IntoView {
    let option = move |own: Hideable| {
        let toggle = move || {
            hidden.update(|hidden| match hidden.contains(&own) {
                true => hidden.retain(|other| *other != own),
                false => hidden.push(own),
            })
        };
        view! { <Checkbox label=own.label().text() checked=move || hidden.read().contains(&own) on_toggle=toggle attr:data-hide=own.name() /> }
    };
    view! {
        <fieldset class="checklist">
            <legend>{title.text()}</legend>
            {move || options.get().into_iter().map(option).collect_view()}
        </fieldset>
    }
}
