//! One thing in a level.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::field::{Data, Entries, Field, Schema};
use super::{
    Body, Comments, Decimal, Destination, Flip, Layer, Name, Named, Path, PerLayer, PlatformKind, Pose, Record, Sprite,
    Traits, Value, Version, ZoneKind, limits,
};
use crate::geometry::{Axis, Point, Rect};

/// The designer's own text values. Boxwright carries them and gives them no meaning.
pub type Props = BTreeMap<String, String>;

/// A platform, virus, pickup, zone or piece of scenery, or the start or the goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Thing {
    /// Its top-left corner, before any path moves it.
    pub at: Point,
    /// What it is.
    pub body: Body,
    /// Kept apart because most things have none of it.
    extras: Option<Arc<Extras>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Extras {
    path: Option<Path>,
    traits: Traits,
    destination: Destination,
    props: Props,
    source: Option<String>,
    comments: Comments,
}

static NO_EXTRAS: LazyLock<Extras> = LazyLock::new(Extras::default);

impl Thing {
    /// One of `layer` at the origin, with every field at its default.
    pub(crate) fn blank(layer: Layer) -> Self {
        Self { at: Point::ZERO, body: Body::defaults(layer), extras: None }
    }

    /// One of a layer whose things have sizes of their own.
    pub(crate) fn sized(layer: Layer, rect: Rect, tile: Option<Name>) -> Self {
        let mut thing = Self::blank(layer);
        thing.set_rect(rect);
        thing.set_sprite(tile);
        thing
    }

    pub(crate) fn platform(rect: Rect, kind: PlatformKind, tile: Option<Name>) -> Self {
        let mut platform = Self::sized(Layer::Platform, rect, tile);
        platform.set_platform_kind(kind);
        platform
    }

    pub(crate) fn goal(rect: Rect, tile: Option<Name>) -> Self {
        Self::sized(Layer::Goal, rect, tile)
    }

    /// One of a layer whose things are the size of their sprites.
    pub(crate) fn placed(layer: Layer, sprite: Name, at: Point) -> Self {
        let mut thing = Self { at, ..Self::blank(layer) };
        thing.set_sprite(Some(sprite));
        thing
    }

    pub(crate) fn backdrop(sprite: Name, at: Point, passes_at: f64, repeats: bool) -> Self {
        let mut scenery = Self::placed(Layer::Scenery, sprite, at);
        if let Body::Scenery { parallax, repeat, .. } = &mut scenery.body {
            *parallax = Decimal::new(passes_at);
            *repeat = repeats;
        }
        scenery
    }

    /// What sort of thing it is.
    pub fn layer(&self) -> Layer {
        self.body.layer()
    }

    /// The sprite that it shows or is tiled with.
    pub fn sprite(&self) -> Option<&Name> {
        match &self.body {
            Body::Goal { tile, .. } | Body::Platform { tile, .. } | Body::Zone { tile, .. } => tile.as_ref(),
            Body::Start { sprite }
            | Body::Virus { sprite, .. }
            | Body::Pickup { sprite, .. }
            | Body::Scenery { sprite, .. } => Some(sprite),
        }
    }

    /// Only a tile can be taken away; the others keep their sprite when given `None`.
    pub(crate) fn set_sprite(&mut self, name: Option<Name>) {
        match &mut self.body {
            Body::Goal { tile, .. } | Body::Platform { tile, .. } | Body::Zone { tile, .. } => *tile = name,
            Body::Start { sprite }
            | Body::Virus { sprite, .. }
            | Body::Pickup { sprite, .. }
            | Body::Scenery { sprite, .. } => *sprite = name.unwrap_or_else(|| sprite.clone()),
        }
    }

    /// Its rectangle, if it has a size of its own and not its sprite's.
    pub(crate) fn rect(&self) -> Option<Rect> {
        match self.body {
            Body::Goal { size, .. } | Body::Platform { size, .. } | Body::Zone { size, .. } => {
                Some(Rect::at(self.at, size))
            }
            _ => None,
        }
    }

    pub(crate) fn set_rect(&mut self, rect: Rect) {
        self.at = rect.corner();
        if let Body::Goal { size, .. } | Body::Platform { size, .. } | Body::Zone { size, .. } = &mut self.body {
            *size = rect.size();
        }
    }

    pub(crate) fn platform_kind(&self) -> Option<PlatformKind> {
        if let Body::Platform { kind, .. } = self.body { Some(kind) } else { None }
    }

    pub(crate) fn set_platform_kind(&mut self, to: PlatformKind) {
        if let Body::Platform { kind, .. } = &mut self.body {
            *kind = to;
        }
    }

    pub(crate) fn is_solid(&self) -> bool {
        self.platform_kind() == Some(PlatformKind::Solid)
    }

    pub(crate) fn zone(rect: Rect, kind: ZoneKind) -> Self {
        Self { at: rect.corner(), body: Body::Zone { kind, size: rect.size(), tile: None }, extras: None }
    }

    pub(crate) fn zone_kind(&self) -> Option<&ZoneKind> {
        if let Body::Zone { kind, .. } = &self.body { Some(kind) } else { None }
    }

    pub(crate) fn is_zone(&self, kind: &ZoneKind) -> bool {
        self.zone_kind() == Some(kind)
    }

    pub(crate) fn key(&self) -> Option<&str> {
        if let Body::Pickup { key, .. } = &self.body { key.as_deref() } else { None }
    }

    /// What a designer would call it.
    pub(crate) fn noun(&self) -> &str {
        let Traits { slope, spring, belt, grip, crumble, breaks, lock } = self.traits();
        match self.zone_kind() {
            Some(ZoneKind::Ladder) => "ladder",
            Some(ZoneKind::Water) => "water",
            Some(ZoneKind::Hazard) => "hazard",
            Some(ZoneKind::Checkpoint) => "checkpoint",
            Some(ZoneKind::Exit) => "exit",
            _ if lock.is_some() => "door",
            _ if spring.is_some() => "spring",
            _ if slope.is_some() => "slope",
            _ if *breaks => "breakable block",
            _ if crumble.is_some() => "crumbling block",
            _ if belt.get() != 0.0 => "belt",
            _ if grip.get() < 1.0 => "ice",
            _ => self.layer().name(),
        }
    }

    /// How many pickups it needs as a goal.
    pub(crate) fn needs(&self) -> u32 {
        if let Body::Goal { needs, .. } = self.body { needs } else { 0 }
    }

    /// The frame of its `sprite` that it shows on `tick`.
    pub fn frame_on(&self, tick: u32, sprite: &Sprite) -> u32 {
        self.fixed_frame().unwrap_or(sprite.frame_in(Pose::Idle, tick))
    }

    /// How it is mirrored on `tick`, with any turn of its path.
    pub fn flip_on(&self, tick: u32) -> Flip {
        let is_turned = self.rect().is_none() && self.path().is_some_and(|path| path.is_turned(tick));
        if is_turned { self.flip().toggled(Axis::X) } else { self.flip() }
    }

    pub(crate) fn flip(&self) -> Flip {
        match self.body {
            Body::Virus { flip, .. } | Body::Pickup { flip, .. } | Body::Scenery { flip, .. } => flip,
            _ => Flip::None,
        }
    }

    pub(crate) fn set_flip(&mut self, to: Flip) {
        if let Body::Virus { flip, .. } | Body::Pickup { flip, .. } | Body::Scenery { flip, .. } = &mut self.body {
            *flip = to;
        }
    }

    /// Whether it is scenery that is drawn elsewhere than at its place.
    pub(crate) fn is_backdrop(&self) -> bool {
        matches!(self.body, Body::Scenery { repeat: true, .. }) || self.passes_at() != [1.0; 2]
    }

    /// How fast it passes across, and up and down.
    pub fn passes_at(&self) -> [f64; 2] {
        let Body::Scenery { parallax, parallax_y, .. } = self.body else { return [1.0; 2] };
        [parallax, parallax_y.unwrap_or(parallax)].map(Decimal::get)
    }

    pub(crate) fn is_in_front(&self) -> bool {
        matches!(self.body, Body::Scenery { front: true, .. })
    }

    /// The one frame that it shows, if it is scenery that does.
    pub(crate) fn fixed_frame(&self) -> Option<u32> {
        if let Body::Scenery { frame, .. } = self.body { frame } else { None }
    }

    pub(crate) fn fix_frame(&mut self, to: Option<u32>) {
        if let Body::Scenery { frame, .. } = &mut self.body {
            *frame = to;
        }
    }

    /// Its route, if it moves.
    pub fn path(&self) -> Option<&Path> {
        self.extras.as_ref()?.path.as_ref()
    }

    /// Its top-left corner on `tick`.
    pub fn place(&self, tick: u32) -> Point {
        self.path().map_or(self.at, |path| self.at + path.offset(tick))
    }

    /// The designer's own values.
    pub fn props(&self) -> &Props {
        &self.extras().props
    }

    /// What it does as a platform.
    pub fn traits(&self) -> &Traits {
        &self.extras().traits
    }

    /// The name that pairs it, as a key or as a door, with others.
    pub(crate) fn key_or_lock(&self) -> Option<&str> {
        self.key().or_else(|| self.extras.as_ref()?.traits.lock.as_deref())
    }

    /// Where it leads as an exit.
    pub fn destination(&self) -> &Destination {
        &self.extras().destination
    }

    /// What the file that its level is linked to knows it by.
    pub(crate) fn source(&self) -> Option<&str> {
        self.extras().source.as_deref()
    }

    fn extras(&self) -> &Extras {
        self.extras.as_deref().unwrap_or(&NO_EXTRAS)
    }

    pub(crate) fn comments(&self) -> &Comments {
        &self.extras().comments
    }

    pub(crate) fn set_path(&mut self, path: Option<Path>) {
        if self.path() != path.as_ref() && self.layer().can_move() {
            self.change_extras(|extras| extras.path = path);
        }
    }

    pub(crate) fn set_traits(&mut self, traits: Traits) {
        if *self.traits() != traits && self.layer() == Layer::Platform {
            self.change_extras(|extras| extras.traits = traits);
        }
    }

    pub(crate) fn set_destination(&mut self, destination: Destination) {
        if *self.destination() != destination && self.layer() == Layer::Zone {
            self.change_extras(|extras| extras.destination = destination);
        }
    }

    pub(crate) fn set_props(&mut self, props: Props) {
        if *self.props() != props {
            self.change_extras(|extras| extras.props = props);
        }
    }

    pub(crate) fn set_source(&mut self, source: Option<String>) {
        if self.source() != source.as_deref() && self.layer().is_list() {
            self.change_extras(|extras| extras.source = source);
        }
    }

    pub(crate) fn set_comments(&mut self, comments: Comments) {
        self.change_extras(|extras| extras.comments = comments);
    }

    fn change_extras(&mut self, change: impl FnOnce(&mut Extras)) {
        change(Arc::make_mut(self.extras.get_or_insert_default()));
        self.extras.take_if(|extras| **extras == Extras::default());
    }

    /// Text that is the same for two things in one place only if the game cannot tell them apart.
    pub(crate) fn rules_as_text(&self) -> String {
        let Extras { path, traits, destination, props: _, source: _, comments: _ } = self.extras();
        format!("{:?} {path:?} {traits:?} {destination:?}", self.body)
    }

    /// Whether the two differ in nothing but their comments.
    pub(crate) fn plays_as(&self, other: &Self) -> bool {
        let Extras { path, traits, destination, props, source, comments: _ } = other.extras();
        self.at == other.at
            && self.body == other.body
            && self.path() == path.as_ref()
            && self.traits() == traits
            && self.destination() == destination
            && self.props() == props
            && self.source() == source.as_deref()
    }

    /// Whether the two differ in nothing but their places.
    pub(crate) fn is_copy_of(&self, other: &Self) -> bool {
        self.body == other.body && self.extras == other.extras
    }

    /// Whether a file could hold it.
    pub(crate) fn is_within_limits(&self) -> bool {
        let on_map = |at: Point| limits::COORDINATE.contains(&at.x) && limits::COORDINATE.contains(&at.y);
        let routed = |path: &Path| {
            (1..=limits::PATH_POINTS).contains(&path.points().len()) && path.points().all(|to| on_map(self.at + to))
        };
        let extras_fit =
            |extras: &Extras| extras.path.as_ref().is_none_or(routed) && extras.destination.at.is_none_or(on_map);
        on_map(self.at) && self.rect().is_none_or(limits::holds) && self.extras.as_deref().is_none_or(extras_fit)
    }
}

/// A thing's line has its sprite or its kind, its place, the rest of its body, and then whatever extras it has.
impl Record for Thing {
    fn schema(&self) -> &'static Schema {
        static SCHEMAS: LazyLock<PerLayer<Schema>> = LazyLock::new(|| PerLayer::new(schema_of));
        &SCHEMAS[self.layer()]
    }

    fn put(&self, entries: &mut Entries) {
        self.at.put(entries);
        self.body.put(entries);
        let Some(Extras { path, traits, destination, props, source, comments: _ }) = self.extras.as_deref() else {
            return;
        };
        traits.put(entries);
        destination.put(entries);
        if let Some(path) = path {
            entries.push("path", path.shifted(self.at).to_value());
        }
        if !props.is_empty() {
            entries.push("props", props.to_value());
        }
        if source.is_some() {
            entries.push("source", source.to_value());
        }
    }

    fn update(&mut self, entries: &mut Entries) {
        self.at.update(entries);
        self.body.update(entries);
        if entries.is_empty() {
            return;
        }
        let mut traits = self.traits().clone();
        traits.update(entries);
        self.set_traits(traits);
        let mut destination = self.destination().clone();
        destination.update(entries);
        self.set_destination(destination);
        if let Some(path) = entries.take("path").and_then(Option::<Path>::from_value) {
            self.set_path(path.map(|path| path.shifted(-self.at)));
        }
        if let Some(props) = entries.take("props").and_then(Props::from_value) {
            self.set_props(props);
        }
        if let Some(source) = entries.take("source").and_then(Option::from_value) {
            self.set_source(source);
        }
    }
}

fn schema_of(layer: Layer) -> Schema {
    let body = Body::defaults(layer).schema();
    let (leading, rest) = body.fields.split_at(usize::from(layer == Layer::Zone || !layer.has_size()));
    let mut fields = [leading, &Point::ZERO.schema().fields, rest].concat();
    match layer {
        Layer::Platform => fields.extend_from_slice(&NO_EXTRAS.traits.schema().fields),
        Layer::Zone => fields.extend_from_slice(&NO_EXTRAS.destination.schema().fields),
        _ => {}
    }
    if layer.can_move() {
        fields.push(Field::new("path", "Its route, if it moves.", Option::<Path>::kind(()), Value::None));
    }
    fields.push(Field::new("props", "The designer's own values.", Props::kind(()), Props::new().to_value()));
    if layer.is_list() {
        let help = "What the file that the level is linked to knows it by.";
        fields
            .push(Field::new("source", help, Option::<String>::kind(()), Value::None).since(Version::SECOND).hidden());
    }
    Schema::new(body.name, body.help, fields)
}
