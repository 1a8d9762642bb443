//! The fields of a level's file, and of things on the clipboard.

use std::collections::BTreeSet;
use std::path::Path as FilePath;

use serde::de::VariantAccess;
use serde::{Deserialize, Serialize, Serializer};

use super::values::{Coordinate, Entries, Hex, Length, Pace, Parallax, Speed, Ticks, Variant, Version, Word, entries};
use super::{Invalid, Outline};
use crate::files::Error;
use crate::geometry::{Edges, Point, Rect, Size};
use crate::model::{Body, Camera, Decimal, Flip, Layer, Level, Name, Path, PlatformKind, Settings, Thing, limits};

/// The lists, in the order that they are written.
pub const LISTS: [Layer; 4] = [Layer::Platform, Layer::Virus, Layer::Pickup, Layer::Scenery];

/// Whatever may be left out is an `Option`, so that `Some(…)` reads too.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
pub struct LevelFile {
    version: Version,
    name: Option<String>,
    size: (Length, Length),
    view: Option<(Length, Length)>,
    camera: Option<Word<Camera>>,
    edges: Option<Word<Edges>>,
    sky: Option<Hex>,
    props: Option<Entries<String>>,
    player: PlayerRow,
    goal: Option<GoalRow>,
    platforms: Option<Vec<PlatformRow>>,
    viruses: Option<Vec<PlacedRow>>,
    pickups: Option<Vec<PlacedRow>>,
    scenery: Option<Vec<SceneryRow>>,
}

/// Things on the clipboard: the lists of a level, and perhaps its goal.
#[derive(Deserialize)]
#[serde(rename = "Things", deny_unknown_fields)]
struct ThingsFile {
    #[serde(rename = "version")]
    _version: Option<Version>,
    goal: Option<GoalRow>,
    platforms: Option<Vec<PlatformRow>>,
    viruses: Option<Vec<PlacedRow>>,
    pickups: Option<Vec<PlacedRow>>,
    scenery: Option<Vec<SceneryRow>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Player", deny_unknown_fields)]
struct PlayerRow {
    sprite: Box<str>,
    x: Coordinate,
    y: Coordinate,
    props: Option<Entries<String>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Goal", deny_unknown_fields)]
struct GoalRow {
    x: Coordinate,
    y: Coordinate,
    w: Length,
    h: Length,
    tile: Option<Box<str>>,
    props: Option<Entries<String>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Platform", deny_unknown_fields)]
struct PlatformRow {
    x: Coordinate,
    y: Coordinate,
    w: Length,
    h: Length,
    kind: Option<Word<PlatformKind>>,
    tile: Option<Box<str>>,
    path: Option<Box<PathRow>>,
    props: Option<Entries<String>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Placed", deny_unknown_fields)]
struct PlacedRow {
    sprite: Box<str>,
    x: Coordinate,
    y: Coordinate,
    flip: Option<Word<Flip>>,
    path: Option<Box<PathRow>>,
    props: Option<Entries<String>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Scenery", deny_unknown_fields)]
struct SceneryRow {
    sprite: Box<str>,
    x: Coordinate,
    y: Coordinate,
    flip: Option<Word<Flip>>,
    parallax: Option<Parallax>,
    repeat: Option<bool>,
    props: Option<Entries<String>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Path", deny_unknown_fields)]
struct PathRow {
    to: Points,
    speed: Option<Pace>,
    wait: Option<Ticks>,
    phase: Option<Ticks>,
    loops: Option<bool>,
}

#[derive(Serialize, Deserialize)]
#[serde(try_from = "Vec<(Coordinate, Coordinate)>")]
struct Points(Vec<(Coordinate, Coordinate)>);

impl TryFrom<Vec<(Coordinate, Coordinate)>> for Points {
    type Error = String;

    fn try_from(points: Vec<(Coordinate, Coordinate)>) -> Result<Self, String> {
        match points.len() {
            0 => Err("a path needs at least one point in `to`".into()),
            1..=limits::PATH_POINTS => Ok(Self(points)),
            count => Err(format!("this path has {count} points; the limit is {}", limits::PATH_POINTS)),
        }
    }
}

impl Variant for Camera {
    fn choices() -> String {
        "Follow, Scroll(speed)".into()
    }

    fn read<'de, A: VariantAccess<'de>>(word: &str, rest: A) -> Option<Result<Self, A::Error>> {
        match word.to_ascii_lowercase().as_str() {
            "follow" => Some(rest.unit_variant().map(|()| Self::Follow)),
            "scroll" => Some(rest.newtype_variant().map(|Speed(speed)| Self::Scroll(Decimal::new(speed)))),
            _ => None,
        }
    }

    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Follow => serializer.serialize_str("Follow"),
            Self::Scroll(speed) => serializer.serialize_newtype_variant("Camera", 1, "Scroll", &speed.get()),
        }
    }
}

/// Turns rows into things. All the things that name one sprite share one copy of its name.
#[derive(Default)]
struct Builder {
    names: BTreeSet<Name>,
}

impl Builder {
    fn name(&mut self, text: &str) -> Name {
        if !self.names.contains(text) {
            self.names.insert(text.into());
        }
        self.names.get(text).cloned().unwrap_or_else(|| text.into())
    }

    fn start(&mut self, row: PlayerRow) -> Thing {
        finish(Thing::placed(Layer::Start, self.name(&row.sprite), Point::new(row.x.0, row.y.0)), None, row.props)
    }

    fn goal(&mut self, row: GoalRow) -> Thing {
        let tile = row.tile.map(|tile| self.name(&tile));
        finish(Thing::goal(Rect::new(row.x.0, row.y.0, row.w.0, row.h.0), tile), None, row.props)
    }

    fn platform(&mut self, row: PlatformRow) -> Thing {
        let (rect, kind) = (Rect::new(row.x.0, row.y.0, row.w.0, row.h.0), row.kind.map(|kind| kind.0));
        let tile = row.tile.map(|tile| self.name(&tile));
        finish(Thing::platform(rect, kind.unwrap_or_default(), tile), row.path, row.props)
    }

    fn placed(&mut self, layer: Layer, row: PlacedRow) -> Thing {
        let mut thing = Thing::placed(layer, self.name(&row.sprite), Point::new(row.x.0, row.y.0));
        thing.set_flip(row.flip.map_or(Flip::None, |flip| flip.0));
        finish(thing, row.path, row.props)
    }

    fn scenery(&mut self, row: SceneryRow) -> Thing {
        let body = Body::Scenery {
            sprite: self.name(&row.sprite),
            flip: row.flip.map_or(Flip::None, |flip| flip.0),
            parallax: Decimal::new(row.parallax.map_or(1.0, |parallax| parallax.0)),
            repeat: row.repeat.unwrap_or(false),
        };
        finish(Thing::new(Point::new(row.x.0, row.y.0), body), None, row.props)
    }
}

fn finish(mut thing: Thing, path: Option<Box<PathRow>>, props: Option<Entries<String>>) -> Thing {
    thing.set_path(path.map(|row| {
        let points = row.to.0.iter().map(|(x, y)| Point::new(x.0, y.0) - thing.at);
        let speed = Decimal::new(row.speed.map_or(1.0, |speed| speed.0));
        let mut path = Path::new(points, speed, row.loops.unwrap_or(false));
        (path.wait, path.phase) = (row.wait.map_or(0, |wait| wait.0), row.phase.map_or(0, |phase| phase.0));
        path
    }));
    thing.set_props(entries(props));
    thing
}

/// The things of one field of a file, each with its comments.
fn commented<Row>(
    outline: &mut Outline,
    layer: Layer,
    rows: Option<impl IntoIterator<Item = Row>>,
    mut build: impl FnMut(Row) -> Thing,
) -> impl Iterator<Item = Thing> {
    let comments = match &rows {
        None => Vec::new(),
        Some(_) if layer.is_list() => outline.take_items(layer.field()),
        Some(_) => vec![(0, outline.take_line(layer.field()))],
    };
    let mut comments = comments.into_iter().peekable();
    rows.into_iter().flatten().enumerate().map(move |(position, row)| {
        let mut thing = build(row);
        if let Some((_, comments)) = comments.next_if(|(at, _)| *at == position) {
            thing.set_comments(comments);
        }
        thing
    })
}

impl ThingsFile {
    fn pour(self, outline: &mut Outline, mut sink: impl FnMut(&mut dyn Iterator<Item = Thing>)) {
        let mut builder = Builder::default();
        sink(&mut commented(outline, Layer::Goal, self.goal.map(|row| [row]), |row| builder.goal(row)));
        sink(&mut commented(outline, Layer::Platform, self.platforms, |row| builder.platform(row)));
        sink(&mut commented(outline, Layer::Virus, self.viruses, |row| builder.placed(Layer::Virus, row)));
        sink(&mut commented(outline, Layer::Pickup, self.pickups, |row| builder.placed(Layer::Pickup, row)));
        sink(&mut commented(outline, Layer::Scenery, self.scenery, |row| builder.scenery(row)));
    }
}

/// Refuses a level with too many things before it is parsed.
pub fn check_count(outline: &Outline) -> Result<(), Invalid> {
    let counts = LISTS.map(|layer| (outline.entry_count(layer.field()), outline.line(layer.field())));
    let longest = counts.iter().max().and_then(|&(_, line)| line);
    too_many(counts.iter().map(|(count, _)| count).sum(), longest)
}

fn too_many(count: usize, line: Option<u32>) -> Result<(), Invalid> {
    let message = format!("the level has {count} things; the limit is {}", limits::THINGS);
    if count > limits::THINGS { Err(Invalid { line, message }) } else { Ok(()) }
}

impl LevelFile {
    pub fn into_level(self, outline: &mut Outline) -> Result<Level, Invalid> {
        let Self { goal, platforms, viruses, pickups, scenery, .. } = self;
        let size = |(w, h): (Length, Length)| Size::new(w.0, h.0);
        let mut level = Level::new(Settings::new(size(self.size)), "".into(), Point::ZERO);
        level.add(commented(outline, Layer::Start, Some([self.player]), |row| Builder::default().start(row)));
        let things = ThingsFile { _version: None, goal, platforms, viruses, pickups, scenery };
        things.pour(outline, |things| drop(level.add(things)));
        too_many(level.listed(), None)?;

        let settings = level.settings_mut();
        settings.name = self.name.unwrap_or_default();
        settings.view = self.view.map_or(Settings::DEFAULT_VIEW, size);
        settings.camera = self.camera.map(|camera| camera.0).unwrap_or_default();
        settings.edges = self.edges.map(|edges| edges.0).unwrap_or_default();
        settings.sky = self.sky.map(|sky| sky.0);
        settings.props = entries(self.props);
        settings.comments = outline.take_rest(&LISTS.map(Layer::field));
        Ok(level)
    }

    /// Every field of `level`, with the defaults filled in.
    pub fn filled(level: &Level) -> Self {
        let settings = level.settings();
        let props = |thing: &Thing| Some(Entries(thing.props().clone()));
        let tile = |thing: &Thing| thing.sprite().map(|name| Box::from(&**name));
        let sprite = |thing: &Thing| tile(thing).unwrap_or_default();
        let place = |thing: &Thing| (Coordinate(thing.at.x), Coordinate(thing.at.y));
        let size = |size: Size| (Length(size.w), Length(size.h));
        let own_size = |thing: &Thing| size(thing.rect().unwrap_or_default().size());
        let platform = |thing: &Thing| {
            let ((x, y), (w, h), kind) = (place(thing), own_size(thing), thing.platform_kind().map(Word));
            PlatformRow { x, y, w, h, kind, tile: tile(thing), path: path_row(thing), props: props(thing) }
        };
        let placed = |thing: &Thing| {
            let ((x, y), flip) = (place(thing), Some(Word(thing.flip())));
            PlacedRow { sprite: sprite(thing), x, y, flip, path: path_row(thing), props: props(thing) }
        };
        let scenery = |thing: &Thing| {
            let Body::Scenery { flip, parallax, repeat, .. } = thing.body else { return None };
            let ((x, y), flip, parallax) = (place(thing), Some(Word(flip)), Some(Parallax(parallax.get())));
            Some(SceneryRow { sprite: sprite(thing), x, y, flip, parallax, repeat: Some(repeat), props: props(thing) })
        };
        let goal = |thing: &Thing| {
            let ((x, y), (w, h)) = (place(thing), own_size(thing));
            GoalRow { x, y, w, h, tile: tile(thing), props: props(thing) }
        };
        let things = |layer| level.layer(layer).map(|(_, thing)| thing);
        let (start, (x, y)) = (level.start(), place(level.start()));
        Self {
            version: Version,
            name: Some(settings.name.clone()),
            size: size(settings.size),
            view: Some(size(settings.view)),
            camera: Some(Word(settings.camera)),
            edges: Some(Word(settings.edges)),
            sky: settings.sky.map(Hex),
            props: Some(Entries(settings.props.clone())),
            player: PlayerRow { sprite: sprite(start), x, y, props: props(start) },
            goal: things(Layer::Goal).next().map(goal),
            platforms: Some(things(Layer::Platform).map(platform).collect()),
            viruses: Some(things(Layer::Virus).map(placed).collect()),
            pickups: Some(things(Layer::Pickup).map(placed).collect()),
            scenery: Some(things(Layer::Scenery).filter_map(scenery).collect()),
        }
    }
}

fn path_row(thing: &Thing) -> Option<Box<PathRow>> {
    let path = thing.path()?;
    let points = path.points().map(|offset| thing.at + offset).map(|at| (Coordinate(at.x), Coordinate(at.y)));
    Some(Box::new(PathRow {
        to: Points(points.collect()),
        speed: Some(Pace(path.speed.get())),
        wait: Some(Ticks(path.wait)),
        phase: Some(Ticks(path.phase)),
        loops: Some(path.loops()),
    }))
}

pub fn parse_things(text: &str) -> Result<Vec<Thing>, Error> {
    let source = FilePath::new("the clipboard");
    let (text, _) = crate::files::text::decode(source, text.into())?;
    let (mut outline, mut things) = (super::scan(source, &text)?, Vec::new());
    super::deserialize::<ThingsFile>(source, &text)?.pour(&mut outline, |more| things.extend(more));
    Ok(things)
}
