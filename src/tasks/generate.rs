//! A generated level, with the built-in sprites that it needs.

use std::path::{Path, PathBuf};

use super::Progress;
use crate::analysis::generator::{self, Generated, Recipe, Style};
use crate::files::{self, Error, Layout, SpriteFolder, built_in};
use crate::model::{Name, Sprites};

pub struct Made {
    pub generated: Generated,
    /// The built-in sprites that the level needs and the project lacks.
    pub borrowed: Vec<Name>,
}

/// Makes a level from `own` sprites, and from built-in ones where those are lacking.
pub fn generate(recipe: &Recipe, own: &Sprites, project: &Layout, progress: &Progress) -> Result<Made, String> {
    let (folder, mut sprites, mut borrowed) = (SpriteFolder::built_in(project), own.clone(), Vec::new());
    let mut wanted = recipe.style.kit().scenery_and_things().to_vec();
    wanted.push(recipe.player.clone());
    while let Some(name) = wanted.pop() {
        if sprites.get(&name).is_none() {
            let file = folder.file(&name).ok_or_else(|| format!("there is no sprite \"{name}\""))?;
            let sprite = folder.open(file).map_err(|error| error.to_string())?.file.content;
            wanted.extend(sprite.shot.iter().map(|weapon| weapon.sprite.clone()));
            sprites.insert(name.clone(), sprite);
            borrowed.push(name);
        }
    }
    Ok(Made { generated: generator::generate(recipe, &sprites, &|| progress.is_cancelled())?, borrowed })
}

/// The style and the player, from whichever of the two are given.
pub fn choose(style: Option<Style>, player: Option<Name>, sprites: &Sprites) -> (Style, Name) {
    let by_player = |name: &Name| match sprites.get(name) {
        Some(sprite) => Style::suiting(sprite),
        None if **name == *Style::Winter.kit().player => Style::Winter,
        None => Style::Cycle,
    };
    let style = style.or(player.as_ref().map(by_player)).unwrap_or(Style::Cycle);
    (style, player.unwrap_or_else(|| style.kit().player.into()))
}

/// Copies built-in sprites into a project that has sprites of its own, overwriting nothing. Returns their files.
pub fn copy_sprites(names: &[Name], project: &Layout) -> Result<Vec<PathBuf>, Error> {
    let (built_in, mut written) = (SpriteFolder::built_in(project), Vec::new());
    let free = |file: &&Path| file.symlink_metadata().is_err();
    for file in names.iter().filter_map(|name| built_in.file(name)).filter(free) {
        let mut sprite = std::sync::Arc::unwrap_or_clone(built_in.open(file)?.file.content);
        if let Some(art) = sprite.image.as_deref().and_then(|image| built_in::sprite_file(Path::new(image))) {
            sprite.image = Some(files::art::keep(project, &files::stem(file), art)?);
        }
        files::create(file, files::ron::write(&sprite.into()).as_bytes())?;
        written.push(file.into());
    }
    Ok(written)
}
