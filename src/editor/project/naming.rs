//! Makes, copies, renames and deletes levels and sprites. Like any edit these can be undone, and reach the disk on a save.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::editor::{Dialog, Editor};
use crate::files::{self, names};
use crate::geometry::{Point, Rect, Size};
use crate::model::{BoxKind, Document, DocumentKind, Hitbox, Level, Name, Replay, Role, Settings, Sprite, Thing};

/// What a name is being asked for.
#[derive(Clone, Debug, PartialEq)]
pub enum Naming {
    NewLevel,
    NewSprite,
    Duplicate(PathBuf),
    Rename(PathBuf),
}

/// A file, and the files that refer to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Uses {
    pub file: PathBuf,
    pub users: Vec<PathBuf>,
}

impl Naming {
    pub fn title(&self) -> String {
        match self {
            Self::NewLevel => "New level".into(),
            Self::NewSprite => "New sprite".into(),
            Self::Duplicate(file) => format!("Duplicate {}", files::stem(file)),
            Self::Rename(file) => format!("Rename {}", files::stem(file)),
        }
    }
}

impl Editor {
    fn folder_for(&self, naming: &Naming) -> PathBuf {
        match naming {
            Naming::NewLevel => self.workspace.layout.levels(),
            Naming::NewSprite => self.workspace.layout.sprites(),
            Naming::Duplicate(file) | Naming::Rename(file) => file.parent().unwrap_or(file).into(),
        }
    }

    /// Says why `name` will not do.
    pub fn check_name(&self, naming: &Naming, name: &str) -> Result<(), String> {
        names::check(name)?;
        let (folder, workspace) = (self.folder_for(naming), &self.workspace);
        let open = workspace
            .docs()
            .filter(|(_, doc)| doc.now.content.is_some() || doc.saved.content.is_some())
            .map(|(file, _)| file);
        let mut files = open.chain(workspace.levels()).chain(workspace.broken.keys());
        // A file that was deleted here may be made again, but not under a name that differs only by case.
        let is_taken = |file: &&PathBuf| {
            let is_free =
                workspace.doc(file).is_some_and(|doc| doc.now.content.is_none()) && *files::stem(file) == *name;
            file.parent() == Some(&folder) && names::clash(&files::stem(file), name) && !is_free
        };
        files.find(is_taken).map_or(Ok(()), |file| Err(format!("There is already one named {}.", files::stem(file))))
    }

    pub fn free_name(&self, naming: &Naming, wanted: &str) -> String {
        names::unique(&names::make_safe(wanted, "untitled"), |name| self.check_name(naming, name).is_err())
    }

    pub(in crate::editor) fn ask_name(&mut self, naming: Naming) {
        let suggestion = match &naming {
            Naming::NewLevel => self.free_name(&naming, &format!("{}-untitled", self.workspace.levels().len() + 1)),
            Naming::NewSprite => self.free_name(&naming, "sprite"),
            Naming::Duplicate(file) => self.free_name(&naming, &files::stem(file)),
            Naming::Rename(file) => files::stem(file).to_string(),
        };
        self.dialog = Some(Dialog::Name(naming, suggestion));
    }

    pub(in crate::editor) fn give_name(&mut self, naming: &Naming, name: &str) {
        let content = self.check_name(naming, name).and_then(|()| match naming {
            Naming::NewLevel => Ok(self.blank_level(name).into()),
            Naming::NewSprite => Ok(blank_sprite().into()),
            Naming::Duplicate(old) | Naming::Rename(old) => {
                self.workspace.load(old, None).map_err(|error| error.to_string())
            }
        });
        let content = match content {
            Ok(content) => content,
            Err(why) => return self.notices.error(why),
        };
        let (step, file) = (naming.title(), self.folder_for(naming).join(format!("{name}.ron")));
        self.commit();
        if let Naming::Rename(old) = naming {
            for user in self.users_of(old, content.kind()) {
                let updated =
                    self.workspace.load(&user, None).ok().map(|document| repointed(document, &user, old, &file));
                self.history.put(&mut self.workspace, &step, &user, updated);
            }
        }
        // A sprite that fires itself has just been updated.
        let content =
            if let Naming::Rename(old) = naming { self.workspace.content(old).cloned() } else { Some(content) };
        self.history.put(&mut self.workspace, &step, &file, content);
        if let Naming::Rename(old) = naming {
            self.history.put(&mut self.workspace, &step, old, None);
        }
        self.commit();
        self.show_document(&file);
    }

    /// Ground to stand on and a goal to reach, for the player and in the look of the level that is open.
    fn blank_level(&self, name: &str) -> Level {
        let (like, sprites) = (self.level(), self.workspace.sprites());
        let player =
            Some(like.player()).filter(|name| sprites.get(name).is_some()).or(self.sprites_for(Role::Player).next());
        let player = player.unwrap_or(like.player()).clone();
        let view = like.settings().view;
        let size = Size::new(view.w.saturating_mul(2).min(crate::model::limits::PIXELS), view.h);
        let ground = Rect::new(0, (size.h - 56).max(0) / 8 * 8, view.w / 2 + 1, 16);
        let start = Point::new(32, ground.y - sprites.or_placeholder(&player).soles().bottom());
        let settings = Settings {
            name: name.into(),
            view,
            sky: like.settings().sky,
            edges: like.settings().edges,
            ..Settings::new(size)
        };
        let mut level = Level::new(settings, player, start);
        let backdrops =
            like.layer(crate::model::Layer::Scenery).map(|(_, thing)| thing).filter(|thing| thing.is_backdrop());
        level.add(backdrops.take(8).cloned().collect::<Vec<_>>());
        let ground = Rect { w: (ground.w / 16 * 16).max(16), ..ground };
        level.add([Thing::platform(ground, self.hand.platform_kind, self.hand.tile.clone())]);
        level
    }

    /// The files that name `file`. Each is opened, so that it can be changed.
    fn users_of(&mut self, file: &Path, kind: DocumentKind) -> Vec<PathBuf> {
        let (shelf, name, project) = (self.workspace.shelf(), files::stem(file), self.workspace.layout.clone());
        let mut users = match kind {
            DocumentKind::Level => shelf.replay_files(&project),
            DocumentKind::Sprite => [self.workspace.levels(), &shelf.sprites(&project).folder.files].concat(),
            DocumentKind::Replay => Vec::new(),
        };
        users.retain(|user| {
            shelf.entry(user).is_ok_and(|entry| match &entry.document {
                Document::Level(level) => level.sprites().any(|used| *used == name),
                Document::Sprite(sprite) => sprite.shot.as_ref().is_some_and(|weapon| weapon.sprite == name),
                Document::Replay(replay) => files::resolve(user, &replay.level) == file,
            })
        });
        users.retain(|user| self.workspace.load(user, None).is_ok());
        users
    }

    pub(in crate::editor) fn ask_to_delete(&mut self, file: &Path) {
        match self.workspace.load(file, None) {
            Ok(content) => {
                self.dialog =
                    Some(Dialog::Delete(Uses { file: file.into(), users: self.users_of(file, content.kind()) }))
            }
            Err(error) => self.notices.error(error.to_string()),
        }
    }

    /// A level's replays go with it. Levels that use a deleted sprite keep its name, and show a placeholder.
    pub(in crate::editor) fn delete_file(&mut self, Uses { file, users }: &Uses) {
        let (step, is_level) = (format!("Delete {}", files::stem(file)), self.workspace.levels().contains(file));
        self.commit();
        for doomed in users.iter().filter(|_| is_level).chain([file]) {
            self.history.put(&mut self.workspace, &step, doomed, None);
        }
        self.commit();
    }
}

fn blank_sprite() -> Sprite {
    let mut sprite = Sprite { role: Some(Role::Virus), ..Sprite::new(Size::new(16, 16)) };
    sprite.boxes.push(Hitbox::new(BoxKind::Death, sprite.frame().grown(-2)));
    sprite
}

/// The document of the file `user`, naming `new` where it named `old`.
fn repointed(document: Document, user: &Path, old: &Path, new: &Path) -> Document {
    let [old_name, new_name]: [Name; 2] = [old, new].map(files::stem);
    match document {
        Document::Level(mut level) => {
            level.rename_sprite(&old_name, &new_name);
            level.into()
        }
        Document::Sprite(mut sprite) => {
            Arc::make_mut(&mut sprite).shot.iter_mut().for_each(|weapon| weapon.sprite = new_name.clone());
            Document::Sprite(sprite)
        }
        Document::Replay(replay) => Replay { level: files::relative(user, new), ..Replay::clone(&replay) }.into(),
    }
}
