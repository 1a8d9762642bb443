//! Beside another engine's run: Boxwright's own run of the same buttons, where they part, and the faults.

use std::ops::Range;

use super::trail::{draw_ghost, draw_steps, middle, part};
use super::{Label, Sketch, palette};
use crate::analysis::trace::{Inquest, OwnRun};
use crate::game::{Moment, Stage};
use crate::geometry::Side;
use crate::model::Named;

const MOST_LABELS: usize = 30;

/// `ticks` are those whose trail is drawn.
pub fn draw(sketch: &mut Sketch, stage: &Stage, inquest: &Inquest, moment: &Moment, ticks: Range<u32>) {
    if let Some(ours) = &inquest.ours {
        draw_own_run(sketch, stage, ours, moment, ticks);
    }
    let visible = sketch.view.visible();
    for fault in inquest.faults.iter().filter(|fault| fault.place.touches(visible)).take(MOST_LABELS) {
        let area = sketch.view.area_of(fault.place);
        sketch.outline(area, 2.0, palette::BAD);
        sketch.label(Label::beside(area, Side::Bottom, fault.kind.name().replace('-', " "), palette::BAD));
    }
}

fn draw_own_run(sketch: &mut Sketch, stage: &Stage, ours: &OwnRun, moment: &Moment, ticks: Range<u32>) {
    let Some(departs) = ours.departs else { return };
    let frame = stage.player.frame();
    let step_on = |tick: u32| ours.trail[(tick as usize).min(ours.trail.len() - 1)];
    let apart = part(&ours.trail, ticks.start.max(departs.saturating_sub(1))..ticks.end);
    draw_steps(sketch, stage, apart, 1.5, palette::GUIDE, true);
    let parting = middle(&sketch.view, stage, step_on(departs).at);
    sketch.dot(parting, 6.0, palette::GUIDE);
    sketch.label(Label::new(parting, Side::Top, format!("they part on tick {departs}"), palette::GUIDE));
    let step = step_on(moment.state.tick);
    if moment.state.tick >= departs && step.at != moment.state.player.at {
        let area = sketch.view.area_of(frame + step.at);
        draw_ghost(sketch, stage, step, palette::GUIDE.faded(0.5));
        sketch.dashed_outline(area, 1.0, palette::GUIDE);
        sketch.label(Label::beside(area, Side::Top, "by Boxwright's rules", palette::GUIDE));
    }
}
