//! A bit set of row indices, so that 1000 folds of a large table fit in memory.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowSet {
    words: Vec<u64>,
}

impl RowSet {
    /// `rows` must all be below `capacity`.
    pub fn new(capacity: usize, rows: &[usize]) -> Self {
        let mut words = vec![0; capacity.div_ceil(64)];
        rows.iter().for_each(|row| words[row / 64] |= 1 << (row % 64));
        Self { words }
    }

    /// Every row below `capacity`.
    pub fn all(capacity: usize) -> Self {
        let mut words = vec![u64::MAX; capacity / 64];
        words.extend((!capacity.is_multiple_of(64)).then(|| (1 << (capacity % 64)) - 1));
        Self { words }
    }

    #[inline]
    pub fn contains(&self, row: usize) -> bool {
        self.words[row / 64] >> (row % 64) & 1 == 1
    }

    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// In ascending order.
    pub fn rows(&self) -> Vec<usize> {
        let mut rows = Vec::with_capacity(self.count());
        for (index, &word) in self.words.iter().enumerate() {
            let mut remaining_bits = word;
            while remaining_bits != 0 {
                rows.push(index * 64 + remaining_bits.trailing_zeros() as usize);
                remaining_bits &= remaining_bits - 1;
            }
        }
        rows
    }

    pub fn without(&self, other: &Self) -> Self {
        Self { words: self.words.iter().zip(&other.words).map(|(word, other_word)| word & !other_word).collect() }
    }
}
