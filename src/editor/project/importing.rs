//! Brings things in: a PNG as a sprite, and another tool's file as levels and sprites. Each is one step, images and all.

use std::path::PathBuf;

use super::dialog::{Dialog, Naming};
use super::drafts::{ImportDraft, Planned, SpriteChoices, SpriteDraft};
use super::state::{Done, OpenProject, Request};
use crate::editor::notices::{Notice, Result};
use crate::editor::things;
use crate::files::{has_extension, stem};
use crate::model::{Name, Named, Role, Sprite, counted};
use crate::tasks::import::Imported;
use crate::tasks::{NewFiles, links};

impl OpenProject {
    pub(super) fn offer_import(&mut self, file: PathBuf) {
        if has_extension(&file, "png") {
            self.start_job(move |_| Ok(Done::PictureRead(SpriteDraft::read(&file)?.into())));
        } else {
            self.dialog = Some(Dialog::Import(ImportDraft::new(file, &self.documents, &self.clock).into()));
        }
    }

    pub(super) fn add_files(&mut self, step: &str, files: NewFiles) {
        self.documents.replace_all(step, files.changes());
    }

    /// It is offered in the role that is `wanted`, unless it looks like a tileset.
    pub fn ask_about_sprite(&mut self, mut draft: Box<SpriteDraft>, wanted: Option<Role>) {
        if let Some(role) = wanted.filter(|_| draft.choices.role != Role::Tile) {
            draft.choose(SpriteChoices { role, ..draft.choices.clone() });
        }
        // A picture in the project is watched as it is.
        draft.choices.link = !draft.file.starts_with(self.documents.layout.sprites());
        draft.choices.name = self.free_name(&Naming::NewSprite(draft.choices.role), &draft.choices.name);
        self.dialog = Some(Dialog::NewSprite(draft));
    }

    pub(super) fn make_sprite(&mut self, SpriteDraft { file, choices, art, sprite }: SpriteDraft) -> Result {
        self.check_name(&Naming::NewSprite(choices.role), &choices.name).map_err(Notice::error)?;
        let name = Name::from(choices.name.as_str());
        let loader = self.documents.loader();
        let mut files = NewFiles::new(&loader, &self.documents.layout);
        if choices.link {
            let own = self.documents.layout.sprite(&name);
            files = links::link_picture(&file, &own, &art.image, &loader, &self.documents.layout);
            self.follower.round.invalidate(self.clock.now);
        }
        let sprite = Sprite { image: Some(files.add_art(&loader, &name, art)), ..sprite.map_err(Notice::error)? };
        let is_tileset = sprite.is_tileset();
        files.documents.insert(self.documents.layout.sprite(&name), sprite.into());
        self.add_files("New sprite", files);
        self.requests.push(Request::PickSprite(name.clone()));
        self.requests.extend(is_tileset.then_some(Request::MarkTileset));
        if choices.role == Role::Player && choices.play_as && self.documents.level_file().is_some() {
            things::play_as(&name, &mut self.documents)?;
        }
        Ok(())
    }

    pub(super) fn start_import(&mut self, draft: &ImportDraft) {
        if let Some(Ok(Planned { plan, .. })) = draft.plan.fresh() {
            let plan = plan.clone();
            let options = draft.options;
            let loader = self.documents.loader();
            self.start_job(move |_| Ok(Done::Imported(links::finish(plan, options, &loader)?)));
        }
    }

    pub(super) fn add_imported(&mut self, Imported { files, levels, sprites, kept, .. }: Imported) -> Result {
        let written = files.changes().map(|(file, _)| file).collect();
        self.add_files("Import", files);
        self.follower.round.invalidate(self.clock.now);
        let kept =
            if kept > 0 { format!(" The project's own were kept for {kept} more sprites.") } else { String::new() };
        let news = match (&levels[..], &sprites[..]) {
            ([], [only]) => {
                let name = stem(only);
                format!("Imported {name}. Its role is {}: change that at the right.", self.documents.role(&name).name())
            }
            _ => format!("Imported {} and {}.", counted(levels.len(), "level"), counted(sprites.len(), "sprite")),
        };
        self.tell(Notice::info(news + &kept));
        self.save_now(written)?;
        levels.first().or(sprites.first()).map_or(Ok(()), |first| self.show_document(first))
    }
}
