//! The glossary's button and dialog.

use lab::i18n::msg;
use lab::summary::glossary::list_terms;
use lab::summary::score::Definition;
use leptos::prelude::*;

use crate::state::SettingsContext;
use crate::ui::widgets::Dialog;

#[component]
pub fn Glossary() -> impl IntoView {
    let settings = expect_context::<SettingsContext>();
    let render_term = |term: Definition| view! { <div><dt>{term.label}</dt><dd>{term.help}</dd></div> };
    view! {
        <Dialog action="glossary" title=msg::glossary>
            <dl class="glossary" tabindex="0">{list_terms(&settings.get_untracked()).into_iter().map(render_term).collect_view()}</dl>
        </Dialog>
    }
}
