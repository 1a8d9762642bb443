//! One link, as it takes up what its source now gives.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::merge::{Merge, Three};
use super::{levels, sprites};
use crate::files::ron::{self, Outline};
use crate::files::{self, Error, Layout, art, names};
use crate::geometry::Point;
use crate::model::link::{Aspect, Clash, Made};
use crate::model::{Document, Image, Keep, Level, Link, Name, Sprite, Sprites, Version};
use crate::tasks::import::{Conflict, Imported, Links, NewLevel, NewSprite, Plan};
use crate::tasks::{Loader, NewFiles};

pub struct Following<'a> {
    pub(super) loader: &'a Loader,
    pub(super) project: Layout,
    file: PathBuf,
    /// As it was, if it was there.
    before: Option<Link>,
    /// As it will be.
    pub(super) link: Link,
    standing: Vec<(Clash, Option<Keep>)>,
    pub(super) files: NewFiles,
    /// The sprites that its levels use.
    used: BTreeSet<Name>,
}

impl<'a> Following<'a> {
    pub(super) fn new(
        links: &Links,
        source: &Path,
        loader: &'a Loader,
        settle: &dyn Fn(&Clash) -> Option<Keep>,
    ) -> Self {
        let project = links.project.clone();
        let path = |name: &str| project.links().join(format!("{name}.{}", Link::EXTENSION));
        let free = || {
            path(&names::unique(&names::make_safe(&files::stem(source), "source"), |name| loader.exists(&path(name))))
        };
        let known = links.to(source);
        let before = known.map(|(_, link)| link.clone());
        let blank = Link { version: Version::SECOND.number() as u32, source: source.into(), ..Link::default() };
        let mut link = before.clone().unwrap_or(blank);
        let standing = link.conflicts.drain(..).map(|clash| (clash.clone(), settle(&clash))).collect();
        let file = known.map_or_else(free, |(file, _)| file.into());
        Self {
            loader,
            files: NewFiles::new(loader, &project),
            file,
            before,
            link,
            standing,
            project,
            used: BTreeSet::new(),
        }
    }

    pub(super) fn take_plan(&mut self, plan: &Plan) -> Result<(), Error> {
        for new in &plan.levels {
            self.take_level(new, &plan.sprites)?;
        }
        let is_gone = |made: &&Made| made.is_level() && plan.levels.iter().all(|new| new.id != made.id);
        for made in Vec::from_iter(self.link.made.iter().filter(is_gone).cloned()) {
            self.drop_level(made)?;
        }
        plan.made.iter().try_for_each(|new| self.take_sprite(new, plan))
    }

    pub(super) fn merge_for(&self, id: &str, file: &Path) -> Merge {
        let standing = self.standing.iter().filter(|(clash, _)| clash.made == id).cloned();
        Merge::new(id, &format!("\"{}\"", files::stem(file)), standing.collect())
    }

    /// Puts `made` in the link, and returns what it had under that id.
    pub(super) fn record(&mut self, made: Made) -> Option<Made> {
        if let Some(known) = self.link.made.iter_mut().find(|known| known.id == made.id) {
            return Some(std::mem::replace(known, made));
        }
        self.link.made.push(made);
        None
    }

    pub(super) fn mine(&self, file: &Path) -> Result<Option<Document>, Error> {
        self.loader.exists(file).then(|| Ok(self.loader.entry(file)?.document.clone())).transpose()
    }

    fn take_level(&mut self, new: &NewLevel, sprites: &Sprites) -> Result<(), Error> {
        let NewLevel { id, file, corner, level } = new;
        let text = ron::write(&level.clone().into());
        let at = (*corner != Point::ZERO).then_some([corner.x, corner.y]);
        let made = Made { id: id.clone(), file: self.project.inside(file), corner: at, art: None, text };
        let earlier = self.record(made.clone());
        let mut merge = self.merge_for(id, file);
        let mine = if earlier.is_some() { self.mine(file)? } else { None };
        let mine = mine.map(|mine| mine.as_level(file).cloned()).transpose()?;
        self.used.extend(mine.iter().flat_map(Level::sprites).cloned());
        if earlier.as_ref() == Some(&made) && !merge.has_standing() {
            return Ok(());
        }

        let theirs = self.level_of(&made)?.unwrap_or(level.clone());
        let base = earlier.as_ref().map(|earlier| self.level_of(earlier)).transpose()?.flatten();
        let merged = match (base, &mine) {
            (Some(mut base), Some(mine)) => {
                // An infinite map that grows up or to the left moves all that is in its level.
                let [x, y] = earlier.and_then(|earlier| earlier.corner).unwrap_or_default();
                let moved = Point::new(x, y) - *corner;
                let mut mine = mine.clone();
                if moved != Point::ZERO {
                    base.shift(moved);
                    mine.shift(moved);
                }
                Some(levels::merge(&mut merge, Three { base: &base, mine: &mine, theirs: &theirs }, sprites))
            }
            (_, mine) => {
                let base = earlier.map(|earlier| earlier.text).filter(|text| !text.is_empty());
                let texts =
                    Three { base, mine: mine.clone().map(|mine| ron::write(&mine.into())), theirs: Some(made.text) };
                merge.takes(Aspect::Presence, texts).then_some(theirs)
            }
        };
        self.link.conflicts.extend(merge.into_clashes());
        self.used.extend(merged.iter().flat_map(Level::sprites).cloned());
        self.put(file, merged.map(Into::into), mine.map(Into::into))
    }

    fn level_of(&self, made: &Made) -> Result<Option<Level>, Error> {
        made.document(&self.file)?.map(|document| document.as_level(&self.file).cloned()).transpose()
    }

    /// A level that the source no longer has is deleted, unless it has been edited here.
    fn drop_level(&mut self, made: Made) -> Result<(), Error> {
        let file = self.project.root.join(&made.file);
        let mut merge = self.merge_for(&made.id, &file);
        let mine = self.mine(&file)?.map(|mine| ron::write(&mine));
        let base = Some(made.text.clone()).filter(|text| !text.is_empty());
        if merge.takes(Aspect::Presence, Three { base, mine, theirs: None }) {
            self.files.deleted.push(file);
        }
        let clashes: Vec<_> = merge.into_clashes().collect();
        if clashes.is_empty() {
            self.link.made.retain(|other| other.id != made.id);
        } else {
            self.record(Made { text: String::new(), ..made });
        }
        self.link.conflicts.extend(clashes);
        Ok(())
    }

    fn take_sprite(&mut self, NewSprite { id, name, is_named }: &NewSprite, plan: &Plan) -> Result<(), Error> {
        let file = plan.sprite_file(self.loader, name);
        let theirs = plan.sprites.or_placeholder(name);
        let art = theirs.sheet.as_deref().map(sprites::checksum);
        let text = ron::write(&Document::Sprite(theirs.clone()));
        let made = Made { id: id.clone(), file: self.project.inside(&file), corner: None, art, text };
        let earlier = self.record(made.clone());
        let mut merge = self.merge_for(id, &file);
        let Some(mine) = self.mine(&file)? else {
            // One that was deleted here comes back only if it is needed.
            if earlier.is_none() || self.used.contains(name) {
                let sprite =
                    self.with_art(Sprite { image: None, ..Sprite::clone(theirs) }, theirs.sheet.as_ref(), &file)?;
                self.files.documents.insert(file, sprite.into());
            }
            return Ok(());
        };
        let own = mine.as_sprite(&file)?;
        let own_art = own.sheet.as_deref().map(sprites::checksum);
        let (base, base_art) = match earlier {
            Some(earlier) if earlier == made && !merge.has_standing() => return Ok(()),
            Some(earlier) => (earlier.document(&self.file)?.and_then(|base| base.sprite().cloned()), earlier.art),
            // The designer's sprite of this name gets the art and its frames, and keeps the rest.
            None if *is_named => {
                let base = Sprite { size: own.size, animations: own.animations.clone(), ..Sprite::clone(theirs) };
                (Some(Arc::new(base)), own_art)
            }
            // Another link has made it.
            None => return Ok(()),
        };
        let mut merged = sprites::merge(&mut merge, Three { base: base.as_ref().unwrap_or(theirs), mine: own, theirs });
        let takes_art = merge.field("art", Three { base: base_art, mine: own_art, theirs: art });
        let sheet = if takes_art { theirs.sheet.as_ref() } else { None };
        merged = self.with_art(merged, sheet, &file)?;
        self.link.conflicts.extend(merge.into_clashes());
        self.put(&file, Some(merged.into()), Some(mine).filter(|_| !takes_art))
    }

    /// Gives a sprite new art, if there is any. It refuses a sprite that its art does not fit.
    pub(super) fn with_art(
        &mut self,
        mut sprite: Sprite,
        sheet: Option<&Arc<Image>>,
        file: &Path,
    ) -> Result<Sprite, Error> {
        if let Some(sheet) = sheet {
            let png = art::to_file(file, sheet)?;
            let is_own = |image: &&String| names::check(image).is_ok();
            match sprite.image.as_ref().filter(is_own) {
                Some(image) => {
                    self.files.documents.insert(files::resolve(file, image), Document::Image(png));
                }
                None => sprite.image = Some(self.files.add_art(self.loader, &files::stem(file), png)),
            }
        }
        if let Some(sheet) = sheet.or(sprite.sheet.as_ref()).cloned() {
            art::attach(&mut sprite, Ok(sheet), file, &Outline::default())
                .map_err(|error| self.misfit(file, &error))?;
        }
        Ok(sprite)
    }

    /// Only a document that differs from mine is written. Two sound sides may together be past a limit.
    fn put(&mut self, file: &Path, merged: Option<Document>, mine: Option<Document>) -> Result<(), Error> {
        let Some(merged) = merged else { return Ok(()) };
        let text = ron::write(&merged);
        if mine.is_none_or(|mine| ron::write(&mine) != text) {
            ron::parse(file, &text, None).map_err(|error| self.misfit(file, &error))?;
            self.files.documents.insert(file.into(), merged);
        }
        Ok(())
    }

    fn misfit(&self, file: &Path, error: &Error) -> Error {
        Error::new(&self.link.source, format!("it does not fit {}: {}", files::shown(file), error.message()))
    }

    pub(super) fn finish(mut self, warnings: Vec<String>) -> Imported {
        let path = |made: &Made| self.project.root.join(&made.file);
        let is_written = |file: &PathBuf| self.files.documents.contains_key(file);
        let levels = self.link.made.iter().filter(|made| made.is_level() && !made.text.is_empty()).map(path).collect();
        let sprites = self.link.made.iter().filter(|made| !made.is_level()).map(path).filter(is_written).collect();
        let conflicts = self.link.conflicts_in(&self.project);
        if self.before.as_ref() != Some(&self.link) {
            self.files.documents.insert(self.file, self.link.into());
        }
        Imported { files: self.files, levels, sprites, kept: 0, warnings, conflicts }
    }
}

impl Link {
    pub fn conflicts_in(&self, project: &Layout) -> Vec<Conflict> {
        let file_of =
            |clash: &Clash| Some(project.root.join(&self.made.iter().find(|made| made.id == clash.made)?.file));
        self.conflicts
            .iter()
            .filter_map(|clash| Some(Conflict { file: file_of(clash)?, clash: clash.clone() }))
            .collect()
    }
}
