//! The one way to edit: a step is begun, changed through a [`Transaction`], and committed or aborted.

use std::path::{Path, PathBuf};

use super::history::{Edit, OpenStep, Step, StepId};
use super::open::{Documents, without_art};
use crate::editor::notices::{Notice, Result};
use crate::geometry::{Point, Rect, Size};
use crate::model::tiles::{Cells, TileLayer};
use crate::model::{Document, IdSet, Level, Name, Sprite, Sprites, Thing, limits};
use crate::tasks::in_background;

/// What an undo or a redo changed.
pub struct Travelled {
    pub name: String,
    pub files: Vec<PathBuf>,
    /// If it changed one level and nothing else.
    pub things: IdSet,
}

impl Documents {
    /// Opens a step, and commits any that was open. Whoever holds the old one's id finds that it cannot be resumed.
    pub fn begin(&mut self, name: &str) -> StepId {
        self.commit();
        let id = StepId(self.next_number());
        self.history.open = Some(OpenStep { id, name: name.into(), before: Default::default() });
        id
    }

    /// `None` if the step is no longer open.
    pub fn resume(&mut self, step: StepId) -> Option<Transaction<'_>> {
        (self.history.open_step() == Some(step)).then_some(Transaction(self))
    }

    /// Goes on with the open step if it has this name, and else begins one. For a slider, a text field or a held key,
    /// whose step is committed when the designer lets go.
    pub fn extend(&mut self, name: &str) -> Transaction<'_> {
        if self.history.open.as_ref().is_none_or(|step| step.name != name) {
            self.begin(name);
        }
        Transaction(self)
    }

    /// One whole step. If `change` fails, nothing of it is left.
    pub fn step<T>(&mut self, name: &str, change: impl FnOnce(&mut Transaction) -> Result<T>) -> Result<T> {
        self.begin(name);
        let result = change(&mut Transaction(self));
        if result.is_ok() {
            self.commit();
        } else {
            self.abort();
        }
        result
    }

    /// One whole step that makes, replaces or deletes files.
    pub fn replace_all(&mut self, name: &str, files: impl IntoIterator<Item = (PathBuf, Option<Document>)>) {
        self.begin(name);
        for (file, content) in files {
            Transaction(self).replace(&file, content);
        }
        self.refresh();
        self.commit();
    }

    /// Closes the open step. One that changed nothing is not listed.
    pub fn commit(&mut self) {
        let Some(OpenStep { name, before, .. }) = self.history.open.take() else { return };
        let mut edits = Vec::new();
        for (file, before) in before {
            match (Edit::back_to(&file, self.content(&file), &before), self.files.get_mut(&file)) {
                (Some(edit), _) => edits.push(edit),
                (None, Some(open)) => open.now.number = before.number,
                (None, None) => {}
            }
            self.generation += 1;
        }
        if !edits.is_empty() {
            let undone = self.history.steps.split_off(self.history.done);
            if !undone.is_empty() {
                // Freeing a large step takes as long as a frame.
                in_background(move || drop(undone));
            }
            self.history.steps.push(Step { name, edits });
            self.history.done += 1;
        }
    }

    /// Closes the open step, and takes back all that it did.
    pub fn abort(&mut self) {
        let Some(step) = self.history.open.take().filter(|step| !step.before.is_empty()) else { return };
        for (file, before) in step.before {
            self.set_revision(&file, before);
        }
        self.refresh();
    }

    /// Undoes or redoes until `count` steps are done. Returns the last step that it passed.
    pub fn go_to_step(&mut self, count: usize) -> Option<Travelled> {
        self.commit();
        let mut steps = std::mem::take(&mut self.history.steps);
        let count = count.min(steps.len());
        let done = std::mem::replace(&mut self.history.done, count);
        let mut last = None;
        for at in (count..done).rev().chain(done..count) {
            for edit in &mut steps[at].edits {
                let mut revision = self.revision(&edit.file);
                edit.apply(&mut revision);
                self.set_revision(&edit.file, revision);
            }
            last = Some(at);
        }
        self.history.steps = steps;
        self.refresh();
        let Step { name, edits } = &self.history.steps[last?];
        let things = if let [only] = &edits[..] { only.things(self.content(&only.file)) } else { IdSet::default() };
        Some(Travelled { name: name.clone(), files: edits.iter().map(|edit| edit.file.clone()).collect(), things })
    }
}

/// The way to change documents in the open step. Whatever an edit makes, a file must be able to hold.
pub struct Transaction<'a>(&'a mut Documents);

impl Transaction<'_> {
    pub fn documents(&self) -> &Documents {
        self.0
    }

    /// Gives the step the name that the list of steps will show.
    pub fn name(&mut self, name: &str) -> &mut Self {
        if let Some(step) = &mut self.0.history.open {
            step.name = name.into();
        }
        self
    }

    pub fn change_level<T>(&mut self, change: impl FnOnce(&mut Level) -> T) -> Result<T> {
        self.put_level(&self.level_file()?, self.0.level().clone(), change)
    }

    /// Changes an open level, which need not be the one on the canvas.
    pub fn change_level_in<T>(&mut self, file: &Path, change: impl FnOnce(&mut Level) -> T) -> Result<T> {
        let level = self.0.content(file).and_then(Document::level).ok_or(Notice::info("That level is not open."))?;
        self.put_level(file, level.clone(), change)
    }

    /// Reads a document, so that it can be changed.
    pub(super) fn open(&mut self, file: &Path) -> Result {
        self.0.load(file, None)?;
        Ok(())
    }

    pub(super) fn level_file(&self) -> Result<PathBuf> {
        Ok(self.0.level_file().ok_or(Notice::info("No level is open."))?.into())
    }

    /// Changes the level starting over from how the step found it. This is how a drag edits.
    pub fn redraft_level<T>(&mut self, change: impl FnOnce(&mut Level) -> T) -> Result<T> {
        let before =
            self.0.history.open.as_ref().zip(self.0.level_file()).and_then(|(step, file)| step.before.get(file));
        let level = before.and_then(|before| before.content.as_ref()?.level()).unwrap_or(self.0.level());
        self.put_level(&self.level_file()?, level.clone(), change)
    }

    fn put_level<T>(&mut self, file: &Path, before: Level, change: impl FnOnce(&mut Level) -> T) -> Result<T> {
        let mut level = before.clone();
        let result = change(&mut level);
        if level.listed() > limits::THINGS {
            return Err(Notice::info(format!("A level can have {} things.", limits::THINGS)));
        }
        let settings = level.settings();
        let extents =
            [Rect::at(settings.world.unwrap_or_default(), settings.size), Rect::at(Point::ZERO, settings.view)];
        if !extents.into_iter().all(limits::holds) || !level.changed_since(&before).all(Thing::is_within_limits) {
            return Err(Notice::info(format!("Places and sizes must stay within {} px.", limits::PIXELS)));
        }
        if !std::ptr::eq(level.tiles(), before.tiles()) {
            fit_tiles(level.tiles_mut(), self.0.sprites())?;
        }
        if !self.0.content(file).and_then(Document::level).is_some_and(|now| level.is_snapshot_of(now)) {
            self.put(file, Some(level.into()));
            self.0.refresh();
        }
        Ok(result)
    }

    pub fn change_sprite<T>(&mut self, name: &Name, change: impl FnOnce(&mut Sprite) -> Result<T>) -> Result<T> {
        let before = self.0.sprites().get(name).ok_or_else(|| Notice::info(format!("There is no sprite {name}.")))?;
        let mut after = before.clone();
        let result = change(&mut after)?;
        if !after.is_within_limits() {
            return Err(Notice::info("A sprite cannot hold that."));
        }
        if after != *before {
            self.put(&self.0.sprite_file(name), Some(without_art(&after)));
            self.0.refresh();
        }
        Ok(result)
    }

    /// Things that a level and its replacement both have keep their ids, and so their places in the game.
    fn replace(&mut self, file: &Path, content: Option<Document>) {
        if self.0.file(file).is_none() && file.exists() {
            // What it holds goes into the history. If that cannot be read, a save asks before replacing it.
            let _ = self.0.load(file, content.as_ref().map(Document::kind));
        }
        let content = match (self.0.content(file), content) {
            (Some(Document::Level(old)), Some(Document::Level(new))) => {
                let mut level = old.clone();
                level.become_like(&new);
                Some(level.into())
            }
            (_, Some(Document::Sprite(sprite))) => Some(without_art(&sprite)),
            (_, content) => content,
        };
        self.put(file, content);
    }

    fn put(&mut self, file: &Path, content: Option<Document>) {
        let before = self.0.revision(file);
        if let Some(step) = &mut self.0.history.open {
            step.before.entry(file.into()).or_insert(before);
        }
        let revision = self.0.revision_of(content);
        self.0.set_revision(file, revision);
    }
}

/// Makes layers fit for a file, or says why they cannot be.
fn fit_tiles(layers: &mut [TileLayer], sprites: &Sprites) -> Result {
    for layer in layers.iter_mut() {
        layer.renumber(sprites.cell_size(layer));
    }
    let total = |of: fn(&Cells) -> usize| layers.iter().map(|layer| of(&layer.rows)).sum::<usize>();
    let is_on_map = |layer: &TileLayer| {
        limits::holds(Rect::at(layer.origin(), Size::UNIT))
            && layer.rows.rough_bounds().is_none_or(|all| all.right().max(all.bottom()) <= limits::TILE_SIDE)
    };
    let why = if layers.len() > limits::TILE_LAYERS {
        format!("A level can have {} tile layers.", limits::TILE_LAYERS)
    } else if total(Cells::count) > limits::CELLS || total(Cells::chunk_count) > limits::CHUNKS {
        format!("A level can have {} cells.", limits::CELLS)
    } else if !layers.iter().all(is_on_map) {
        format!("A layer can have {} columns and as many rows.", limits::TILE_SIDE)
    } else {
        return Ok(());
    };
    Err(Notice::info(why))
}
