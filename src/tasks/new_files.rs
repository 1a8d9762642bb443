//! Documents that are to be added to a project together. The command line saves them, and the editor makes them a step.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Loader;
use crate::files::{self, Bundle, Error, Layout, LineEnd, Source, built_in, names};
use crate::model::{Document, ImageFile};

#[derive(Clone, Debug)]
pub struct NewFiles {
    project: Layout,
    /// The built-in sprites, if the project's levels use those. A `sprites/` would hide them, so they come with it.
    built_in: Bundle,
    pub documents: BTreeMap<PathBuf, Document>,
    pub deleted: Vec<PathBuf>,
}

impl NewFiles {
    pub fn new(loader: &Loader, project: &Layout) -> Self {
        let mut built_in = Bundle::default();
        if loader.sprites(project).folder.is_built_in && !loader.level_files(project).is_empty() {
            built_in = built_in::bundle(project);
            built_in.0.retain(|file, _| file.starts_with(project.sprites()));
        }
        Self { project: project.clone(), built_in, documents: BTreeMap::new(), deleted: Vec::new() }
    }

    /// Whether the project has this file, or will.
    pub fn is_taken(&self, loader: &Loader, file: &Path) -> bool {
        self.documents.contains_key(file) || self.built_in.0.contains_key(file) || loader.exists(file)
    }

    /// Adds a PNG to `sprites/` under `name`, or a numbered one if other art has that. Returns its file's name.
    pub fn add_art(&mut self, loader: &Loader, name: &str, art: ImageFile) -> String {
        let path = |name: &str| self.project.sprites().join(format!("{name}.png"));
        let holds_it = |file: &Path| {
            let added = self.documents.get(file).and_then(Document::image).map(|added| added.bytes.to_vec());
            added.or_else(|| loader.image_bytes(file).or(self.built_in.read(file)).ok()).as_deref() == Some(&art.bytes)
        };
        let name = names::unique(name, |name| self.is_taken(loader, &path(name)) && !holds_it(&path(name)));
        let file = path(&name);
        if !self.is_taken(loader, &file) {
            self.documents.insert(file, Document::Image(art));
        }
        format!("{name}.png")
    }

    /// `None` for a file that is deleted.
    pub fn changes(&self) -> impl Iterator<Item = (PathBuf, Option<Document>)> {
        let written = self.documents.iter().map(|(file, document)| (file.clone(), Some(document.clone())));
        written.chain(self.deleted.iter().map(|file| (file.clone(), None)))
    }

    pub fn save(self) -> Result<(), Error> {
        let adds_sprites = self.documents.keys().any(|file| file.starts_with(self.project.sprites()));
        let mut bundle = if adds_sprites { self.built_in } else { Bundle::default() };
        for (file, document) in self.documents {
            let bytes = files::encode(&file, &document, LineEnd::Lf)?;
            bundle.0.insert(file, bytes.into());
        }
        // A link says that its levels have had the source's changes, so it is saved once they have.
        let (links, rest) = bundle.0.into_iter().partition(|(file, _)| files::link::is_link(file));
        files::save_all(&Bundle(rest))?;
        for file in self.deleted {
            std::fs::remove_file(&file).map_err(|error| Error::io(&file, "delete", &error))?;
        }
        files::save_all(&Bundle(links))
    }
}
