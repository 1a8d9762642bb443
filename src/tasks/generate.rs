//! A generated level, with the built-in sprites that it needs.

use std::sync::Arc;

use super::{Loader, NewFiles, Progress};
use crate::analysis::generator::{self, Generated, Recipe, Style};
use crate::files::{self, Error, Layout, SpriteFolder, art};
use crate::model::{Name, Sprite, Sprites};

/// Makes a level from the project's sprites, and from built-in ones where those are lacking. Those are the new files.
pub fn generate(
    recipe: &Recipe,
    loader: &Loader,
    project: &Layout,
    progress: &Progress,
) -> Result<(Generated, NewFiles), Error> {
    let set = loader.sprites(project);
    let mut sprites = set.sprites.clone();
    let mut borrowed = NewFiles::new(loader, project);
    let player = sprites.get(&recipe.player).cloned().or_else(|| built_in_sprite(project, &recipe.player).ok());
    let mut wanted =
        recipe.style.kit().scenery_and_things(player.is_some_and(|player| player.movement.stomp.is_some()));
    wanted.push(recipe.player.clone());
    while let Some(name) = wanted.pop() {
        if let Some(file) = set.folder.file(&name) {
            loader.entry(file)?;
        } else if sprites.get(&name).is_none() {
            let mut sprite = built_in_sprite(project, &name)?;
            wanted.extend(sprite.shot.iter().map(|weapon| weapon.sprite.clone()));
            let file = project.sprite(&name);
            if let Some(sheet) = &sprite.sheet {
                sprite.image = Some(borrowed.add_art(loader, &name, art::to_file(&file, sheet)?));
            }
            borrowed.documents.insert(file, sprite.clone().into());
            sprites.insert(name, sprite);
        }
    }
    let generated = generator::generate(recipe, &sprites, &|| progress.is_cancelled());
    Ok((generated.map_err(|why| Error::new(&project.sprite(&recipe.player), why))?, borrowed))
}

pub(super) fn built_in_sprite(project: &Layout, name: &str) -> Result<Sprite, Error> {
    let folder = SpriteFolder::built_in(project);
    let file =
        folder.file(name).ok_or_else(|| Error::new(&project.sprites(), format!("there is no sprite \"{name}\"")))?;
    let mut loaded = files::read(&*folder.source, file, None)?;
    loaded.attach_art(file, |image| art::read_sheet(&*folder.source, &image))?;
    loaded.content.as_sprite(file).cloned().map(Arc::unwrap_or_clone)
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
