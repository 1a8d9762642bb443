//! Hands each command to the part that it is for.

use std::path::Path;

use super::parts::Editor;
use crate::analysis::explain::{self, Remedy};
use crate::analysis::problems::{Problem, Spot, Witness};
use crate::analysis::solver::Change;
use crate::editor::command::Command;
use crate::editor::input::{Modifiers, Pane, Pointer};
use crate::editor::notices::{Notice, Result};
use crate::editor::preferences::Tab;
use crate::editor::things::clipboard::Pasted;
use crate::editor::things::{self, ThingEdit, clipboard};
use crate::editor::tools::tiles::{KitChange, TileMode};
use crate::editor::tools::{Aftermath, LevelView, Tool, stood_at};
use crate::editor::workbench::SpriteEdit;
use crate::geometry::{Point, Rect, Size};
use crate::model::{Layer, Named, Thing, ThingId, capitalised};
use crate::picture::View;

impl Editor {
    pub fn apply(&mut self, command: Command) {
        let result = self.dispatch(command);
        self.report(result);
        self.sync();
    }

    fn dispatch(&mut self, command: Command) -> Result {
        let documents = &mut self.project.documents;
        match command {
            Command::Act(action) => self.perform(action)?,
            Command::Settle => documents.commit(),
            Command::Reply(reply) => self.project.reply(reply, &mut self.preferences.exports)?,
            Command::Dismiss(text) => self.notices.dismiss(&text),

            Command::Place(Pane::Level, area, density) => {
                let scene = self.session.scene(self.preferences.overlays);
                self.canvas.place(area, density, self.workbench.is_expanded, &scene);
            }
            Command::Place(Pane::Sprite, area, density) => {
                self.workbench.view = View { area, density, ..self.workbench.view }
            }
            Command::Place(Pane::Lab, area, density) => self.lab.place(area, density),
            Command::Place(Pane::World, area, density) => self.world.view = View { area, density, ..self.world.view },
            Command::Pointer(pane, pointer) => self.point(pane, pointer)?,
            Command::Pan(pane, by) => self.change_view(pane, |view| view.pan(by))?,
            Command::Zoom(pane, at, times) => self.change_view(pane, |view| view.zoom_at(at, view.zoom * times))?,
            Command::Jump(area, spot) => {
                self.canvas.aim().centre = self.canvas.minimap_view(area, documents.level().bounds()).place(spot);
            }
            Command::Layout(layout) => self.preferences.layout = layout,
            Command::GridSize(size) => self.preferences.set_grid_size(size),

            Command::Open(path) => self.project.open(&path)?,
            Command::AskName(naming) => self.project.ask_name(naming),
            Command::AskToDelete(file) => self.project.ask_to_delete(file)?,
            Command::GoToStep(count) => self.go_to_step(count),
            Command::ShowProblem(file, problem) => self.show_problem(&file, *problem)?,
            Command::MakeBeatable(remedy) => {
                documents.step(&capitalised(&remedy.label), |edit| match remedy.change {
                    Change::Level(changed) => edit.change_level(|level| *level = changed),
                    Change::Player(changed) => {
                        edit.change_sprite(&edit.documents().level().player().clone(), |sprite| {
                            *sprite = *changed;
                            Ok(())
                        })
                    }
                })?
            }
            Command::Link(edit) => self.project.edit_link(edit)?,
            Command::ConfirmMadeUp => documents.step("Confirm what was made up", |edit| {
                edit.change_level(|level| level.settings_mut().set_made_up(|_| false))
            })?,
            Command::CancelJob => self.project.job = Default::default(),

            Command::Select(id) => self.select_and_show([id]),
            Command::ToggleSelected(id) => {
                self.take_tool(Tool::Select);
                self.selection.things.toggle(id);
            }
            Command::Things(edit) => self.edit_things(edit)?,
            Command::Settings(edit) => {
                documents.extend(&edit.describe()).change_level(|level| edit.apply(level.settings_mut()))?
            }
            Command::Paste(text) => {
                let pasted =
                    clipboard::paste(&text, self.canvas.aimed_pixel(), self.preferences.snap_step(), documents)?;
                self.select_pasted(pasted);
            }
            Command::Template(edit) => self.tools.change_template(|template| edit.apply(template)),
            Command::Kit(change) => self.tools.templates.tiles.change(change, documents),
            Command::Layers(edit) => edit.apply(&mut self.tools.templates.tiles, documents)?,
            Command::PlaceProp(sprite, frame, pos) => {
                let prop = Thing::placed(Layer::Scenery, sprite.clone(), Point::ZERO);
                let at = stood_at(&self.level_view(), &prop, self.canvas.view.place(pos)).at;
                self.selection.pick(things::place_prop(sprite, frame, at, &mut self.project.documents)?);
            }
            Command::Tileset(edit) => self.workbench.edit_tileset(edit, documents)?,
            Command::SheetBrush(brush) => self.workbench.brush = brush,
            Command::ChooseTerrain(name) => self.workbench.terrain = name,
            Command::PickSprite(name) => self.pick_sprite(name),
            Command::PlayAs(name) => {
                things::play_as(&name, documents)?;
                self.workbench.show(name);
            }

            Command::Sprite(edit) => self.edit_sprite(edit)?,
            Command::SelectBox(at) => self.select_box(at),
            Command::ShowFrame(frame) => {
                self.workbench.frame = frame;
                self.workbench.animation = None;
            }
            Command::PlayAnimation(name) => self.workbench.animation = name,
            Command::ProposeBoxes(options) => self.workbench.propose(options)?,
            Command::ShowAnimation(name) => self.workbench.show_animation(name),
            Command::DuelChoices(choices) => self.duel.choices = choices,
            Command::PlayDuel(spot) => self.duel.play(spot),
            Command::Bind(key, button) => self.preferences.bindings.bind(key, button),
            Command::ResetBindings => self.preferences.bindings = Default::default(),
            Command::DropProposal => self.workbench.drop_proposal(),
            Command::LabSprite(which, name) => self.lab.use_sprite(which, name, documents.sprites()),

            Command::GameKey(key, is_down) => self.session.controls.set(key, is_down),
            Command::GamePad(buttons) => self.session.controls.set_pad(buttons),
            Command::Seek(tick) => self.seek(tick),
            Command::Speed(speed) => self.session.speed = speed,
            Command::LoopRange(range) => self.session.range = range.filter(|range| !range.is_empty()),
            Command::Breakpoints(breakpoints) => self.session.breakpoints = breakpoints,
            Command::Explain(focus) => {
                self.seek(focus.tick);
                self.insight.focus = Some(focus);
            }
            Command::Remedy(remedy) => self.apply_remedy(remedy)?,
            Command::Revisit(earlier) => {
                self.session.watch(earlier.attempt, format!("Attempt {}", earlier.number), Some(earlier.fate));
            }
            Command::SaveEarlier(earlier) => self.replays().save(&earlier.attempt)?,
            Command::ShowDifference(file) => self.show_difference(&file)?,
            Command::Repair(file, repair) => self.replays().repair(file, repair)?,
            Command::AddAttempts(paths) => self.answers.playtests.add(paths),
            Command::WatchAttempt(tried, tick) => {
                self.take_tool(Tool::Select);
                self.replays().watch_attempt(&tried, tick);
                self.bring_player_into_view();
            }
            Command::ForgetAttempts => self.answers.playtests = Default::default(),
            Command::ShowTrace(tick) => {
                if let Some(trace) = &mut self.trace {
                    trace.show(&mut self.session);
                    self.seek(tick);
                }
            }
            Command::TraceAxes(axes) => self.preferences.trace_axes = axes,
            Command::CloseTrace => {
                self.trace = None;
                self.preferences.layout.tab = Tab::Timeline;
            }
            Command::Sweep(variation) => self.answers.start_sweep(variation, documents, &self.project.clock),
        }
        Ok(())
    }

    fn point(&mut self, pane: Pane, pointer: Pointer) -> Result {
        if matches!(pane, Pane::Level | Pane::Sprite) && matches!(pointer, Pointer::Press(..) | Pointer::Context(_)) {
            self.selection.focus = pane;
        }
        match pane {
            Pane::Level => self.point_at_level(pointer)?,
            Pane::Sprite => self.workbench.point(pointer, &self.preferences, &mut self.project.documents)?,
            Pane::Lab => self.lab.point(pointer),
            Pane::World => {
                if let Some(news) = self.world.point(pointer, &mut self.project.documents)? {
                    self.notices.add(Notice::info(news));
                }
            }
        }
        Ok(())
    }

    fn point_at_level(&mut self, pointer: Pointer) -> Result {
        match pointer {
            Pointer::Move(pos, modifiers) | Pointer::Press(pos, modifiers) => self.canvas.hover(pos, modifiers),
            Pointer::Context(pos) => self.canvas.hover(pos, Modifiers::default()),
            Pointer::Leave if !self.tools.is_pressed() => self.canvas.pointer = None,
            Pointer::Leave | Pointer::Release => {}
        }
        // The plain keys of a game that has ended are wanted for editing now.
        if matches!(pointer, Pointer::Press(..)) && !self.session.is_moving() {
            self.session.pause();
        }
        let level = LevelView::new(&self.session, &self.canvas, &self.preferences);
        match self.tools.point(pointer, &level, &mut self.selection, &mut self.project.documents)? {
            Aftermath::Quiet => {}
            Aftermath::News(text) => self.notices.add(Notice::info(text)),
            Aftermath::Picked(material) => {
                self.tools.templates.tiles.change(KitChange::Take(material), &self.project.documents)
            }
            Aftermath::Shifted(by) => self.change_view(Pane::Level, |view| view.centre = view.centre + by.into())?,
        }
        Ok(())
    }

    pub(super) fn change_view(&mut self, pane: Pane, change: impl FnOnce(&mut View)) -> Result {
        match pane {
            Pane::Level => change(self.canvas.aim()),
            Pane::Sprite => change(self.workbench.aim()),
            Pane::World => change(self.world.aim()),
            Pane::Lab => {}
        }
        self.continue_drag()
    }

    pub(super) fn select_and_show(&mut self, ids: impl IntoIterator<Item = ThingId>) {
        self.take_tool(Tool::Select);
        self.selection.pick(ids);
        self.bring_selection_into_view();
    }

    /// Pasted cells stay selected in the tool that moves them.
    pub(super) fn select_pasted(&mut self, Pasted { things, cells }: Pasted) {
        self.select_and_show(things);
        if cells.is_some() {
            self.take_tool(Tool::Tile);
            self.tools.templates.tiles.mode = TileMode::Select;
            self.selection.cells = cells;
        }
    }

    pub(super) fn bring_selection_into_view(&mut self) {
        let documents = &self.project.documents;
        let level = documents.level();
        let is_placed = self.selection.of(level).any(|(_, thing)| !thing.is_backdrop());
        if let Some(bounds) = self.selection.bounds(level, documents.sprites()).filter(|_| is_placed) {
            self.canvas.bring_into_view(bounds, level.bounds());
        }
    }

    pub(super) fn bring_player_into_view(&mut self) {
        self.canvas.bring_player_into_view(&self.session.scene(self.preferences.overlays));
    }

    pub(super) fn edit_things(&mut self, edit: ThingEdit) -> Result {
        edit.apply(&self.selection, &mut self.project.documents)
    }

    pub(super) fn edit_sprite(&mut self, edit: SpriteEdit) -> Result {
        if matches!(edit, SpriteEdit::AddBox(_)) {
            self.selection.focus = Pane::Sprite;
        }
        self.workbench.edit(edit, &self.preferences, &mut self.project.documents)
    }

    fn select_box(&mut self, at: Option<usize>) {
        self.workbench.select(at);
        self.selection.focus = Pane::Sprite;
    }

    fn seek(&mut self, tick: u32) {
        self.session.seek(tick);
        self.bring_player_into_view();
    }

    fn show_difference(&mut self, file: &Path) -> Result {
        self.take_tool(Tool::Select);
        self.replays().show_difference(file)?;
        self.sync();
        self.bring_player_into_view();
        Ok(())
    }

    fn show_problem(&mut self, file: &Path, problem: Problem) -> Result {
        if self.documents().loader().replay(file).is_ok() {
            return self.show_difference(file);
        }
        self.project.show_document(file)?;
        self.world.is_open = false;
        self.sync();
        if let Some(Witness { place, run }) = problem.witness {
            self.canvas.bring_into_view(place.grown(96), self.project.documents.level().bounds());
            if let Some(run) = run {
                self.session.watch(run, "The way there".into(), None);
            }
            return Ok(());
        }
        match problem.spot {
            Spot::Thing(id) if self.level().thing(id).is_some() => self.select_and_show([id]),
            Spot::Thing(id)
                if let Some(cell) = id.cell()
                    && let Some(layer) = self.level().tiles().get(cell.layer) =>
            {
                let pixels =
                    layer.pixels_of(Rect::at(cell.at, Size::UNIT), self.documents().sprites().cell_size(layer));
                let bounds = self.level().bounds();
                self.take_tool(Tool::Tile);
                self.tools.templates.tiles.change(KitChange::Layer(cell.layer), &self.project.documents);
                self.canvas.bring_into_view(pixels.intersection(bounds).unwrap_or(bounds), bounds);
            }
            Spot::Box(at) => self.select_box(Some(at)),
            _ => {}
        }
        Ok(())
    }

    fn apply_remedy(&mut self, remedy: Remedy) -> Result {
        let documents = &mut self.project.documents;
        match remedy {
            Remedy::Shrink { sprite: name, kind, boxes, side, pixels } => {
                self.workbench.show(name.clone());
                documents.step(&format!("Shrink the {kind} box"), |edit| {
                    edit.change_sprite(&name, |sprite| {
                        *sprite =
                            explain::shrunk(sprite, &boxes, side, pixels).ok_or(Notice::info("It is too small."))?;
                        Ok(())
                    })
                })
            }
            Remedy::Move { virus, layer, way, pixels } => documents.step(&format!("Move a {}", layer.name()), |edit| {
                edit.change_level(|level| level.change([virus], |thing| thing.at += way.step() * pixels))
            }),
        }
    }
}
