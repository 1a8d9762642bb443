//! Grids of numbers, as Tiled and LDtk export them and as spreadsheets save them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use super::{Foreign, LabelKind, Labels, Map, MapLayer, Quad, text};
use crate::files::Error;
use crate::geometry::{Place, Size};
use crate::model::limits;

/// Where they are equally common, the last wins.
const SEPARATORS: [char; 3] = ['\t', ';', ','];
const LONGEST_WORD: usize = 64;
/// Tiled keeps a tile's flips in the top bits of its number.
const FLIP_BITS: u32 = 0xF000_0000;
/// With its flips taken off, a number past this was no tile's but a plain negative one.
const HIGHEST_TILE: u32 = 0x00FF_FFFF;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Content<'a> {
    Blank,
    Number(i64),
    /// A character or a word.
    Text(Cow<'a, str>),
}

struct Grid<'a> {
    text: &'a str,
    separator: char,
    first_line: u32,
}

pub fn read(path: &Path, text: &str, cell: i32, source: &mut Foreign) -> Result<(), Error> {
    let grid = Grid::new(text);
    // Counting is quick, and reading so many would not be.
    if grid.text.bytes().filter(|&byte| byte == b'\n' || char::from(byte) == grid.separator).count() > limits::CELLS {
        return Err(Error::new(path, format!("there are more than {} cells, which is the limit", limits::CELLS)));
    }
    let mut columns = 1;
    let mut has_minus_one = false;
    let mut numbers = 0;
    let mut words = 0;
    let mut first_word = None;
    grid.for_each_cell(path, |x, y, content| {
        columns = columns.max(x as usize + 1);
        has_minus_one |= content == Content::Number(-1);
        match content {
            Content::Number(_) => numbers += 1,
            Content::Text(word) if word.chars().count() > 1 => {
                words += 1;
                first_word.get_or_insert((word, grid.first_line + y, x + 1));
            }
            _ => {}
        }
        Ok(())
    })?;
    // It may be a title, or a number that is spelled oddly.
    if let Some((word, line, column)) = first_word.filter(|_| numbers > words) {
        source.notes.add(format!(
            "Line {line}, column {column}: \"{word}\" is a word in a grid of numbers, and was taken for a cell"
        ));
    }

    let name = source.name.clone();
    let size = text::grid_size(path, columns, grid.text.lines().count().max(1), cell)?;
    let mut map = Map::new(&name, Some(size), Size::new(cell, cell));
    map.begin_layer(MapLayer::new("grid", &name));
    // Tiled counts tiles from 0 and writes -1 for none. LDtk writes 0 for none.
    let nothing = Content::Number(if has_minus_one { -1 } else { 0 });
    let mut known = BTreeMap::new();
    grid.for_each_cell(path, |x, y, content| {
        if content == nothing {
            return Ok(());
        }
        let labels = match known.get(&content) {
            Some(&labels) => labels,
            None if known.len() == limits::FRAMES as usize => {
                return Err(format!("there are more than {} different values, which is the limit", limits::FRAMES));
            }
            None => {
                let Some(labels) = content.labels(&name) else { return Ok(()) };
                *known.entry(content).or_insert(source.label(labels))
            }
        };
        let quad = Quad::upright(Place::new(x.into(), y.into()) * f64::from(cell), map.cell.into());
        let piece = map.piece(labels, quad, true);
        source.add_piece(&mut map, piece)
    })?;
    source.maps.push(map);
    Ok(())
}

impl<'a> Grid<'a> {
    fn new(text: &'a str) -> Self {
        // Blank lines are rows of sky, except at the end.
        let text = text.trim_end_matches(['\n', ' ']);
        // Excel may name the separator on a line of its own.
        for separator in SEPARATORS {
            if let Some(text) = text.strip_prefix(&format!("sep={separator}\n")) {
                return Self { text, separator, first_line: 2 };
            }
        }
        let count =
            |separator: &char| text.split('"').step_by(2).map(|part| part.matches(*separator).count()).sum::<usize>();
        Self { text, separator: SEPARATORS.into_iter().max_by_key(count).unwrap_or(','), first_line: 1 }
    }

    /// With its column and row. A separator at the end of a line begins no cell.
    fn for_each_cell(
        &self,
        path: &Path,
        mut visit: impl FnMut(u32, u32, Content<'a>) -> Result<(), String>,
    ) -> Result<(), Error> {
        for (y, mut rest) in (0..).zip(self.text.lines().map(|line| line.trim_end_matches(' '))) {
            let mut x = 0;
            while !rest.is_empty() {
                let in_cell = |why| Error::new(path, format!("column {}: {why}", x + 1)).at(self.first_line + y);
                let content = self.take_field(&mut rest).and_then(Content::parse).map_err(in_cell)?;
                visit(x, y, content).map_err(in_cell)?;
                x += 1;
            }
        }
        Ok(())
    }

    /// Takes one field and its separator off the start of a line.
    fn take_field(&self, rest: &mut &'a str) -> Result<Cow<'a, str>, String> {
        let Some(quoted) = rest.trim_start_matches(' ').strip_prefix('"') else {
            let (field, after) = rest.split_once(self.separator).unwrap_or((rest, ""));
            *rest = after;
            return Ok(field.trim().into());
        };
        // Inside quotes, two stand for one.
        let mut end = 0;
        loop {
            end += quoted[end..].find('"').ok_or("a quote is not closed on its line")?;
            if !quoted[end + 1..].starts_with('"') {
                break;
            }
            end += 2;
        }
        let after = quoted[end + 1..].trim_start_matches(' ');
        *rest = after.strip_prefix(self.separator).or(after.is_empty().then_some("")).ok_or("text follows a quote")?;
        let field = quoted[..end].trim();
        Ok(if field.contains('"') { field.replace("\"\"", "\"").into() } else { field.into() })
    }
}

impl<'a> Content<'a> {
    fn parse(field: Cow<'a, str>) -> Result<Self, String> {
        if field.is_empty() || field == "." {
            return Ok(Self::Blank);
        }
        if field.chars().count() > LONGEST_WORD || field.contains(char::is_control) {
            return Err(format!("{:?} is not a number, a character or a word", format!("{field:.20}")));
        }
        // A spreadsheet may write 1 as 1.0 or 1,00, and a typeset minus.
        let field = field.strip_prefix('−').map(|rest| format!("-{rest}").into()).unwrap_or(field);
        let (whole, fraction) = field.split_once(['.', ',']).unwrap_or((&field, ""));
        match whole.parse() {
            Ok(number) if fraction.bytes().all(|digit| digit == b'0') => Ok(Self::Number(number)),
            Ok(_) if fraction.bytes().all(|digit| digit.is_ascii_digit()) => {
                Err(format!("{field} is not a whole number, so this is not a grid of tiles"))
            }
            _ if is_formatted_number(&field) => {
                Err(format!("{field} is not written as a plain whole number; save the cells with no number format"))
            }
            _ => Ok(Self::Text(field)),
        }
    }

    fn labels(&self, layer: &str) -> Option<Labels> {
        let (name, kind) = match self {
            Self::Blank => return None,
            Self::Number(number) => (without_flips(*number).to_string(), LabelKind::ShapedTile),
            Self::Text(text) if text.chars().count() == 1 => (text.to_string(), LabelKind::Character),
            Self::Text(text) => (text.to_string(), LabelKind::ShapedTile),
        };
        Some(Labels { name: Some(name), ..Labels::new(kind, [layer.into()]) })
    }
}

/// Such as `2.15E+09`, `1 200`, or `(1)` and `1-` for -1.
fn is_formatted_number(field: &str) -> bool {
    let bare = field.trim_matches(['(', ')']).trim_end_matches('-').replace(char::is_whitespace, "");
    bare.parse().is_ok_and(f64::is_finite)
}

/// Tiled writes the 32 bits of a flipped tile with a sign or without.
fn without_flips(number: i64) -> i64 {
    let bits = u32::try_from(number).ok().or_else(|| i32::try_from(number).ok().map(i32::cast_unsigned));
    bits.map(|bits| bits & !FLIP_BITS).filter(|&tile| tile <= HIGHEST_TILE).map_or(number, i64::from)
}
