//! The address that shared links start with.

use lab::export::links::parse_http_url;
use lab::i18n::format_if;
use lab::t;
use leptos::prelude::*;

use crate::browser::address;
use crate::state::StoredText;
use crate::ui::widgets::{Alert, When};

const ITEM: &str = "holdout.address";

#[derive(Clone, Copy)]
pub struct PublicAddress {
    typed: StoredText,
    /// `None` for a copy on a disk or in a `srcdoc` frame, until the user gives one.
    pub base: Memo<Option<String>>,
}

impl PublicAddress {
    pub fn new() -> Self {
        let typed = StoredText::new(ITEM);
        let base = Memo::new(move |_| parse_http_url(&address::base()).or_else(|| parse_http_url(&typed.get())));
        Self { typed, base }
    }

    pub fn link(self, fragment: &str) -> String {
        format!("{}#{fragment}", self.base.get().unwrap_or_default())
    }
}

/// Absent where the page's own address will do.
#[component]
pub fn PublicAddressField(public: PublicAddress) -> impl IntoView {
    let typed = public.typed;
    // Half an address is no fault while it is being typed.
    let is_finished = RwSignal::new(false);
    let problem = move || {
        format_if(is_finished.get() && !typed.get().is_empty() && public.base.read().is_none(), || {
            t!(public_address_bad)
        })
    };
    view! {
        <When is=|| parse_http_url(&address::base()).is_none()>
            <p class="caption">{t!(public_address_help)}</p>
            <label class="field address">
                {t!(public_address)}
                <input
                    type="url"
                    name="address"
                    placeholder="https://…"
                    prop:value=move || typed.get()
                    on:input:target=move |event| {
                        typed.set(event.target().value());
                        is_finished.set(false);
                    }
                    on:change=move |_| is_finished.set(true)
                />
            </label>
            <Alert text=problem />
        </When>
    }
}
