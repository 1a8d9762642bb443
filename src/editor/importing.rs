//! Brings things in: a PNG as a sprite, and another tool's file as levels and sprites.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pending::Pending;
use super::{Dialog, Done, Editor, Naming};
use crate::analysis::{coverage, fit, frames};
use crate::files::{self, Error, art};
use crate::formats::{ReadOptions, Source};
use crate::geometry::Size;
use crate::model::{Animation, Image, MovementField, Name, Named, Pose, Role, Sprite};
use crate::tasks::Progress;
use crate::tasks::import::{self, Choices, Plan, Written};

#[derive(Clone, Debug, PartialEq)]
pub struct SpriteChoices {
    pub name: String,
    pub frame: Size,
    pub role: Role,
    /// For a player: whether it meets walls and ceilings, and whether the open level is to be played as it.
    pub ring: bool,
    pub play_as: bool,
}

/// A picture on its way to being a sprite.
pub struct SpriteDraft {
    pub choices: SpriteChoices,
    pub sheet: Arc<Image>,
    png: Vec<u8>,
    /// With fitted boxes, or why there can be none.
    pub sprite: Result<Sprite, String>,
}

impl SpriteDraft {
    fn read(path: &Path) -> Result<Self, Error> {
        let bytes = files::text::read_bytes(path)?;
        let pixels = art::decode(path, &bytes)?;
        // Other formats pass for a PNG here, and a game may not be as forgiving.
        let png = if bytes.starts_with(b"\x89PNG") { bytes } else { art::encode(path, &pixels)? };
        let sheet = Arc::new(Image::new(pixels));
        let choices = SpriteChoices {
            name: files::stem(path).to_string(),
            frame: frames::guess_size(&sheet),
            role: Role::Player,
            ring: true,
            play_as: true,
        };
        Ok(Self { sprite: fitted(&sheet, &choices), choices, sheet, png })
    }

    pub(super) fn choose(&mut self, choices: SpriteChoices) {
        if (choices.frame, choices.role, choices.ring) != (self.choices.frame, self.choices.role, self.choices.ring) {
            self.sprite = fitted(&self.sheet, &choices);
        }
        self.choices = choices;
    }
}

fn fitted(sheet: &Arc<Image>, choices: &SpriteChoices) -> Result<Sprite, String> {
    art::check_grid(sheet.size(), choices.frame).map_err(|why| super::capitalised(&why) + ".")?;
    let (role, is_player) = (choices.role, choices.role == Role::Player);
    let mut sprite = Sprite { role: Some(role), sheet: Some(sheet.clone()), ..Sprite::new(choices.frame) };
    if matches!(role, Role::Tile | Role::Scenery) {
        return Ok(sprite);
    }
    let frames = coverage::shown_frames(&sprite);
    if frames.len() > 1 {
        let pose = if is_player { Pose::Run } else { Pose::Idle };
        sprite.animations.insert(pose.name().into(), Animation { frames, ticks: Animation::DEFAULT_TICKS });
    }
    let options = fit::Options { ring: is_player && choices.ring, per_frame: false };
    sprite.boxes = fit::propose(&sprite, role, options).ok_or("The picture has no opaque pixel.")?;
    if is_player {
        MovementField::FORGIVING.into_iter().for_each(|(field, value)| field.set(&mut sprite.movement, value));
    }
    Ok(sprite)
}

/// Another tool's file on its way into the project.
pub struct ImportDraft {
    pub file: PathBuf,
    pub choices: Choices,
    pub options: ReadOptions,
    source: Option<Arc<Source>>,
    plan: Pending<Result<Planned, Error>>,
}

pub struct Planned {
    source: Arc<Source>,
    pub plan: Plan,
    /// The levels that are already there.
    pub clashes: Vec<PathBuf>,
}

impl ImportDraft {
    /// The last plan that was made, which may be of earlier choices.
    pub fn plan(&self) -> Option<&Result<Planned, Error>> {
        self.plan.value()
    }

    pub fn is_busy(&self) -> bool {
        self.plan.is_busy()
    }

    pub(super) fn due(&self) -> Option<f64> {
        self.plan.due()
    }

    pub(super) fn choose(&mut self, choices: Choices, options: ReadOptions, now: f64) {
        self.source.take_if(|_| options != self.options);
        (self.choices, self.options) = (choices, options);
        self.plan.invalidate(now);
    }
}

impl Editor {
    pub(super) fn begin_new_sprite(&mut self, png: &Path) {
        let png = png.to_path_buf();
        let read = move |_: &Progress| {
            SpriteDraft::read(&png).map(|draft| Done::PictureRead(draft.into())).map_err(|error| error.to_string())
        };
        self.background.chore.start(&self.waker, read);
    }

    pub(super) fn ask_about_sprite(&mut self, mut draft: Box<SpriteDraft>) {
        draft.choices.name = self.free_name(&Naming::NewSprite, &draft.choices.name);
        self.dialog = Some(Dialog::NewSprite(draft));
    }

    pub(super) fn make_sprite(&mut self, draft: &SpriteDraft) {
        let name = &draft.choices.name;
        let (Ok(sprite), Ok(())) = (&draft.sprite, self.check_name(&Naming::NewSprite, name)) else { return };
        let image = self
            .workspace
            .write_out_built_in_sprites()
            .and_then(|()| art::keep(&self.workspace.layout, name, &draft.png));
        let image = match image {
            Ok(image) => Some(image),
            Err(error) => return self.notices.error(error.to_string()),
        };
        let (file, name) = (self.workspace.layout.sprite(name), Name::from(name.as_str()));
        self.commit();
        self.history.put(&mut self.workspace, "New sprite", &file, Some(Sprite { image, ..sprite.clone() }.into()));
        self.commit();
        self.sync();
        if draft.choices.role == Role::Player && draft.choices.play_as {
            self.play_as(&name);
            self.commit();
        }
        self.apply(super::Command::PickSprite(name));
    }

    pub(super) fn begin_import(&mut self, file: PathBuf) {
        let mut draft = ImportDraft {
            file,
            choices: Choices::default(),
            options: ReadOptions::default(),
            source: None,
            plan: Pending::default(),
        };
        draft.plan.invalidate(self.now);
        self.dialog = Some(Dialog::Import(draft.into()));
    }

    pub(super) fn update_import(&mut self) {
        let Some(Dialog::Import(draft)) = &mut self.dialog else { return };
        let ImportDraft { file, choices, options, source, plan } = &mut **draft;
        let has_plan = plan.poll(self.now, &self.waker, || {
            let (file, choices, options, source, project) =
                (file.clone(), choices.clone(), *options, source.clone(), self.workspace.layout.clone());
            move |progress: &Progress| {
                let source = source.map_or_else(|| import::read(&file, options).map(Arc::new), Ok)?;
                let plan = import::plan(&file, &source, &choices, &project, progress)?;
                Ok(Planned { clashes: plan.clashes(), source, plan })
            }
        });
        if let Some(Ok(planned)) = plan.value().filter(|_| has_plan) {
            *source = Some(planned.source.clone());
        }
    }

    pub(super) fn write_import(&mut self, draft: &ImportDraft) {
        let Some(Ok(Planned { plan, .. })) = draft.plan.fresh() else { return };
        if let Err(error) = self.workspace.write_out_built_in_sprites() {
            return self.notices.error(error.to_string());
        }
        let plan = plan.clone();
        self.background
            .chore
            .start(&self.waker, move |_| plan.write().map(Done::Imported).map_err(|error| error.to_string()));
    }

    pub(super) fn show_import(&mut self, written: &Written) {
        // Files that were open already are reloaded like any that change on disk.
        self.reloader.look_again(self.now);
        self.load_all(&written.sprites);
        written.levels.first().or(written.sprites.first()).into_iter().for_each(|file| self.show_document(file));
        let kept = written.warnings.iter().filter(|warning| warning.contains("was kept")).count();
        let kept =
            if kept > 0 { format!(" The project's own were kept for {kept} more sprites.") } else { String::new() };
        self.notices.info(format!(
            "Imported. Levels: {}. Sprites: {}.{kept}",
            written.levels.len(),
            written.sprites.len()
        ));
    }
}
