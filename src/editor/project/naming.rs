//! Makes, copies, renames and deletes levels and sprites. Like any edit these can be undone, and reach the disk on a save.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::dialog::{Dialog, Naming};
use super::state::OpenProject;
use crate::editor::documents::Documents;
use crate::editor::notices::{Notice, Result};
use crate::files::{self, names};
use crate::geometry::{Point, Rect, Size};
use crate::model::{
    BoxKind, Destination, Document, DocumentKind, Hitbox, Layer, Level, Replay, Role, Settings, Sprite, Thing, ThingId,
    limits,
};

impl OpenProject {
    fn folder_for(&self, naming: &Naming) -> PathBuf {
        match naming {
            Naming::NewLevel => self.documents.layout.levels(),
            Naming::NewSprite => self.documents.layout.sprites(),
            Naming::Duplicate(file) | Naming::Rename(file) => file.parent().unwrap_or(file).into(),
        }
    }

    /// Says why `name` will not do.
    pub fn check_name(&self, naming: &Naming, name: &str) -> std::result::Result<(), String> {
        names::check(name)?;
        let documents = &self.documents;
        let folder = self.folder_for(naming);
        let wanted = folder.join(format!("{name}.ron"));
        let open = documents.files().filter(|(_, open)| open.now.content.is_some() || open.saved.content.is_some());
        let all = open.map(|(file, _)| file).chain(documents.levels()).chain(documents.broken.keys());
        let beside = all.filter(|file| file.parent() == Some(&folder) && files::has_extension(file, "ron"));
        // A file that was deleted here may be made again, but not under a name that differs only by case.
        let is_free =
            |file: &Path| file == wanted && documents.file(file).is_some_and(|open| open.now.content.is_none());
        let mut taken = beside.filter(|file| !is_free(file)).map(|file| files::stem(file));
        let clash = taken.find(|other| names::folded(other) == names::folded(name));
        clash.map_or(Ok(()), |other| Err(format!("There is already one named {other}.")))
    }

    pub(super) fn free_name(&self, naming: &Naming, wanted: &str) -> String {
        names::unique(&names::make_safe(wanted, "untitled"), |name| self.check_name(naming, name).is_err())
    }

    pub fn ask_name(&mut self, naming: Naming) {
        let suggestion = match &naming {
            Naming::NewLevel => self.free_name(&naming, &format!("{}-untitled", self.documents.levels().len() + 1)),
            Naming::NewSprite => self.free_name(&naming, "sprite"),
            Naming::Duplicate(file) => self.free_name(&naming, &files::stem(file)),
            Naming::Rename(file) => files::stem(file).to_string(),
        };
        self.dialog = Some(Dialog::Name(naming, suggestion));
    }

    pub(super) fn give_name(&mut self, naming: &Naming, name: &str) -> Result {
        self.check_name(naming, name).map_err(Notice::error)?;
        let file = self.folder_for(naming).join(format!("{name}.ron"));
        let mut changes = BTreeMap::new();
        let content = match naming {
            Naming::NewLevel => blank_level(name, &self.documents).into(),
            Naming::NewSprite => blank_sprite().into(),
            Naming::Duplicate(old) => self.documents.load(old, None)?,
            Naming::Rename(old) => {
                let content = self.documents.load(old, None)?;
                for user in self.users_of(old, content.kind()) {
                    let updated = repointed(self.documents.load(&user, None)?, &user, old, &file, content.kind());
                    changes.insert(user, Some(updated));
                }
                // A sprite that fires itself is among its own users.
                let as_user = changes.insert(old.clone(), None);
                as_user.flatten().unwrap_or(content)
            }
        };
        changes.insert(file.clone(), Some(content));
        self.documents.replace_all(&naming.title(), changes);
        self.show_document(&file)
    }

    /// The files that name `file`.
    fn users_of(&self, file: &Path, kind: DocumentKind) -> Vec<PathBuf> {
        let loader = self.documents.loader();
        let project = &self.documents.layout;
        let name = files::stem(file);
        let mut users = match kind {
            DocumentKind::Level => [loader.replay_files(project), self.documents.levels().into()].concat(),
            DocumentKind::Sprite => {
                self.documents.levels().iter().chain(loader.sprites(project).folder.files.values()).cloned().collect()
            }
            DocumentKind::Replay | DocumentKind::Image => Vec::new(),
        };
        users.retain(|user| {
            loader.entry(user).is_ok_and(|entry| match &entry.document {
                Document::Level(level) if kind == DocumentKind::Level => !exits_to(level, user, file).is_empty(),
                Document::Level(level) => level.sprites().any(|used| *used == name),
                Document::Sprite(sprite) => sprite.shot.as_ref().is_some_and(|weapon| weapon.sprite == name),
                Document::Replay(replay) => files::resolve(user, &replay.level) == file,
                Document::Image(_) => false,
            })
        });
        users
    }

    pub fn ask_to_delete(&mut self, file: PathBuf) -> Result {
        let kind = self.documents.load(&file, None)?.kind();
        self.dialog = Some(Dialog::Delete { users: self.users_of(&file, kind), file });
        Ok(())
    }

    /// A level's replays go with it. Levels that use a deleted sprite keep its name, and show a placeholder.
    pub(super) fn delete(&mut self, file: PathBuf, users: Vec<PathBuf>) {
        let step = format!("Delete {}", files::stem(&file));
        let levels = self.documents.levels();
        let replays: Vec<_> =
            users.into_iter().filter(|user| levels.contains(&file) && !levels.contains(user)).collect();
        self.documents.replace_all(&step, replays.into_iter().chain([file]).map(|file| (file, None)));
    }
}

/// Ground to stand on, for the player and in the look of the level that is open.
fn blank_level(name: &str, documents: &Documents) -> Level {
    let like = documents.level();
    let sprites = documents.sprites();
    let own_player = Some(like.player()).filter(|name| sprites.get(name).is_some());
    let player = own_player.or(documents.sprites_for(Role::Player).next()).unwrap_or(like.player());
    let Settings { view, sky, edges, .. } = *like.settings();
    let size = Size::new(view.w.saturating_mul(2).min(limits::PIXELS), view.h);
    let ground = Rect::new(0, (size.h - 56).max(0) / 8 * 8, ((view.w / 2 + 1) / 16 * 16).max(16), 16);
    let start = Point::new(32, ground.y - sprites.or_placeholder(player).soles().bottom());
    let mut level =
        Level::new(Settings { name: name.into(), view, sky, edges, ..Settings::new(size) }, player.clone(), start);
    let backdrops = like.layer(Layer::Scenery).map(|(_, thing)| thing).filter(|thing| thing.is_backdrop());
    level.add(backdrops.take(8).cloned());
    let platform = like.layer(Layer::Platform).next().map(|(_, thing)| thing);
    let kind = platform.and_then(Thing::platform_kind).unwrap_or_default();
    level.add([Thing::platform(ground, kind, platform.and_then(Thing::sprite).cloned())]);
    level
}

fn blank_sprite() -> Sprite {
    let mut sprite = Sprite { role: Some(Role::Virus), ..Sprite::new(Size::new(16, 16)) };
    sprite.boxes.push(Hitbox::new(BoxKind::Death, sprite.frame().grown(-2)));
    sprite
}

/// The document of the file `user`, naming `new` where it named `old`.
fn repointed(mut document: Document, user: &Path, old: &Path, new: &Path, kind: DocumentKind) -> Document {
    match &mut document {
        Document::Level(level) if kind == DocumentKind::Level => level.change(exits_to(level, user, old), |exit| {
            exit.set_destination(Destination { to: Some(files::relative(user, new)), ..*exit.destination() });
        }),
        Document::Level(level) => level.rename_sprite(&files::stem(old), &files::stem(new)),
        Document::Sprite(sprite) => {
            if let Some(weapon) = &mut Arc::make_mut(sprite).shot {
                weapon.sprite = files::stem(new);
            }
        }
        Document::Replay(replay) => Arc::<Replay>::make_mut(replay).level = files::relative(user, new),
        Document::Image(_) => {}
    }
    document
}

/// The exits of `level`, which is in the file `from`, that lead to the file `to`.
fn exits_to(level: &Level, from: &Path, to: &Path) -> Vec<ThingId> {
    let leads_there =
        |exit: &Thing| exit.destination().to.as_ref().is_some_and(|written| files::resolve(from, written) == to);
    level.layer(Layer::Zone).filter(|(_, exit)| leads_there(exit)).map(|(id, _)| id).collect()
}
