//! What the two dialogs that bring something in would make, as their choices stand.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::analysis::tiles::grid;
use crate::analysis::{coverage, fit, frames};
use crate::editor::documents::Documents;
use crate::editor::pending::{Clock, Pending};
use crate::files::{self, Disk, Error, Source, art};
use crate::formats::{Foreign, ReadOptions};
use crate::geometry::{Point, Size};
use crate::model::{Animation, Image, ImageFile, Meaning, Movement, Named, Pose, Role, Sprite, capitalised};
use crate::tasks::import::{self, Choices, Plan};

#[derive(Clone, Debug, PartialEq)]
pub struct SpriteChoices {
    pub name: String,
    pub frame: Size,
    pub margin: i32,
    pub spacing: i32,
    pub role: Role,
    /// For a player: whether it meets walls and ceilings, and whether the open level is to be played as it.
    pub ring: bool,
    pub play_as: bool,
    /// Whether its art is to follow the picture's file.
    pub link: bool,
}

/// A picture on its way to being a sprite.
pub struct SpriteDraft {
    pub file: PathBuf,
    pub choices: SpriteChoices,
    pub art: ImageFile,
    /// With fitted boxes, or why there can be none.
    pub sprite: Result<Sprite, String>,
}

impl SpriteDraft {
    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        let read = art::parse(path, Disk.read(path)?)?;
        // Other formats pass for a PNG here, and a game may not be as forgiving.
        let art = if read.bytes.starts_with(b"\x89PNG") { read } else { art::to_file(path, &read.image)? };
        let name = files::stem(path).to_string();
        let Sprite { size: frame, margin, spacing, role, .. } =
            grid::guess(&art.image).unwrap_or_else(|| Sprite::new(frames::guess_size(&art.image)));
        let choices = SpriteChoices {
            name,
            frame,
            margin,
            spacing,
            role: role.unwrap_or(Role::Player),
            ring: true,
            play_as: true,
            link: true,
        };
        Ok(Self { file: path.into(), sprite: fitted(&art.image, &choices), choices, art })
    }

    pub(super) fn choose(&mut self, choices: SpriteChoices) {
        if choices != (SpriteChoices { name: choices.name.clone(), ..self.choices }) {
            self.sprite = fitted(&self.art.image, &choices);
        }
        self.choices = choices;
    }
}

fn fitted(sheet: &Arc<Image>, choices: &SpriteChoices) -> Result<Sprite, String> {
    let SpriteChoices { frame, margin, spacing, role, .. } = *choices;
    let is_player = role == Role::Player;
    let [margin, spacing] = if role == Role::Tile { [margin, spacing] } else { [0, 0] };
    let mut sprite = Sprite { role: Some(role), sheet: Some(sheet.clone()), margin, spacing, ..Sprite::new(frame) };
    art::check_grid(&sprite).map_err(|why| capitalised(&why) + ".")?;
    if matches!(role, Role::Tile | Role::Scenery) {
        return Ok(sprite);
    }
    let frames = coverage::shown_frames(&sprite);
    if frames.len() > 1 {
        let pose = if is_player { Pose::Run } else { Pose::Idle };
        sprite.animations.insert(pose.name().into(), Animation::of(frames));
    }
    let options = fit::FitOptions { ring: is_player && choices.ring, per_frame: false };
    sprite.boxes = fit::propose(&sprite, role, options).ok_or("The picture has no opaque pixel.")?;
    if is_player {
        sprite.movement = Movement::forgiving();
    }
    Ok(sprite)
}

/// Another tool's file on its way into the project.
pub struct ImportDraft {
    pub file: PathBuf,
    pub choices: Choices,
    pub options: ReadOptions,
    /// While it is busy, this is of earlier choices.
    pub plan: Pending<Result<Planned, Error>>,
}

pub struct Planned {
    pub plan: Plan,
    /// The levels that are already there.
    pub clashes: Vec<PathBuf>,
    /// The file as it was read, and how. Other choices need not read it again.
    source: Arc<Foreign>,
    options: ReadOptions,
}

impl Planned {
    /// The name and the meaning of the foremost tile at a pixel of one of the plan's levels.
    pub fn tile_at(&self, level: usize, pixel: Point) -> Option<(&str, Meaning)> {
        let map = self.source.maps.get(level)?;
        let pixel = pixel + self.plan.levels.get(level)?.corner;
        let under = map.pieces.iter().rev().filter(|piece| piece.tile.is_some() && piece.bounds().contains(pixel));
        let piece = under.min_by_key(|piece| self.plan.meanings[piece.labels] == Meaning::Scenery)?;
        let labels = &self.source.labels[piece.labels];
        Some((
            labels.numbers.first().or(labels.name.as_ref()).or(labels.class.as_ref())?,
            self.plan.meanings[piece.labels],
        ))
    }
}

impl ImportDraft {
    /// For a file that is linked already, it starts from the choices that were made then.
    pub(super) fn new(file: PathBuf, documents: &Documents, clock: &Clock) -> Self {
        let mut plan = Pending::default();
        plan.invalidate(clock.now);
        let link = documents.links().find(|(_, link)| link.source == file);
        let options = link.map(|(_, link)| link.options).unwrap_or_default();
        Self { file, choices: Choices { link: true, ..Choices::default() }, options, plan }
    }

    pub(super) fn choose(&mut self, choices: Choices, options: ReadOptions, clock: &Clock) {
        self.choices = choices;
        self.options = options;
        self.plan.invalidate(clock.now);
    }

    pub(super) fn update(&mut self, documents: &Documents, clock: &Clock) {
        self.plan.collect();
        if !self.plan.is_due(clock) {
            return;
        }
        let options = self.options;
        let last = self.plan.value().and_then(|last| last.as_ref().ok()).filter(|last| last.options == options);
        let source = last.map(|last| last.source.clone());
        let file = self.file.clone();
        let choices = self.choices.clone();
        let loader = documents.loader();
        let project = documents.layout.clone();
        self.plan.start(clock, move |progress| {
            let source = source.map_or_else(|| import::read(&file, options).map(Arc::new), Ok)?;
            let plan = import::plan(&file, &source, &choices, &loader, &project, progress)?;
            Ok(Planned { clashes: plan.clashes(&loader), plan, source, options })
        });
    }
}
