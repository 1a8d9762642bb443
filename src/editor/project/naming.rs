//! Makes, copies, renames and deletes levels and sprites. Like any edit these can be undone, and reach the disk on a save.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::blanks;
use super::dialog::{Dialog, Naming};
use super::state::OpenProject;
use crate::editor::documents::exits_to;
use crate::editor::notices::{Notice, Result};
use crate::files::{self, names};
use crate::model::{Destination, Document, DocumentKind, Layer, Link, Named, Replay};

impl OpenProject {
    pub fn names_a_level(&self, naming: &Naming) -> bool {
        match naming {
            Naming::NewLevel => true,
            Naming::NewSprite(_) => false,
            Naming::Duplicate(file) | Naming::Rename(file) => {
                file.starts_with(self.documents.layout.levels()) && self.documents.levels().contains(file)
            }
        }
    }

    /// A level's name is its path inside `levels/`, so it can be moved to a folder there.
    fn file_for(&self, naming: &Naming, name: &str) -> PathBuf {
        let folder = match naming {
            Naming::NewSprite(_) => self.documents.layout.sprites(),
            Naming::Duplicate(file) | Naming::Rename(file) if !self.names_a_level(naming) => {
                file.parent().unwrap_or(file).into()
            }
            _ => self.documents.layout.levels(),
        };
        files::in_folder(&folder, &format!("{name}.ron"))
    }

    fn present_name(&self, naming: &Naming, file: &Path) -> String {
        if self.names_a_level(naming) { self.documents.layout.level_name(file) } else { files::stem(file) }.to_string()
    }

    /// Says why `name` will not do.
    pub fn check_name(&self, naming: &Naming, name: &str) -> std::result::Result<(), String> {
        let most_parts = if self.names_a_level(naming) { 8 } else { 1 };
        name.splitn(most_parts, '/').try_for_each(names::check)?;
        let documents = &self.documents;
        let wanted = self.file_for(naming, name);
        if self.names_a_level(naming) && wanted.starts_with(documents.layout.replays()) {
            return Err("That folder is for replays.".into());
        }
        let open = documents.files().filter(|(_, open)| open.now.content.is_some() || open.saved.content.is_some());
        let all = open.map(|(file, _)| file).chain(documents.levels()).chain(documents.broken.keys());
        let beside = all.filter(|file| file.parent() == wanted.parent() && files::has_extension(file, "ron"));
        // A file that was deleted here may be made again, but not under a name that differs only by case.
        let is_free =
            |file: &Path| file == wanted && documents.file(file).is_some_and(|open| open.now.content.is_none());
        let mut taken = beside.filter(|file| !is_free(file)).map(|file| files::stem(file));
        let clash = taken.find(|other| names::folded(other) == names::folded(&files::stem(&wanted)));
        clash.map_or(Ok(()), |other| Err(format!("There is already one named {other}.")))
    }

    pub(super) fn free_name(&self, naming: &Naming, wanted: &str) -> String {
        names::unique(&names::make_safe(wanted, "untitled"), |name| self.check_name(naming, name).is_err())
    }

    pub fn ask_name(&mut self, naming: Naming) {
        let suggestion = match &naming {
            Naming::NewLevel => self.free_name(&naming, &format!("{}-untitled", self.documents.levels().len() + 1)),
            Naming::NewSprite(role) => self.free_name(&naming, &role.name().to_lowercase()),
            Naming::Duplicate(file) => {
                let name = self.present_name(&naming, file);
                let folder = name.rsplit_once('/').map(|(folder, _)| format!("{folder}/")).unwrap_or_default();
                let is_taken =
                    |name: &str| self.documents.levels().contains(&self.file_for(&naming, &format!("{folder}{name}")));
                if folder.is_empty() {
                    self.free_name(&naming, &name)
                } else {
                    format!("{folder}{}", names::unique(&files::stem(file), is_taken))
                }
            }
            Naming::Rename(file) => self.present_name(&naming, file),
        };
        self.dialog = Some(Dialog::Name(naming, suggestion));
    }

    pub(super) fn give_name(&mut self, naming: &Naming, name: &str) -> Result {
        self.check_name(naming, name).map_err(Notice::error)?;
        let file = self.file_for(naming, name);
        let mut changes = BTreeMap::new();
        let content = match naming {
            Naming::NewLevel => blanks::level(&files::stem(&file), &self.documents).into(),
            Naming::NewSprite(role) => blanks::sprite(*role).into(),
            Naming::Duplicate(old) => {
                let mut copy = moved(self.documents.load(old, None)?, old, &file);
                if let Document::Level(level) = &mut copy {
                    level.settings_mut().world = None;
                }
                copy
            }
            Naming::Rename(old) => {
                let content = self.documents.load(old, None)?;
                for user in self.users_of(old, content.kind()) {
                    let updated = repointed(self.documents.load(&user, None)?, &user, old, &file, content.kind());
                    changes.insert(user, Some(updated));
                }
                changes.extend(self.links_renaming(old, &file));
                // A sprite that fires itself is among its own users.
                let as_user = changes.insert(old.clone(), None);
                moved(as_user.flatten().unwrap_or(content), old, &file)
            }
        };
        changes.insert(file.clone(), Some(content));
        self.documents.replace_all(&naming.title(), changes);
        self.show_document(&file)
    }

    /// The links that made `old`, as they must be to follow into `new`.
    fn links_renaming(&self, old: &Path, new: &Path) -> Vec<(PathBuf, Option<Document>)> {
        let [old, new] = [old, new].map(|file| self.documents.layout.inside(file));
        let renaming = |(file, link): (&Path, &Link)| {
            let at = link.made.iter().position(|made| made.file == old)?;
            let mut link = link.clone();
            link.made[at].file = new.clone();
            Some((file.into(), Some(link.into())))
        };
        self.documents.links().filter_map(renaming).collect()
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
            DocumentKind::Replay | DocumentKind::Image | DocumentKind::Link => Vec::new(),
        };
        users.retain(|user| {
            loader.entry(user).is_ok_and(|entry| match &entry.document {
                Document::Level(level) if kind == DocumentKind::Level => !exits_to(level, user, file).is_empty(),
                Document::Level(level) => level.sprites().any(|used| *used == name),
                Document::Sprite(sprite) => sprite.shot.as_ref().is_some_and(|weapon| weapon.sprite == name),
                Document::Replay(replay) => files::resolve(user, &replay.level) == file,
                Document::Image(_) | Document::Link(_) => false,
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
        Document::Image(_) | Document::Link(_) => {}
    }
    document
}

/// The document of the file `old`, as the file `new` must have it for its exits to lead where they did.
pub(super) fn moved(mut document: Document, old: &Path, new: &Path) -> Document {
    if let Document::Level(level) = &mut document
        && old.parent() != new.parent()
    {
        let zones: Vec<_> = level.layer(Layer::Zone).map(|(id, _)| id).collect();
        level.change(zones, |zone| {
            let to = zone.destination().to.as_ref().map(|to| files::relative(new, &files::resolve(old, to)));
            zone.set_destination(Destination { to, ..*zone.destination() });
        });
    }
    document
}
