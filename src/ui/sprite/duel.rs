//! The duel's choices, its map, and the spot that is being watched.

use eframe::egui::{self, Align2, Color32, FontId, Rect, RichText, Sense, Stroke, Ui, WidgetInfo, WidgetType, vec2};

use crate::analysis::duel::{COLUMNS, Duel, DuelSpot, Fortune, ROWS, Tactic};
use crate::editor::{Command, DuelChoices};
use crate::model::{Layer, Named, Role, capitalised, limits};
use crate::picture::{Overlays, Scene, palette, trail};
use crate::ui::widgets::{faint, note, number, options, pick};
use crate::ui::{PanelContext, theme};

/// For the numbers and the names of the axes.
const LEFT_MARGIN: f32 = 22.0;
const LOWER_MARGIN: f32 = 15.0;

pub fn controls(ui: &mut Ui, cx: &mut PanelContext) {
    let editor = cx.editor;
    let documents = editor.documents();
    let Some(wanted) = &editor.duel.wanted else { return };
    let mut choices = editor.duel.choices.clone();
    let tactics =
        Tactic::all_of(documents.sprites().or_placeholder(&wanted.player)).map(|tactic| (tactic, tactic.name()));
    ui.spacing_mut().item_spacing.x = 3.0;
    choices.tactic = options(ui, Some(wanted.tactic), tactics).or(choices.tactic);
    ui.weak("against");
    let viruses = || documents.sprites_for(Role::Virus).map(|name| (name.clone(), name.to_string()));
    if let Some(virus) = pick(ui, "Opponent", &wanted.virus, 90.0, viruses) {
        // A virus in the workbench is the opponent.
        if editor.workbench.sprite.as_ref() == Some(&wanted.virus) {
            cx.send(Command::Open(documents.sprite_file(&virus)));
        }
        choices = DuelChoices { virus: Some(virus), speed: None, ..choices };
    }
    choices.speed = number(ui, "Opponent's speed", "speed", Some(wanted.speed), 0.0..=limits::SPEED).or(choices.speed);
    choices.lift = number(ui, "Opponent's height", "up", Some(choices.lift), 0..=1000).unwrap_or(choices.lift);
    if choices != editor.duel.choices {
        cx.send(Command::DuelChoices(choices));
    }
}

fn color(fortune: Fortune) -> Color32 {
    match fortune {
        Fortune::Strikes => theme::color(palette::FEET),
        Fortune::Trades => theme::color(palette::BONUS),
        Fortune::Hurt => theme::color(palette::DEATH).gamma_multiply(0.75),
        Fortune::Passes => theme::color(palette::CUSTOM).gamma_multiply(0.8),
        Fortune::Misses => theme::RAISED,
    }
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let bench = &cx.editor.duel;
    let duel = match bench.map.value() {
        _ if bench.wanted.is_none() => return note(ui, "The project has no virus to duel with."),
        None => {
            return note(
                ui,
                if bench.map.has_failed() { "The duel could not be played." } else { "Playing it from every place…" },
            );
        }
        Some(duel) => duel,
    };
    ui.horizontal(|ui| key(ui, duel));
    let (_, whole) = ui.allocate_space(ui.available_size().max(vec2(200.0, 60.0)));
    let (left, right) = whole.split_left_right_at_fraction(0.56);
    map(ui, cx, duel, Rect { min: left.min + vec2(LEFT_MARGIN, 0.0), max: left.max - vec2(8.0, LOWER_MARGIN) });
    playback(ui, cx, duel, right);
}

/// The answer in words, and what the colours mean.
fn key(ui: &mut Ui, duel: &Duel) {
    let tactic = duel.of.tactic.name().to_lowercase();
    let answer = match duel.typical() {
        Some(spot) => {
            let ticks = duel.window(spot.column).len();
            let pixels = (ticks as f64 * (duel.stage.player.movement.run.get() + duel.of.speed)).round();
            RichText::new(format!("Window: {ticks} ticks, or {pixels} px.")).color(theme::GOOD)
        }
        None if duel.aim() == Fortune::Strikes && duel.stage.sprites.or_placeholder(&duel.of.virus).armored => {
            RichText::new("Nothing strikes an armored virus.").color(theme::WARNING)
        }
        None => RichText::new(format!("This {tactic} never {}.", duel.aim().name())).color(theme::WARNING),
    };
    ui.label(answer);
    ui.add_space(6.0);
    ui.spacing_mut().item_spacing.x = 3.0;
    for &fortune in Fortune::ALL {
        let (_, swatch) = ui.allocate_space(vec2(10.0, 10.0));
        ui.painter().rect_filled(swatch, 2.0, color(fortune));
        ui.label(faint(fortune.name()));
        ui.add_space(4.0);
    }
}

/// The virus is off the right edge, and time runs down.
fn map(ui: &mut Ui, cx: &mut PanelContext, duel: &Duel, rect: Rect) {
    let response = ui.interact(rect, ui.id().with("map"), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Duel map"));
    let size = rect.size() / vec2(COLUMNS as f32, ROWS as f32);
    let cell = |DuelSpot { column, row }| {
        Rect::from_min_size(rect.min + size * vec2((COLUMNS - 1 - column) as f32, row as f32), size)
    };
    let spot_at = |pos: egui::Pos2| {
        let place = (rect.clamp(pos) - rect.min) / size;
        DuelSpot { column: (COLUMNS - 1).saturating_sub(place.x as usize), row: (place.y as usize).min(ROWS - 1) }
    };
    let mut mesh = egui::Mesh::default();
    for spot in (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| DuelSpot { column, row })) {
        mesh.add_colored_rect(cell(spot), duel.fortune(spot).map_or(theme::WELL, color));
    }
    let painter = ui.painter();
    painter.add(mesh);

    let label = |pos, anchor, text: String| painter.text(pos, anchor, text, FontId::proportional(10.5), theme::FAINT);
    label(rect.left_top() - vec2(3.0, 0.0), Align2::RIGHT_TOP, "0".into());
    label(rect.left_center() - vec2(2.0, 0.0), Align2::RIGHT_CENTER, "tick".into());
    label(rect.left_bottom() - vec2(3.0, 0.0), Align2::RIGHT_BOTTOM, (ROWS - 1).to_string());
    let under = vec2(0.0, 2.0);
    label(rect.left_bottom() + under, Align2::LEFT_TOP, format!("{} px", duel.distance(COLUMNS - 1)));
    label(rect.center_bottom() + under, Align2::CENTER_TOP, "how far off it starts".into());
    label(rect.right_bottom() + under, Align2::RIGHT_TOP, format!("{} px", duel.distance(0)));
    let shown = cx.editor.duel.playback.as_ref().map(|playback| playback.spot);
    if let Some(spot) = shown {
        painter.circle_stroke(cell(spot).center(), 5.0, Stroke::new(3.5, theme::WELL));
        painter.circle_stroke(cell(spot).center(), 5.0, Stroke::new(1.5, theme::TEXT));
    }

    let pressed =
        response.interact_pointer_pos().map(spot_at).filter(|&spot| response.clicked() || Some(spot) != shown);
    cx.send_any(pressed.map(Command::PlayDuel));
    if let Some(spot) = response.hover_pos().map(spot_at) {
        response.on_hover_text_at_pointer(format!("{} Click to watch.", describe(duel, spot)));
    }
}

fn describe(duel: &Duel, spot: DuelSpot) -> String {
    let fortune = duel.fortune(spot).map_or("", Fortune::name);
    capitalised(&format!(
        "from {} px, {} on tick {}: it {fortune}.",
        duel.distance(spot.column),
        duel.of.tactic.verb(),
        spot.row
    ))
}

fn playback(ui: &mut Ui, cx: &mut PanelContext, duel: &Duel, rect: Rect) {
    let Some(playback) = &cx.editor.duel.playback else { return };
    let stage = playback.run.stage();
    let moment = playback.moment();
    let tick = moment.state.tick();
    let player = stage.player.extent() + moment.state.position();
    let virus = stage.level.layer(Layer::Virus).map(|(_, virus)| stage.frame_of(virus, tick));
    let both = virus.fold(player, crate::geometry::Rect::union).grown(10);
    let picture = rect.with_max_y(rect.bottom() - LOWER_MARGIN);
    cx.sketch(ui, picture, both, |sketch| {
        // The labels would bury so small a picture.
        Scene::new(stage, &moment, Overlays::BOXES).draw(sketch);
        trail::draw_path_so_far(sketch, &playback.run, tick);
    });
    let caption = ui.painter_at(rect);
    caption.text(
        picture.left_bottom() + vec2(0.0, 2.0),
        Align2::LEFT_TOP,
        describe(duel, playback.spot),
        FontId::proportional(10.5),
        theme::TEXT,
    );
}
