//! The virus, pickup, scenery and start tools: a sprite under the pointer, put down once or in a row.

use super::{Gesture, Stroke, Tool};
use crate::editor::Editor;
use crate::game::{Moment, State};
use crate::geometry::Point;
use crate::model::{Layer, Thing, ThingId};
use crate::picture::{Place, Scene, Sketch, draw_thing};

const MOST_IN_A_ROW: i32 = 500;

pub(super) struct Stamp;

fn in_hand(editor: &Editor, place: Place) -> Option<Thing> {
    let (layer, sprite) = (editor.hand.tool.layer()?, editor.hand.sprite()?);
    let mut thing = Thing::placed(layer, sprite.clone(), editor.stood_at(sprite, place, true));
    thing.set_flip(editor.hand.flip);
    Some(thing)
}

/// Copies of `first` over the distance `by`, a frame and a little apart, level or upright unless the stroke is clearly slanted.
fn row(editor: &Editor, first: &Thing, by: Point) -> Vec<Thing> {
    let size = editor.workspace.sprites().frame_of(first).size();
    let grid = if editor.preferences.snap_to_grid { editor.preferences.grid_size } else { 1 };
    let apart =
        |length: i32| (length + if first.layer() == Layer::Pickup { length / 2 } else { 0 } + grid - 1) / grid * grid;
    let straight = |gone: i32, length: i32| if gone.abs() < length { 0 } else { gone };
    let by = Point::new(straight(by.x, size.w), straight(by.y, size.h));
    let spans =
        (f64::from(by.x.abs()) / f64::from(apart(size.w))).max(f64::from(by.y.abs()) / f64::from(apart(size.h)));
    let copy = |count: i32| {
        let mut thing = first.clone();
        thing.at += (Place::from(by) * (f64::from(count) / spans.max(1.0))).round();
        thing
    };
    (0..=(spans as i32).min(MOST_IN_A_ROW)).map(copy).collect()
}

impl Gesture for Stamp {
    fn drag(&mut self, editor: &mut Editor, stroke: Stroke) {
        if editor.hand.tool == Tool::Start {
            let at = editor.stood_at(editor.level().player(), stroke.to, false);
            editor.reveal(Layer::Start);
            editor.redraft_level("Place the start", |level| level.change([ThingId::START], |start| start.at = at));
            return editor.select([ThingId::START]);
        }
        let Some(first) = in_hand(editor, stroke.from) else { return };
        let (things, mut added) = (row(editor, &first, (stroke.to - stroke.from).round()), Vec::new());
        editor.reveal(first.layer());
        editor.redraft_level(&format!("Place {}", first.layer().field()), |level| added = level.add(things));
        editor.select(added);
    }

    fn click(&mut self, editor: &mut Editor, stroke: Stroke) {
        self.drag(editor, stroke);
    }
}

/// The start is tried out where it would go, with its boxes and side labels.
pub(super) fn draw_preview(editor: &Editor, sketch: &mut Sketch, place: Place) {
    let (stage, scene) = (editor.session.stage(), editor.scene());
    if editor.hand.tool == Tool::Start {
        let state = State::starting(stage, editor.stood_at(stage.level.player(), place, false));
        Scene::new(stage, &Moment::still(stage, state), scene.overlays).draw_probe(sketch);
    } else if let Some(thing) = in_hand(editor, place) {
        draw_thing(sketch, &stage.sprites, &thing, thing.at.into(), 0, 0.65);
    }
}
