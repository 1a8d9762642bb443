//! The links that a project has already, whose names and choices an import follows.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Choices;
use crate::files::Layout;
use crate::model::link::Casting;
use crate::model::{Link, Name};
use crate::tasks::Loader;

#[derive(Clone, Debug)]
pub struct Links {
    pub project: Layout,
    /// Those that can be read, by their files.
    all: Vec<(PathBuf, Arc<Link>)>,
}

impl Links {
    pub fn of(loader: &Loader, project: &Layout) -> Self {
        let read = |file: PathBuf| Some((file.clone(), loader.entry(&file).ok()?.document.link()?.clone()));
        Self { project: project.clone(), all: loader.link_files(project).into_iter().filter_map(read).collect() }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Path, &Link)> {
        self.all.iter().map(|(file, link)| (file.as_path(), &**link))
    }

    pub fn to(&self, source: &Path) -> Option<(&Path, &Link)> {
        self.iter().find(|(_, link)| link.source == source)
    }

    /// The first level that was made from `source`.
    pub fn level_from(&self, source: &Path) -> Option<PathBuf> {
        let made = self.to(source)?.1.made.iter().find(|made| made.is_level())?;
        Some(self.project.root.join(&made.file))
    }

    /// `given`, over what was chosen for this source before or, if it is new, for all the others.
    pub fn complete(&self, source: &Path, given: &Choices) -> Choices {
        let own = self.to(source).filter(|_| given.link).map(|(_, link)| link);
        let earlier: Vec<_> = own.map_or_else(|| self.iter().map(|(_, link)| link).collect(), |own| vec![own]);
        let mut casting = Casting::default();
        for (name, &meaning) in
            earlier.iter().map(|link| &link.casting).chain([&given.casting]).flat_map(|each| &each.roles)
        {
            casting.give(name, meaning);
        }
        casting.unguessed =
            own.iter().flat_map(|own| &own.casting.unguessed).chain(&given.casting.unguessed).copied().collect();
        let player =
            earlier.iter().rev().filter(|_| given.link).find_map(|link| link.player.as_deref()).map(Name::from);
        Choices { casting, player: given.player.clone().or(player), ..*given }
    }
}
