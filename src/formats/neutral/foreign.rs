//! All that was read from one file, and from the files that it names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::{Art, Labels, Map, Notes, Piece, Sheet, SourceTileset, bytes_of_props};
use crate::files::{self, Error};
use crate::formats::pictures::Pictures;
use crate::geometry::Place;
use crate::model::{Color, Level, Name, Sprite, limits};

/// The most tiles and objects that one file may hold.
pub const MOST_PIECES: usize = 2_000_000;
/// The most maps in a Tiled world, or levels in an LDtk project.
pub const MOST_MAPS: usize = 10_000;
/// In pixels from 0, 0. It is half a level's limit, so that it still holds once an infinite map has been moved there.
pub const FURTHEST: f64 = (limits::PIXELS / 2) as f64;
/// Each piece has the shapes, names and properties of its tile, template and layers, so a small file can ask for any
/// amount of them.
const MOST_POINTS: usize = 1 << 24;
const MOST_TEXT: usize = 512 << 20;

#[derive(Debug, Default)]
pub struct Foreign {
    pub name: String,
    pub maps: Vec<Map>,
    pub tilesets: Vec<SourceTileset>,
    pub sheets: Vec<Sheet>,
    /// Levels and sprites that were Boxwright's own before they were exported, and need no meanings.
    pub levels: Vec<(String, Level)>,
    pub sprites: Vec<(Name, Sprite)>,
    /// Each different way in which pieces, shapes and slices are named.
    pub labels: Vec<Labels>,
    pub notes: Notes,
    /// Every other file that was read or looked for. A link follows these too.
    pub files: BTreeSet<PathBuf>,
    /// Why some pictures could not be read.
    pub lost_art: Vec<Error>,
    known_labels: BTreeMap<Labels, usize>,
    pieces: usize,
    points: usize,
    text_bytes: usize,
    pictures: Pictures,
}

impl Foreign {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The place of `labels` in [`Self::labels`]. They count against the limit, which the next piece is held to.
    pub fn label(&mut self, labels: Labels) -> usize {
        self.text_bytes += labels.bytes();
        if let Some(&known) = self.known_labels.get(&labels) {
            return known;
        }
        self.known_labels.insert(labels.clone(), self.labels.len());
        self.labels.push(labels);
        self.labels.len() - 1
    }

    /// Counts names and properties that have been copied.
    pub fn count_text(&mut self, bytes: usize) -> Result<(), String> {
        self.text_bytes += bytes;
        if self.text_bytes > MOST_TEXT {
            let most = MOST_TEXT >> 20;
            return Err(format!("the names and properties of all the parts come to more than {most} MiB, the limit"));
        }
        Ok(())
    }

    /// Refuses a piece that is one too many for the file, or that lies where no level can.
    pub fn add_piece(&mut self, map: &mut Map, piece: Piece) -> Result<(), String> {
        self.pieces += 1;
        if self.pieces > MOST_PIECES {
            return Err(format!("there are more than {MOST_PIECES} tiles and objects, which is the limit"));
        }
        let contours = piece.contours.as_deref().unwrap_or_default();
        self.points += contours.iter().map(|contour| contour.points.len()).sum::<usize>();
        if self.points > MOST_POINTS {
            return Err(format!(
                "the shapes of all the parts have more than {MOST_POINTS} corners, which is the limit"
            ));
        }
        // Cells share their tile's.
        self.count_text(piece.props.as_deref().filter(|_| !piece.is_cell).map_or(0, bytes_of_props))?;
        let shares = contours.iter().flat_map(|contour| &contour.points);
        for Place { x, y } in piece.quad.corners().into_iter().chain(shares.map(|&share| piece.quad.at(share))) {
            if !(x.abs() <= FURTHEST && y.abs() <= FURTHEST) {
                return Err(format!("something lies at {x}, {y}; the limit for an import is {FURTHEST} px"));
            }
        }
        map.pieces.push(piece);
        Ok(())
    }

    pub fn read_text(&mut self, path: &Path) -> Result<String, Error> {
        self.files.insert(path.into());
        files::text::read_text(path)
    }

    /// `clear` is a colour key.
    pub fn picture(&mut self, path: &Path, clear: Option<Color>) -> Option<Art> {
        self.files.insert(path.into());
        let read = self.pictures.get(path, clear);
        self.unless_lost(read)
    }

    /// A picture that cannot be read is noted, since a map is still playable without it.
    pub fn unless_lost(&mut self, read: Result<Art, Error>) -> Option<Art> {
        if let Err(error) = &read
            && !self.lost_art.contains(error)
        {
            self.notes.add(format!("Art was left out: {error}"));
            self.lost_art.push(error.clone());
        }
        read.ok()
    }
}
