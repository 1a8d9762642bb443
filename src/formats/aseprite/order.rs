//! Which of the artist's frames each row of a JSON sheet shows.
//!
//! Only a row's name tells, if the sheet was split by layer or by tag, or lacks its empty frames. Unless the artist
//! chose otherwise it is `title (layer) #tag number.aseprite`, less the parts that do not apply.

use std::collections::{BTreeMap, BTreeSet};

use super::timeline::{AseSlice, AseTag, PlayOrder};
use crate::formats::Notes;

/// By the artist's number for a frame, the rows that make it up, from the back to the front.
pub type Frames = BTreeMap<u32, Vec<usize>>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RowName<'a> {
    title: &'a str,
    layer: Option<&'a str>,
    tag: Option<&'a str>,
    /// From the start of its tag, if it has one. Aseprite's own count has 16 bits.
    number: u16,
}

impl<'a> RowName<'a> {
    fn parse(name: &'a str) -> Self {
        let is_extension = |text: &str| text.bytes().all(|letter| letter.is_ascii_alphabetic());
        let stem = name.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(name, |(stem, _)| stem);
        let (rest, last_word) = stem.rsplit_once(' ').unwrap_or(("", stem));
        let (rest, number) = last_word.parse().map_or((stem, 0), |number| (rest, number));
        let (rest, tag) = match rest.rsplit_once(" #") {
            // In `hero (arm #2)` the mark is part of the layer's name.
            Some((rest, tag)) if tag.matches(')').count() <= tag.matches('(').count() => (rest, Some(tag)),
            _ => (rest, None),
        };
        // `walk (2).png` is one of a row of numbered pictures.
        let is_layer = |(_, layer): &(&str, &str)| layer.parse::<u32>().is_err();
        let layered = rest.strip_suffix(')').and_then(|rest| rest.split_once(" (")).filter(is_layer);
        Self { title: layered.map_or(rest, |(title, _)| title), layer: layered.map(|(_, layer)| layer), tag, number }
    }
}

/// Tags that only the names tell of take the place of `tags`.
pub fn frames(names: &[&str], tags: &mut Vec<AseTag>, slices: &[AseSlice], notes: &mut Notes) -> Frames {
    let rows: Vec<_> = names.iter().map(|name| RowName::parse(name)).collect();
    let is_one_sprite = rows.iter().all(|row| row.title == rows[0].title);
    if !is_one_sprite || rows.iter().collect::<BTreeSet<_>>().len() < rows.len() {
        let is_aseprites = |name: &&str| name.ends_with(".aseprite") || name.ends_with(".ase");
        if names.iter().all(is_aseprites) && !(tags.is_empty() && slices.is_empty()) {
            notes.add("The sheet holds several sprites or parts, but its tags and slices count from its first frame");
        }
        return in_file_order(rows.len());
    }

    let starts = tag_starts(&rows, tags, slices, notes);
    let mut frames = Frames::new();
    let mut seen = BTreeSet::new();
    for (place, row) in rows.iter().enumerate() {
        let start = row.tag.and_then(|tag| starts.get(tag)).copied().unwrap_or(0);
        let number = start.saturating_add(row.number.into());
        // Tags that overlap each have a copy of the frames that they share.
        if seen.insert((number, row.layer)) {
            frames.entry(number).or_default().push(place);
        }
    }
    if !starts.is_empty() {
        return frames;
    }
    // Aseprite writes a layer's frames in order, so numbers that fall mean something else.
    if rows.windows(2).any(|pair| pair[0].layer == pair[1].layer && pair[0].number > pair[1].number) {
        return in_file_order(rows.len());
    }
    if counts_from_elsewhere(&frames, tags, slices) { (0..).zip(frames.into_values()).collect() } else { frames }
}

fn in_file_order(rows: usize) -> Frames {
    (0..).zip((0..rows).map(|row| vec![row])).collect()
}

/// The artist's number for the first frame of each tag, if the sheet was split by tag.
fn tag_starts<'a>(
    rows: &[RowName<'a>],
    tags: &mut Vec<AseTag>,
    slices: &[AseSlice],
    notes: &mut Notes,
) -> BTreeMap<&'a str, u32> {
    let mut last_numbers = BTreeMap::new();
    let mut in_order = Vec::new();
    for (tag, number) in rows.iter().filter_map(|row| Some((row.tag?, u32::from(row.number)))) {
        if !last_numbers.contains_key(tag) {
            in_order.push(tag);
        }
        let last = last_numbers.entry(tag).or_insert(number);
        *last = number.max(*last);
    }
    let listed: BTreeMap<_, _> = tags.iter().rev().map(|tag| (tag.name.as_str(), tag.from)).collect();
    if let Some(starts) = in_order.iter().map(|&tag| Some((tag, *listed.get(tag)?))).collect() {
        return starts;
    }
    // One tag that the sheet does not list may as well be the end of the title.
    if in_order.len() == 1 && rows.iter().all(|row| row.tag.is_some()) {
        return BTreeMap::new();
    }
    if slices.iter().flat_map(|slice| &slice.keys).any(|key| key.frame > 0) {
        notes.add("The sheet is split by tags that it does not list, so a slice's keys may be on the wrong frames");
    }
    tags.clear();
    let mut starts = BTreeMap::new();
    let mut from = rows.iter().filter(|row| row.tag.is_none()).map(|row| u32::from(row.number) + 1).max().unwrap_or(0);
    for name in in_order {
        let to = from.saturating_add(last_numbers[name]);
        tags.push(AseTag { name: name.into(), from, to, direction: PlayOrder::Forward, repeat: 0 });
        starts.insert(name, from);
        from = to.saturating_add(1);
    }
    starts
}

/// Names may count from 1, or from anywhere. With no gap among them, only a tag or a key that lies past the sheet's end
/// shows that frames are missing from its start.
fn counts_from_elsewhere(frames: &Frames, tags: &[AseTag], slices: &[AseSlice]) -> bool {
    let has_gap = frames.keys().zip(frames.keys().skip(1)).any(|(one, next)| next - one > 1);
    let keys = slices.iter().flat_map(|slice| &slice.keys).map(|key| key.frame);
    let reaches_past = tags.iter().map(|tag| tag.to).chain(keys).any(|frame| frame as usize >= frames.len());
    !has_gap && !reaches_past
}
