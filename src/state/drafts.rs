//! Text that has been typed but not submitted. It outlives the components, which a change of language rebuilds.

use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Drafts(StoredValue<Vec<(String, ArcRwSignal<String>)>>);

impl Drafts {
    pub(super) fn new() -> Self {
        Self(StoredValue::new(Vec::new()))
    }

    /// The text of the field named `key`, which starts empty.
    pub fn bind_field(self, key: &str) -> RwSignal<String> {
        let mut drafts = self.0.write_value();
        let index = drafts.iter().position(|(other, _)| other == key).unwrap_or(drafts.len());
        if index == drafts.len() {
            drafts.push((key.into(), ArcRwSignal::default()));
        }
        drafts[index].1.clone().into()
    }
}
