//! The names that imported levels and sprites get in their project.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::Links;
use crate::files::names::{self, UniqueNames};
use crate::files::{self, Layout};
use crate::formats::{Foreign, Notes};
use crate::model::link::Made;
use crate::model::{FileComments, Name, Sprite, Sprites};
use crate::tasks::Loader;

const LONGEST: usize = 24;

#[derive(Clone, Debug)]
pub struct Names {
    project: Layout,
    /// What this source's link has made, and what the others have, each with its file.
    own: BTreeMap<String, PathBuf>,
    others: Vec<(PathBuf, Made)>,
    /// The project's levels and sprites, by their folded names.
    level_files: BTreeMap<String, PathBuf>,
    sprite_names: BTreeMap<String, Name>,
    sprites: Sprites,
    /// The sprites of the levels that a plain import would replace.
    replaced: BTreeSet<Name>,
    is_linked: bool,
    pub ids: UniqueIds,
    levels: UniqueNames,
    given: UniqueNames,
}

impl Names {
    /// `linked` is the source's file, if it is to be linked.
    pub fn new(source: &Foreign, loader: &Loader, links: &Links, linked: Option<&Path>) -> Self {
        let project = links.project.clone();
        let all_levels = loader.level_files(&project);
        let in_folder = all_levels.iter().filter(|file| file.parent() == Some(&project.levels()));
        let level_files: BTreeMap<_, _> =
            in_folder.map(|file| (names::folded(&files::stem(file)), file.clone())).collect();
        let set = loader.sprites(&project);
        let in_use = set.folder.files.keys().filter(|_| !set.folder.is_built_in || !all_levels.is_empty());
        let same_name = source.maps.iter().filter_map(|map| level_files.get(&names::folded(&map.name)));
        let old_levels = same_name.filter(|_| linked.is_none()).filter_map(|file| loader.level(file).ok());

        let own_link = linked.and_then(|source| links.to(source)).map(|(file, _)| file);
        let mut own = BTreeMap::new();
        let mut others = Vec::new();
        for (file, link) in links.iter().filter(|_| linked.is_some()) {
            for made in &link.made {
                if Some(file) == own_link {
                    own.insert(made.id.clone(), project.root.join(&made.file));
                } else if !made.is_level() {
                    others.push((project.root.join(&made.file), made.clone()));
                }
            }
        }
        let mut names = Self {
            replaced: old_levels.flat_map(|level| Vec::from_iter(level.sprites().cloned())).collect(),
            sprite_names: in_use.map(|name| (names::folded(name), name.clone())).collect(),
            sprites: set.sprites.clone(),
            is_linked: linked.is_some(),
            ids: UniqueIds::default(),
            levels: UniqueNames::default(),
            given: UniqueNames::default(),
            project,
            own,
            others,
            level_files,
        };
        for file in names.own.values() {
            let given = if file.starts_with(names.project.sprites()) { &mut names.given } else { &mut names.levels };
            given.give(&files::stem(file), "");
        }
        names
    }

    /// A file that is there under a name that differs only by case counts as the same.
    pub fn of_level(&mut self, id: &str, wanted: &str, notes: &mut Notes) -> PathBuf {
        if let Some(file) = self.own.get(id) {
            return file.clone();
        }
        let mut name = self.levels.give(wanted, "level");
        // A level that a source gains later never takes the place of another.
        while !self.own.is_empty() && self.level_files.contains_key(&names::folded(&name)) {
            name = self.levels.give(wanted, "level");
        }
        if name != wanted {
            notes.add(format!("The level {wanted:?} is saved as \"{name}\""));
        }
        let there = self.level_files.get(&names::folded(&name)).cloned();
        there.unwrap_or(self.project.level(&name))
    }

    pub fn of_sheet(&mut self, id: &str, wanted: &str) -> Name {
        if let Some(file) = self.own.get(id) {
            return files::stem(file);
        }
        let name = self.given.give(wanted, "sprite");
        self.sprite_names.get(&names::folded(&name)).cloned().unwrap_or(name.as_str().into())
    }

    /// Maps of one game share their player, their coins and their tilesets.
    pub fn of_part(&mut self, id: &str, wanted: &str, sprite: &Sprite) -> Name {
        let is_shared = |made: &Made| made.id == id && (!sprite.is_tileset() || made.has_rules_of(sprite));
        let shared = || self.others.iter().find(|(_, made)| is_shared(made)).map(|(file, _)| file);
        if let Some(file) = self.own.get(id).or_else(shared) {
            return files::stem(file);
        }
        loop {
            let name = self.given.give(wanted, "sprite");
            match self.sprite_names.get(&names::folded(&name)) {
                None => return name.as_str().into(),
                Some(there) if !self.is_linked && (self.replaced.contains(there) || self.is_same(there, sprite)) => {
                    return there.clone();
                }
                Some(_) => {}
            }
        }
    }

    fn is_same(&self, name: &Name, sprite: &Sprite) -> bool {
        let bare = |there: &Sprite| Sprite { image: None, comments: FileComments::new(), ..there.clone() };
        self.sprites.get(name).is_some_and(|there| bare(there) == *sprite)
    }
}

/// How often each id has come up.
#[derive(Clone, Debug, Default)]
pub struct UniqueIds(BTreeMap<String, usize>);

impl UniqueIds {
    /// `id`, with a number after it if it has come up before.
    pub fn give(&mut self, id: &str) -> String {
        let count = self.0.entry(id.into()).or_default();
        *count += 1;
        if *count == 1 { id.into() } else { format!("{id} #{count}") }
    }
}

/// `text` as a person would name a sprite: "coinGold 2" is "coin-gold". `None` if it is no word.
pub fn word(text: &str) -> Option<String> {
    let mut word = String::new();
    let mut after_lower = false;
    for c in text.chars().take(LONGEST) {
        if (after_lower && c.is_uppercase()) || (!c.is_alphanumeric() && !word.ends_with('-')) {
            word.push('-');
        }
        word.extend(c.to_lowercase().filter(|c| c.is_alphanumeric()));
        after_lower = c.is_lowercase();
    }
    let word = word.trim_matches(|c: char| c == '-' || c.is_ascii_digit());
    (word.chars().count() > 1).then(|| word.into())
}
