//! What an import would write.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::budget::Budget;
use super::naming::Names;
use super::{Choices, Group, Links};
use crate::files::{Error, Layout};
use crate::formats::{Foreign, Notes};
use crate::geometry::Point;
use crate::model::link::Made;
use crate::model::{Document, Level, Link, Meaning, Name, Sprite, Sprites};
use crate::tasks::Loader;
use crate::tasks::generate::built_in_sprite;

#[derive(Clone, Debug)]
pub struct Plan {
    pub source: PathBuf,
    /// With what the project's links add to them.
    pub choices: Choices,
    pub links: Links,
    pub parts: Vec<Group>,
    /// The meaning for each of the source's labels.
    pub meanings: Vec<Meaning>,
    pub levels: Vec<NewLevel>,
    /// In the source's order.
    pub made: Vec<NewSprite>,
    /// The project's sprites, and the new ones.
    pub sprites: Sprites,
    pub notes: Notes,
    pub lost_art: Vec<Error>,
    pub(super) budget: Budget,
    names: Names,
}

#[derive(Clone, Debug)]
pub struct NewLevel {
    /// What its link knows it by.
    pub id: String,
    pub file: PathBuf,
    /// The place in its map that is its 0, 0.
    pub corner: Point,
    pub level: Level,
}

#[derive(Clone, Debug)]
pub struct NewSprite {
    pub id: String,
    pub name: Name,
    /// Whether it has the source's own name for it, and so takes the place of any other of that name.
    pub is_named: bool,
}

impl Plan {
    pub(super) fn new(path: &Path, source: &Foreign, given: &Choices, links: Links, loader: &Loader) -> Self {
        let mut notes = source.notes.clone();
        let mut choices = links.complete(path, given);
        if choices.link && !(source.levels.is_empty() && source.sprites.is_empty()) {
            notes.add("This file was exported from Boxwright, so it comes back whole, and is not linked");
            choices.link = false;
        }
        let set = loader.sprites(&links.project);
        Self {
            source: path.into(),
            names: Names::new(source, loader, &links, choices.link.then_some(path)),
            choices,
            links,
            parts: Vec::new(),
            meanings: Vec::new(),
            levels: Vec::new(),
            made: Vec::new(),
            sprites: if set.folder.is_built_in { Sprites::default() } else { set.sprites.clone() },
            notes,
            budget: Budget::default(),
            lost_art: source.lost_art.clone(),
        }
    }

    pub fn is_linked(&self) -> bool {
        self.choices.link
    }

    pub fn project(&self) -> &Layout {
        &self.links.project
    }

    /// The source's link and its file, if it is being linked and has been before.
    pub(super) fn own_link(&self) -> Option<(&Path, &Link)> {
        self.links.to(&self.source).filter(|_| self.is_linked())
    }

    /// What the source gave for `id` when it was last followed.
    pub(super) fn earlier(&self, id: &str) -> Option<Document> {
        let (file, link) = self.own_link()?;
        link.made.iter().find(|made| made.id == id)?.document(file).ok()?
    }

    /// Adds a sprite that a map needs, under a name like `wanted` that nothing else in the project has.
    pub(super) fn add_sprite(&mut self, id: &str, wanted: &str, sprite: Sprite) -> Name {
        let id = self.names.ids.give(id);
        let name = self.names.of_part(&id, wanted, &sprite);
        self.put(NewSprite { id, name, is_named: false }, sprite)
    }

    /// The same for a sprite whose boxes and movement were made up. Those stay as they first were, whatever new art it gets.
    pub(super) fn add_fitted_sprite(&mut self, id: &str, wanted: &str, mut sprite: Sprite) -> Name {
        let earlier = self.earlier(id);
        if let Some(earlier) = earlier.as_ref().and_then(Document::sprite).filter(|earlier| earlier.size == sprite.size)
        {
            let Sprite { boxes, movement, .. } = Arc::as_ref(earlier).clone();
            sprite = Sprite { boxes, movement, ..sprite };
        }
        self.add_sprite(id, wanted, sprite)
    }

    pub(super) fn add_named_sprite(&mut self, wanted: &str, sprite: Sprite) -> Name {
        let id = self.names.ids.give(&format!("sprite {wanted}"));
        let name = self.names.of_sheet(&id, wanted);
        self.put(NewSprite { id, name, is_named: true }, sprite)
    }

    fn put(&mut self, new: NewSprite, sprite: Sprite) -> Name {
        let name = new.name.clone();
        self.sprites.insert(name.clone(), sprite);
        self.made.push(new);
        name
    }

    pub(super) fn add_level(&mut self, id: &str, wanted: &str, corner: Point, level: Level) {
        let id = self.names.ids.give(format!("{} {id}", Made::LEVEL).trim_end());
        let file = self.names.of_level(&id, wanted, &mut self.notes);
        self.levels.push(NewLevel { id, file, corner, level });
    }

    /// Makes sure of a sprite and of its shot, from the built-in ones if need be.
    pub(super) fn borrow(&mut self, name: &Name) -> Result<(), Error> {
        if self.sprites.get(name).is_some() {
            return Ok(());
        }
        let sprite = built_in_sprite(self.project(), name)?;
        self.add_named_sprite(name, sprite.clone());
        sprite.shot.map_or(Ok(()), |weapon| self.borrow(&weapon.sprite))
    }
}
