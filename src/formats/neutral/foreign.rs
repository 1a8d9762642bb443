//! All that was read from one file, and from the files that it names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::{Art, Labels, Map, Notes, Piece, Sheet, SourceTileset};
use crate::files::{self, Error};
use crate::formats::pictures::Pictures;
use crate::model::{Color, Level, Name, Sprite, limits};
use crate::picture::Place;

/// The most tiles and objects that one file may hold.
const MOST_PIECES: usize = 2_000_000;

#[derive(Debug, Default)]
pub struct Foreign {
    pub name: String,
    pub maps: Vec<Map>,
    pub tilesets: Vec<SourceTileset>,
    pub sheets: Vec<Sheet>,
    /// Levels and sprites that were Boxwright's own before they were exported, and need no roles.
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
    pictures: Pictures,
}

impl Foreign {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The place of `labels` in [`Self::labels`].
    pub fn label(&mut self, labels: Labels) -> usize {
        if let Some(&known) = self.known_labels.get(&labels) {
            return known;
        }
        self.known_labels.insert(labels.clone(), self.labels.len());
        self.labels.push(labels);
        self.labels.len() - 1
    }

    /// Refuses a piece that is one too many for the file, or that lies where no level can.
    pub fn add_piece(&mut self, map: &mut Map, piece: Piece) -> Result<(), String> {
        self.pieces += 1;
        if self.pieces > MOST_PIECES {
            return Err(format!("there are more than {MOST_PIECES} tiles and objects, which is the limit"));
        }
        // Half the limit, so that it still holds once an infinite map has been moved to the origin.
        let most = f64::from(limits::PIXELS / 2);
        let shares = piece.contours.iter().flat_map(|all| all.iter()).flat_map(|contour| &contour.points);
        for Place { x, y } in piece.quad.corners().into_iter().chain(shares.map(|&share| piece.quad.at(share))) {
            if !(x.abs() <= most && y.abs() <= most) {
                return Err(format!("something lies at {x}, {y}; the limit for an import is {most} px"));
            }
        }
        map.pieces.push(piece);
        Ok(())
    }

    pub fn read_text(&mut self, path: &Path) -> Result<String, Error> {
        self.files.insert(path.into());
        files::text::read_text(path)
    }

    /// A picture that cannot be read is noted, since a map is still playable without it. `clear` is a colour key.
    pub fn picture(&mut self, path: &Path, clear: Option<Color>) -> Option<Art> {
        self.files.insert(path.into());
        match self.pictures.get(path, clear) {
            Ok(art) => return Some(art),
            Err(error) if self.lost_art.contains(&error) => {}
            Err(error) => {
                self.notes.add(format!("Art was left out: {error}"));
                self.lost_art.push(error);
            }
        }
        None
    }
}
