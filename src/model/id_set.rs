//! A set of things that is cheap to copy.

use std::sync::Arc;

use super::ThingId;

const WORDS: usize = 32;
const PAGE: usize = WORDS * 64;

/// A bit for each id, in shared pages that are copied on write. An empty set allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct IdSet {
    pages: Option<Arc<Vec<Option<Page>>>>,
    len: usize,
}

type Page = Arc<[u64; WORDS]>;

impl IdSet {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn contains(&self, id: ThingId) -> bool {
        let at = id.slot();
        let page = self.pages.as_ref().and_then(|pages| pages.get(at / PAGE)?.as_ref());
        page.is_some_and(|page| page[at % PAGE / 64] >> (at % 64) & 1 == 1)
    }

    pub fn insert(&mut self, id: ThingId) {
        if !self.contains(id) {
            self.toggle(id);
        }
    }

    pub fn toggle(&mut self, id: ThingId) {
        self.len = if self.contains(id) { self.len - 1 } else { self.len + 1 };
        let at = id.slot();
        self.page_mut(at / PAGE)[at % PAGE / 64] ^= 1 << (at % 64);
    }

    fn page_mut(&mut self, number: usize) -> &mut [u64; WORDS] {
        let pages = Arc::make_mut(self.pages.get_or_insert_default());
        if pages.len() <= number {
            pages.resize(number + 1, None);
        }
        Arc::make_mut(pages[number].get_or_insert_default())
    }

    /// Each with its number.
    fn words(&self) -> impl Iterator<Item = (usize, u64)> {
        let pages = self.pages.iter().flat_map(|pages| pages.iter().enumerate());
        pages.flat_map(|(number, page)| (number * WORDS..).zip(page.iter().flat_map(|page| page.iter().copied())))
    }

    /// The ids, from the lowest.
    pub fn iter(&self) -> impl Iterator<Item = ThingId> {
        self.words().flat_map(|(number, word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| ThingId::at(number * 64 + rest.trailing_zeros() as usize))
        })
    }

    /// The only id, if there is just one.
    pub fn single(&self) -> Option<ThingId> {
        self.iter().next().filter(|_| self.len == 1)
    }
}

impl PartialEq for IdSet {
    fn eq(&self, other: &Self) -> bool {
        let shared = self.pages.as_ref().zip(other.pages.as_ref()).is_some_and(|(a, b)| Arc::ptr_eq(a, b));
        let filled = |word: &(usize, u64)| word.1 != 0;
        shared || (self.len == other.len && self.words().filter(filled).eq(other.words().filter(filled)))
    }
}

impl Eq for IdSet {}

impl Extend<ThingId> for IdSet {
    fn extend<I: IntoIterator<Item = ThingId>>(&mut self, ids: I) {
        // A page at a time, since making sure that it is not shared costs far more than setting a bit.
        let mut slots = ids.into_iter().map(ThingId::slot).peekable();
        while let Some(number) = slots.peek().map(|at| at / PAGE) {
            let page = self.page_mut(number);
            let mut added = 0;
            while let Some(at) = slots.next_if(|at| at / PAGE == number) {
                let word = &mut page[at % PAGE / 64];
                added += usize::from(*word >> (at % 64) & 1 == 0);
                *word |= 1 << (at % 64);
            }
            self.len += added;
        }
    }
}

impl FromIterator<ThingId> for IdSet {
    fn from_iter<I: IntoIterator<Item = ThingId>>(ids: I) -> Self {
        let mut set = Self::default();
        set.extend(ids);
        set
    }
}
