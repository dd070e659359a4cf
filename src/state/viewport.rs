//! How much room the page has.

use leptos::prelude::*;
use leptos_use_media_query::use_media_query;

use super::SettingsContext;

#[derive(Clone, Copy)]
pub struct Viewport {
    /// There is room for one chart across, and the models' controls stand with the others.
    pub is_narrow: Memo<bool>,
    /// The page fills the window, with its controls in a dock. An embed never does: its height follows its content.
    pub is_docked: Memo<bool>,
}

impl Viewport {
    pub(super) fn new() -> Self {
        let is_embed = expect_context::<SettingsContext>().slice(|settings| settings.page().embed);
        let [is_small_window, is_small_frame] =
            ["(max-width: 859px), (max-height: 479px)", "(max-width: 559px)"].map(use_media_query);
        let is_docked = Memo::new(move |_| !is_embed.get() && is_small_window.get());
        Self { is_narrow: Memo::new(move |_| is_docked.get() || is_small_frame.get()), is_docked }
    }
}
