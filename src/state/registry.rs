//! A list that components add to for as long as they live.

use leptos::prelude::*;

pub struct Registry<T> {
    items: RwSignal<Vec<(usize, T)>>,
    next_id: StoredValue<usize>,
}

impl<T> Clone for Registry<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Registry<T> {}

impl<T: Clone + Send + Sync + 'static> Registry<T> {
    pub fn new() -> Self {
        Self { items: RwSignal::new(Vec::new()), next_id: StoredValue::new(0) }
    }

    pub fn register(self, item: T) {
        let id = self.next_id.get_value();
        self.next_id.set_value(id + 1);
        self.items.update(|items| items.push((id, item)));
        on_cleanup(move || _ = self.items.try_update(|items| items.retain(|(other, _)| *other != id)));
    }

    /// In the order of registration. An item's signals go with its component, so the list must not be kept.
    pub fn items(self) -> Vec<T> {
        self.items.with(|items| items.iter().map(|(_, item)| item.clone()).collect())
    }
}
