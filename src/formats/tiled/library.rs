//! What the maps of one import share: tilesets, templates and a project's classes. Each is read once.

use std::collections::BTreeMap;
use std::mem;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::cells::Gid;
use super::classes::{self, Classes, Usage};
use super::images::{Picture, PictureReader};
use super::load::load;
use super::open::OpenTileset;
use super::schema::{Template, Tile, Tileset};
use super::tiles::{ResolvedTile, TileStore};
use crate::files::{self, Error};
use crate::formats::{Foreign, SourceTileset, TileId, check_shared_name};

/// The most tiles that are listed in all the tilesets together, besides those that are used.
const MOST_LISTED: usize = 1 << 19;

pub struct OpenTemplate {
    pub file: PathBuf,
    pub written: Rc<Template>,
    /// From the template's own tileset, and not the map's.
    pub tile: Option<Rc<ResolvedTile>>,
}

pub struct Library<'a> {
    pub source: &'a mut Foreign,
    /// Those of the file that is being read.
    pub classes: Rc<Classes>,
    pub pictures: PictureReader,
    /// How many cells the layers have had so far, empty or not.
    pub cells: usize,
    classes_by_folder: BTreeMap<PathBuf, Rc<Classes>>,
    templates: BTreeMap<PathBuf, Rc<Template>>,
    /// In the order of [`Foreign::tilesets`].
    stores: Vec<TileStore>,
    separate: BTreeMap<PathBuf, usize>,
    /// Tilesets inside maps, by the file and the name that they are known by.
    inside: BTreeMap<(PathBuf, String), usize>,
}

impl<'a> Library<'a> {
    pub fn new(source: &'a mut Foreign) -> Self {
        Self {
            source,
            classes: Rc::default(),
            pictures: PictureReader::default(),
            cells: 0,
            classes_by_folder: BTreeMap::new(),
            templates: BTreeMap::new(),
            stores: Vec::new(),
            separate: BTreeMap::new(),
            inside: BTreeMap::new(),
        }
    }

    /// Takes the classes of the project that `file` lies in.
    pub fn use_project_of(&mut self, file: &Path) -> Result<(), Error> {
        let folder = files::absolute(file).with_file_name("");
        if !self.classes_by_folder.contains_key(&folder) {
            let classes = self.read_project_of(file)?;
            self.classes_by_folder.insert(folder.clone(), classes.into());
        }
        self.classes = self.classes_by_folder[&folder].clone();
        Ok(())
    }

    fn read_project_of(&mut self, file: &Path) -> Result<Classes, Error> {
        let projects = classes::projects_of(file);
        let Some(project) = projects.first() else { return Ok(Classes::default()) };
        if projects.len() > 1 {
            let shown = files::shown(project);
            self.source.notes.add(format!("Of several Tiled projects in one folder, {shown} gave the classes"));
        }
        Classes::read(file, project, self.source)
    }

    /// The template that the map `from` calls `name`, with its tile.
    pub fn open_template(&mut self, from: &Path, name: &str) -> Result<OpenTemplate, Error> {
        let file = files::resolve(from, name);
        let written = self.template(from, &file)?;
        let mut tile = None;
        if let Some((tileset, gid)) = written.tileset.clone().zip(written.object.gid) {
            let open = self.open(&file, tileset)?;
            let number = Gid(gid).id().saturating_sub(open.first_gid);
            tile = Some(self.tile(TileId { set: open.set, number }));
        }
        Ok(OpenTemplate { file, written, tile })
    }

    /// The template in `file`, which the file `from` names.
    fn template(&mut self, from: &Path, file: &Path) -> Result<Rc<Template>, Error> {
        if !self.templates.contains_key(file) {
            let template: Template = load(from, file, "template", self.source)?;
            self.templates.insert(file.into(), template.into());
        }
        Ok(self.templates[file].clone())
    }

    /// A tileset as the file `from` has it: whole, or as the name of a separate file.
    pub fn open(&mut self, from: &Path, written: Tileset) -> Result<OpenTileset, Error> {
        let first_gid = written.firstgid;
        let set = match &written.source {
            Some(name) => self.open_separate(from, files::resolve(from, name))?,
            None => self.open_inside(&files::absolute(from), written)?,
        };
        let store = &self.stores[set];
        Ok(OpenTileset { first_gid, file: store.file.clone(), tileset: store.tileset.clone(), set })
    }

    fn open_separate(&mut self, from: &Path, file: PathBuf) -> Result<usize, Error> {
        if let Some(&known) = self.separate.get(&file) {
            return Ok(known);
        }
        let written = load(from, &file, "tileset", self.source)?;
        let tileset = self.prepare(&file, written)?;
        let set = self.add(&file, file.clone(), tileset);
        self.separate.insert(file, set);
        Ok(set)
    }

    /// Maps often hold copies of one tileset, which its sheet stands for. A copy that differs is its map's own.
    fn open_inside(&mut self, map: &Path, written: Tileset) -> Result<usize, Error> {
        let tileset = self.prepare(map, written)?;
        let sheet = Picture::of(tileset.image.as_deref(), None).and_then(|picture| picture.file(map));
        let key = (sheet.unwrap_or_else(|| map.into()), tileset.name.clone());
        let Some(&known) = self.inside.get(&key) else {
            let set = self.add(map, key.0.clone(), tileset);
            self.inside.insert(key, set);
            return Ok(set);
        };
        // Maps in two folders name one sheet in two ways.
        let first = &self.stores[known].tileset;
        let is_alike = **first == Tileset { image: first.image.clone(), ..tileset.clone() };
        Ok(if is_alike { known } else { self.add(map, map.into(), tileset) })
    }

    fn add(&mut self, file: &Path, known_by: PathBuf, tileset: Tileset) -> usize {
        let set = self.stores.len();
        let listed = SourceTileset { name: tileset.name.clone(), file: Some(known_by), ..SourceTileset::default() };
        self.source.tilesets.push(listed);
        self.stores.push(TileStore::new(file.into(), tileset, set, self.pictures.clone()));
        set
    }

    /// Puts its tiles in order, each with all that it has from elsewhere.
    fn prepare(&mut self, file: &Path, mut tileset: Tileset) -> Result<Tileset, Error> {
        check_shared_name(&tileset.name).map_err(|why| Error::new(file, format!("a tileset: {why}")))?;
        let mut tiles: BTreeMap<_, _> = tileset.tiles.drain(..).map(|tile| (tile.id, tile)).collect();
        for (id, old) in mem::take(&mut tileset.tileproperties) {
            let tile = tiles.entry(id).or_insert_with(|| Tile { id, ..Tile::default() });
            tile.custom = tile.custom.over(old);
        }
        for tile in tiles.values_mut() {
            self.prepare_tile(file, tile)?;
        }
        Ok(Tileset { firstgid: 0, tiles: tiles.into_values().collect(), ..tileset })
    }

    fn prepare_tile(&mut self, file: &Path, tile: &mut Tile) -> Result<(), Error> {
        let id = tile.id;
        let in_tile = |why: String| Error::new(file, format!("tile {id}: {why}"));
        if let Some(group) = &mut tile.objectgroup {
            // Before Tiled 1.1, the layer of a tile's shapes could have properties.
            tile.custom = tile.custom.over(mem::take(&mut group.custom));
            for shape in &mut group.objects {
                if let Some(written) = shape.template.take() {
                    let template = self.template(file, &files::resolve(file, &written))?;
                    self.source.count_text(template.object.bytes()).map_err(in_tile)?;
                    *shape = mem::take(shape).over(&template.object);
                }
                let filled = self.classes.fill(shape.class().as_deref(), &[Usage::Object], &shape.custom);
                shape.custom = filled.map_err(in_tile)?;
            }
        }
        let filled = self.classes.fill(tile.class().as_deref(), &[Usage::Tile], &tile.custom).map_err(in_tile)?;
        tile.properties = filled.to_props();
        Ok(())
    }

    pub fn tile(&mut self, id: TileId) -> Rc<ResolvedTile> {
        self.stores[id.set].resolve(id.number, self.source)
    }

    pub fn into_store(mut self, set: usize) -> TileStore {
        self.stores.swap_remove(set)
    }

    /// All the tiles of one tileset, without waiting for the end of the import.
    pub fn list_tiles_of(&mut self, set: usize) {
        let mut room = MOST_LISTED;
        self.stores[set].list_unused(&mut room, self.source);
    }

    /// This comes last, so that the limit on pictures goes to those that are used.
    pub fn list_unused_tiles(self) {
        let Self { source, stores, .. } = self;
        // What is wrong with a tile that no map uses is no loss to the import.
        let mut notes = mem::take(&mut source.notes);
        let lost_art = mem::take(&mut source.lost_art);
        let mut room = MOST_LISTED;
        for mut store in stores {
            if !store.list_unused(&mut room, source) {
                notes.add(format!("\"{}\" has too many tiles: unused ones were left out", store.tileset.name));
            }
            source.lost_art.clear();
        }
        source.notes = notes;
        source.lost_art = lost_art;
    }
}
