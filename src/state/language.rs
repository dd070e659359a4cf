//! The language in use, and the fetching of its messages.

use lab::i18n::{Catalogue, LANGUAGES, Language};
use lab::settings::Setting;
use leptos::prelude::*;
use texts::FileKind;

use super::{SettingsContext, StoredText, TextFile};
use crate::browser::document;

const LANGUAGE_ITEM: &str = "holdout.language";

#[derive(Clone, Copy)]
pub struct LanguageContext {
    /// `None` until the first language has come. One that cannot be loaded leaves the one before in use.
    pub current: Memo<Option<&'static Language>>,
    pub has_failed: Signal<bool>,
    file: TextFile,
    settings: SettingsContext,
    remembered: StoredText,
    was_picked: StoredValue<bool>,
}

impl LanguageContext {
    pub(super) fn new() -> Self {
        let (settings, english) = (expect_context::<SettingsContext>(), &LANGUAGES[0]);
        let remembered = StoredText::new(LANGUAGE_ITEM);
        // Read once, so that Back to a link without a language undoes a choice, and another tab's changes nothing here.
        let preferred =
            Language::find(&remembered.get_untracked()).or_else(document::preferred_language).unwrap_or(english);
        let wanted = settings.slice(move |settings| settings.page().language.unwrap_or(preferred));
        let file = TextFile::new(FileKind::Messages, move || {
            (wanted.get() != english).then(|| format!("locales/{}.toml", wanted.get().code))
        });
        let catalogue = Memo::new(move |_| match wanted.get() {
            language if language == english => Some(Ok(Catalogue::english())),
            language => Some(Catalogue::new(language, file.content()?)),
        });
        let has_failed = Signal::derive(move || file.has_failed() || matches!(*catalogue.read(), Some(Err(_))));

        // The catalogue is installed here and not in an effect, since whoever reads this memo writes text at once.
        let current = Memo::new(move |before: Option<&Option<&'static Language>>| match catalogue.get() {
            Some(Ok(catalogue)) => {
                catalogue.make_current();
                Some(catalogue.language())
            }
            _ => before.copied().flatten().or(has_failed.get().then_some(english)),
        });
        Self { current, has_failed, file, settings, remembered, was_picked: StoredValue::new(false) }
    }

    pub fn pick(self, language: &'static Language) {
        self.was_picked.set_value(true);
        self.remembered.set(language.code.into());
        self.settings.dispatch(Setting::Lang(Some(language)));
    }

    /// True once after each pick. The page is then built anew, and the picker must get the focus back.
    pub fn take_focus_request(self) -> bool {
        std::mem::take(&mut self.was_picked.write_value())
    }

    pub fn retry(self) {
        self.file.retry();
    }
}
