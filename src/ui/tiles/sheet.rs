//! A whole sheet, over which frames are picked.

use eframe::egui::{self, Sense, Ui, WidgetInfo, WidgetType, vec2};

use crate::analysis::tiles::layouts;
use crate::geometry::{Point, Rect, Side, Size};
use crate::model::{Flip, Sprite};
use crate::picture::{Area, Label, Place, Sketch, View, palette};
use crate::ui::PanelContext;
use crate::ui::paint::{to_area, to_pos};
use crate::ui::widgets::remember;

const ZOOMS: std::ops::RangeInclusive<f32> = 0.25..=8.0;
/// A sheet that would have smaller frames than this on the screen scrolls.
const LEAST_FRAME: f32 = 16.0;

/// A press on the sheet, which may have been dragged.
#[derive(Clone, Copy)]
pub struct SheetStroke {
    /// The columns and rows from the press to the pointer.
    pub block: Rect,
    /// The frame that was pressed, and the pixel of it.
    pub frame: u32,
    pub pixel: Point,
    pub is_done: bool,
    pub pointer: egui::Pos2,
    pub is_on_sheet: bool,
}

/// Where some columns and rows are on the screen.
fn area_of(sprite: &Sprite, block: Rect, view: &View) -> Area {
    let corners = [block.corner(), Point::new(block.right() - 1, block.bottom() - 1)];
    view.area_of(
        Rect::around(corners.into_iter().filter_map(|at| sprite.source(layouts::frame_at(sprite, at))))
            .unwrap_or_default(),
    )
}

/// The column and the row that hold a pixel of the sheet, or the nearest.
fn cell_at(sprite: &Sprite, grid: Size, pixel: Point) -> Point {
    let along = |at: i32, side: i32, count: i32| ((at - sprite.margin) / (side + sprite.spacing)).clamp(0, count - 1);
    Point::new(along(pixel.x, sprite.size.w, grid.w), along(pixel.y, sprite.size.h, grid.h))
}

/// Fills the rest of `ui`. `mark` is called for each frame in sight, with its corner in the sheet. `Ctrl` with the wheel zooms.
pub fn show(
    ui: &mut Ui,
    cx: &mut PanelContext,
    sprite: &Sprite,
    name: &str,
    mark: impl Fn(&mut Sketch, u32, Point),
) -> Option<SheetStroke> {
    let (image, grid) = sprite.sheet.as_ref().zip(sprite.grid())?;
    let whole = Rect::at(Point::ZERO, image.size());
    let fitting = ((ui.available_width() - 6.0) / whole.w as f32).min(3.0).max(LEAST_FRAME / sprite.size.w as f32);
    let zoom = remember(ui, "zoom", |ui, chosen: &mut Option<f32>| {
        let times = ui.input(|input| input.zoom_delta());
        if times != 1.0 && ui.rect_contains_pointer(ui.available_rect_before_wrap()) {
            *chosen = Some((chosen.unwrap_or(fitting) * times).clamp(*ZOOMS.start(), *ZOOMS.end()));
        }
        chosen.unwrap_or(fitting)
    });
    let scrolled = egui::ScrollArea::both().id_salt(name).auto_shrink(false).show(ui, |ui| {
        let (rect, response) =
            ui.allocate_exact_size(vec2(whole.w as f32, whole.h as f32) * zoom, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, name));
        let seen = rect.intersect(ui.clip_rect());
        let middle = (seen.center() - rect.min) / zoom;
        let view = View {
            density: ui.pixels_per_point(),
            ..View::new(to_area(seen), Place::new(middle.x.into(), middle.y.into()), zoom.into())
        };
        let pixel_at = |pos| view.place(to_pos(pos)).floor();
        let one = |pixel| Rect::at(cell_at(sprite, grid, pixel), Size::UNIT);

        let mut sketch = Sketch::new(view);
        sketch.fill(view.area_of(whole), palette::SKY);
        sketch.image(image, whole, Flip::None, view.area_of(whole), 1.0);
        for at in one(pixel_at(seen.min)).union(one(pixel_at(seen.max))).pixels() {
            let frame = layouts::frame_at(sprite, at);
            if let Some(source) = sprite.source(frame).filter(|_| sketch.room() > 0) {
                for side in [Side::Right, Side::Bottom] {
                    sketch.fill(view.area_of(source).strip(side, 1.0), palette::INK.faded(0.45));
                }
                mark(&mut sketch, frame, source.corner());
            }
        }
        let stroke = remember(ui, "pressed", |ui, pressed: &mut Option<Point>| {
            let Some(pointer) = response.interact_pointer_pos() else {
                *pressed = None;
                return None;
            };
            let from = *pressed
                .get_or_insert_with(|| pixel_at(ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer)));
            let frame = layouts::frame_at(sprite, one(from).corner());
            let is_done = response.clicked() || response.drag_stopped();
            let block = one(from).union(one(pixel_at(pointer)));
            Some(SheetStroke {
                block,
                frame,
                pixel: from - sprite.source(frame)?.corner(),
                is_done,
                pointer,
                is_on_sheet: seen.expand(24.0).contains(pointer),
            })
        });
        let lit = stroke
            .filter(|stroke| stroke.is_on_sheet)
            .map(|stroke| stroke.block)
            .or(response.hover_pos().map(|pos| one(pixel_at(pos))));
        if let Some(block) = lit {
            let area = area_of(sprite, block, &view);
            sketch.outline(area, 1.0, palette::TEXT);
            if block.area() > 1 {
                sketch.label(Label::new(
                    area.centre(),
                    Side::Top,
                    format!("{} × {}", block.w, block.h),
                    palette::ACCENT,
                ));
            }
        }
        cx.textures.paint(&ui.painter_at(seen), &sketch.finish());
        stroke
    });
    scrolled.inner
}

/// Shows that a frame is chosen.
pub fn light(sketch: &mut Sketch, sprite: &Sprite, corner: Point) {
    let area = sketch.view.area_of(sprite.frame() + corner);
    sketch.fill(area, palette::ACCENT.faded(0.2));
    sketch.outline(area, 1.0, palette::ACCENT);
}
