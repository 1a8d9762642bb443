//! The attempt from its first tick to its last, and the player's state at the playhead.

use eframe::egui::{self, Color32, Panel, RichText, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};
use egui_phosphor::regular as icons;

use super::why;
use crate::editor::{Action, Command, Mode, Switch, Tool, Transport};
use crate::game::{Event, Events};
use crate::geometry::Subpixels;
use crate::model::{Button, Named, Outcome, limits};
use crate::picture::{hud, palette, trail};
use crate::ui::widgets::{icon_button, named, note, remember};
use crate::ui::{PanelContext, theme};

const TRACK_HEIGHT: f32 = 26.0;
/// The track is never shorter than this many ticks, so that a new attempt does not race across it.
const LEAST_TICKS: u32 = 300;
const READOUT_WIDTH: f32 = 216.0;

/// Laid out from the right.
pub fn controls(ui: &mut Ui, cx: &mut PanelContext) {
    let editor = cx.editor;
    let is_narrow = ui.available_width() < 420.0;
    let face = |icon: &str, name: &str| if is_narrow { icon.to_string() } else { format!("{icon} {name}") };
    let has_attempt = editor.is_enabled(Action::SaveReplay);
    if has_attempt {
        cx.button(ui, Action::SaveReplay, face(icons::FLOPPY_DISK, "Save replay"));
    }
    if editor.session.earlier().next().is_some() {
        let menu = ui.menu_button(face(icons::CLOCK_COUNTER_CLOCKWISE, "Attempts"), |ui| attempts(ui, cx));
        named(menu.response, "Earlier attempts").on_hover_text("Earlier attempts at this level.");
    }
    cx.button(ui, Action::Switch(Switch::KeepGoing), face(icons::HEART, "Keep going"))
        .on_hover_text("Marks deaths and plays on, so that one pass gives a whole attempt.");
    if !has_attempt {
        return;
    }
    cx.button(ui, Action::Switch(Switch::Loop), face(icons::REPEAT, "Loop"))
        .on_hover_text("Shift-drag on the timeline to loop a part.");
    cx.button(
        ui,
        Action::Play(Transport::Watch),
        face(if editor.session.mode() == Mode::Watching { icons::PAUSE } else { icons::FILM_STRIP }, "Watch"),
    );
}

fn attempts(ui: &mut Ui, cx: &mut PanelContext) {
    egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
        for earlier in cx.editor.session.earlier() {
            ui.horizontal(|ui| {
                if icon_button(ui, icons::FLOPPY_DISK, &format!("Save attempt {}", earlier.number)).clicked() {
                    cx.send(Command::SaveEarlier(earlier.clone()));
                }
                if ui.button(format!("Attempt {}: {}", earlier.number, trail::describe(earlier.fate))).clicked() {
                    cx.send(Command::Revisit(earlier.clone()));
                }
            });
        }
    });
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let session = &cx.editor.session;
    if session.run().ticks() == 0 && session.mode() == Mode::Paused {
        return invitation(ui, cx);
    }
    track(ui, cx);
    if ui.available_width() > 2.2 * READOUT_WIDTH {
        Panel::right("readout")
            .frame(egui::Frame::new().inner_margin(egui::Margin { left: 10, ..Default::default() }))
            .resizable(false)
            .show_separator_line(false)
            .exact_size(READOUT_WIDTH)
            .show(ui, |ui| readout(ui, cx));
    }
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        fate(ui, cx);
        why::show(ui, cx);
    });
}

/// With no attempt to show, this is where a newcomer learns what there is to do.
fn invitation(ui: &mut Ui, cx: &mut PanelContext) {
    let jobs = [
        (
            Action::Tool(Tool::Platform),
            icons::PENCIL_SIMPLE,
            "Build",
            "Draw platforms with R or tiles with T, and place viruses with V.",
        ),
        (
            Action::Play(Transport::PlayPause),
            icons::GAME_CONTROLLER,
            "Play",
            "F5 plays right here. The attempt is recorded, to rewind, explain and save.",
        ),
        (
            Action::Switch(Switch::Workbench),
            icons::BOUNDING_BOX,
            "Tune",
            "Drag the boxes at the right. The game answers at once.",
        ),
    ];
    ui.add_space(((ui.available_height() - 64.0) / 2.0).max(4.0));
    ui.columns_const(|columns: &mut [Ui; 3]| {
        for (ui, (action, icon, title, text)) in columns.iter_mut().zip(jobs) {
            ui.with_layout(egui::Layout::top_down(egui::Align::Center), |ui| {
                let button =
                    egui::Button::new(RichText::new(format!("{icon}  {title}")).size(14.0)).min_size(vec2(0.0, 26.0));
                if named(ui.add(button), title).clicked() {
                    cx.act(action);
                }
                note(ui, text);
            });
        }
    });
}

/// A colour, and the top and bottom as shares of the track's height.
fn mark_style(event: Event) -> (Color32, [f32; 2]) {
    match event {
        Event::Jump => (theme::GOOD, [0.1, 0.45]),
        Event::Landing => (theme::color(palette::FEET), [0.55, 0.9]),
        Event::Graze => (theme::color(palette::BONUS), [0.3, 0.7]),
        Event::Pickup => (theme::TEXT.gamma_multiply(0.7), [0.3, 0.7]),
        Event::Dash | Event::Spring => (theme::ACCENT, [0.1, 0.45]),
        Event::Swing | Event::Break => (theme::color(palette::ATTACK), [0.55, 0.9]),
        Event::Strike | Event::Stomp => (theme::color(palette::ATTACK), [0.0, 1.0]),
        Event::Checkpoint => (theme::ACCENT, [0.0, 1.0]),
        Event::MissedHit => (theme::WARNING, [0.0, 1.0]),
        Event::Hurt | Event::Death => (theme::BAD, [0.0, 1.0]),
    }
}

pub(super) fn track(ui: &mut Ui, cx: &mut PanelContext) {
    let session = &cx.editor.session;
    let run = cx.editor.session.run();
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), TRACK_HEIGHT), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(true, session.playhead().into(), "Playhead"));
    let inner = rect.shrink2(vec2(6.0, 0.0));
    let length = run.ticks().max(LEAST_TICKS) as f32;
    let painter = ui.painter_at(rect);
    let x = |tick: u32| (inner.left() + inner.width() * tick as f32 / length).round();
    let tick_at =
        |pos: egui::Pos2| (((pos.x - inner.left()) / inner.width() * length).round().max(0.0) as u32).min(run.ticks());
    let band =
        |from, to, color| painter.rect_filled(egui::Rect::from_x_y_ranges(x(from)..=x(to), rect.y_range()), 0.0, color);

    painter.rect_filled(rect, 4.0, theme::WELL);
    band(0, run.ticks(), theme::RAISED.gamma_multiply(0.45));
    band(0, run.attempt().inputs.ticks().min(run.ticks()), theme::RAISED);
    if let Some(range) = &session.range {
        band(range.start, range.end, theme::ACCENT.gamma_multiply(0.18));
    }
    // A long attempt has many marks to a pixel, and one of each sort will do.
    let mut drawn = std::collections::BTreeSet::new();
    for mark in run.marks() {
        let is_new = drawn.insert((mark.event.name(), x(mark.tick) as i32));
        if !is_new {
            continue;
        }
        let (color, [top, bottom]) = mark_style(mark.event);
        painter.vline(
            x(mark.tick),
            rect.lerp_inside(vec2(0.0, top)).y..=rect.lerp_inside(vec2(0.0, bottom)).y,
            Stroke::new(if mark.event == Event::Death { 4.0 } else { 2.0 }, color),
        );
    }
    let ending = run.head().state.outcome;
    if ending != Outcome::Running {
        painter.vline(x(run.ticks()), rect.y_range(), Stroke::new(4.0, theme::color(hud::outcome_color(ending))));
    }
    let head = x(session.playhead());
    painter.vline(head, rect.y_range(), Stroke::new(if response.has_focus() { 3.0 } else { 1.5 }, theme::TEXT));
    painter.add(egui::Shape::convex_polygon(
        vec![pos2(head - 5.0, rect.top()), pos2(head + 5.0, rect.top()), pos2(head, rect.top() + 7.0)],
        theme::TEXT,
        Stroke::NONE,
    ));

    remember(ui, "range", |ui, anchor: &mut Option<u32>| match response.interact_pointer_pos().map(tick_at) {
        Some(tick) if anchor.is_some() || ui.input(|input| input.modifiers.shift) => {
            let anchor = *anchor.get_or_insert(tick);
            cx.send(Command::LoopRange(Some(anchor.min(tick)..anchor.max(tick))));
        }
        Some(tick) if tick != session.playhead() || session.mode() != Mode::Paused => cx.send(Command::Seek(tick)),
        Some(_) => {}
        None => *anchor = None,
    });
    if response.has_focus() {
        step_with_arrows(ui, cx, response.id);
    }
    response.on_hover_ui(|ui| key_to_marks(ui, run.marks().iter().map(|mark| mark.event).collect()));
}

/// While the track has the focus, the arrows step and do not move the focus on.
fn step_with_arrows(ui: &Ui, cx: &mut PanelContext, track: egui::Id) {
    let arrows = egui::EventFilter { horizontal_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(track, arrows));
    for (key, step) in [(egui::Key::ArrowLeft, Transport::StepBack), (egui::Key::ArrowRight, Transport::StepForward)] {
        if ui.input(|input| input.key_pressed(key)) {
            cx.act(Action::Play(step));
        }
    }
}

fn key_to_marks(ui: &mut Ui, events: Events) {
    ui.horizontal_wrapped(|ui| {
        for event in events.iter() {
            ui.colored_label(mark_style(event).0, event.name());
        }
    });
    note(ui, "Drag to scrub. Shift-drag marks a part to loop, and Shift-click clears it.");
}

fn fate(ui: &mut Ui, cx: &PanelContext) {
    let session = &cx.editor.session;
    let run = session.run();
    let title = session.title.as_deref().unwrap_or("This attempt");
    if session.is_playing() {
        return note(ui, "Recording. Esc pauses and shows the trail; an edit then plays the same presses again.");
    }
    ui.horizontal_wrapped(|ui| {
        if !run.is_caught_up() {
            return note(ui, format!("Playing it again: {:.0} s so far…", limits::seconds(run.ticks())));
        }
        let fate = run.fate();
        ui.label(
            RichText::new(format!("{title} {}.", trail::describe(fate)))
                .color(theme::color(hud::outcome_color(fate.outcome)).lerp_to_gamma(theme::TEXT, 0.15)),
        );
        if let Some(old) =
            session.old.as_ref().filter(|old| (old.fate.outcome, old.fate.tick) != (fate.outcome, fate.tick))
        {
            ui.weak(format!("Before the edit it {}.", trail::describe_past(old.fate)));
        }
        if run.has_coasted() && fate.tick > run.attempt().inputs.ticks() {
            ui.weak(format!(
                "Its presses end at {:.1} s, and the last are held.",
                limits::seconds(run.attempt().inputs.ticks())
            ));
        }
    });
}

fn readout(ui: &mut Ui, cx: &PanelContext) {
    let session = &cx.editor.session;
    let moment = cx.editor.session.moment();
    let player = &moment.state.player;
    let along = |axis: &str, at: i32, remainder: Subpixels, speed: Subpixels| {
        format!("{axis} {at:<5} {:+.2} speed {:+.2}", remainder.pixels(), speed.pixels())
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    let lines = [
        format!("tick {:<6} {:.2} s", session.playhead(), limits::seconds(session.playhead())),
        along("x", player.at.x, player.across.remainder, player.across.speed),
        along("y", player.at.y, player.down.remainder, player.down.speed),
        format!(
            "coyote {} buffer {} {}",
            player.coyote,
            player.buffer,
            match player {
                _ if player.dashing.is_some() => "dashing",
                _ if player.climbing => "climbing",
                _ if player.grounded => "grounded",
                _ => "airborne",
            }
        ),
    ];
    for line in lines {
        ui.add(egui::Label::new(RichText::new(line).monospace().size(11.0).color(theme::FAINT)).truncate());
    }
    ui.spacing_mut().interact_size.y = 14.0;
    ui.horizontal(|ui| {
        let movement = &session.stage().player.movement;
        let has_use = |button: &&Button| match button {
            Button::Up => movement.uses_up(),
            Button::Dash => movement.dash.is_some(),
            _ => true,
        };
        ui.spacing_mut().item_spacing.x = 4.0;
        for &button in Button::ALL.iter().filter(has_use) {
            let text = RichText::new(button.name()).monospace().size(11.0);
            ui.label(if moment.buttons.has(button.alone()) {
                text.color(theme::WELL).background_color(theme::ACCENT)
            } else {
                text.color(theme::FAINT.gamma_multiply(0.6))
            });
        }
    });
}
