//! A set of link keys, one bit for each.

use std::ops::BitOr;

use super::Key;

const _: () = assert!(Key::ALL.len() <= u128::BITS as usize);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeySet(u128);

impl KeySet {
    pub fn new(keys: &[Key]) -> Self {
        Self(keys.iter().fold(0, |bits, key| bits | 1 << *key as u32))
    }

    pub fn contains(self, key: Key) -> bool {
        self.0 >> key as u32 & 1 == 1
    }

    pub fn with(self, keys: &[Key]) -> Self {
        self | Self::new(keys)
    }

    pub fn with_if(self, condition: bool, keys: &[Key]) -> Self {
        if condition { self.with(keys) } else { self }
    }

    pub fn without(self, keys: &[Key]) -> Self {
        Self(self.0 & !Self::new(keys).0)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// In the order of [`Key::ALL`].
    pub fn to_vec(self) -> Vec<Key> {
        Key::ALL.iter().copied().filter(|key| self.contains(*key)).collect()
    }
}

impl BitOr for KeySet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
