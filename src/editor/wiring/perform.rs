//! What each command of the table does.

use super::parts::Editor;
use crate::editor::actions::{Action, Switch};
use crate::editor::command::Effect;
use crate::editor::documents::Travelled;
use crate::editor::input::Pane;
use crate::editor::notices::{Notice, Result};
use crate::editor::play::{Mode, Transport};
use crate::editor::preferences::Tab;
use crate::editor::project::{Dialog, Leaving, Naming};
use crate::editor::things::{self, ThingEdit, clipboard};
use crate::editor::tools::Tool;
use crate::editor::tools::tiles::Material;
use crate::editor::workbench::SpriteEdit;
use crate::files;
use crate::game::{Attempt, Fate, Origin};
use crate::model::{DocumentKind, IdSet, Outcome, Role, capitalised};

impl Editor {
    pub(super) fn perform(&mut self, action: Action) -> Result {
        use Action::*;
        if !self.is_enabled(action) {
            return Ok(());
        }
        let on_sprite = self.selection.focus == Pane::Sprite;
        let grid = self.preferences.grid_size;
        let documents = &mut self.project.documents;
        match action {
            Pick(purpose) => self.project.dialog = Some(Dialog::Pick(purpose)),
            NewLevel => self.project.ask_name(Naming::NewLevel),
            NewSprite => self.project.ask_name(Naming::NewSprite(self.tools.lacking_role().unwrap_or(Role::Virus))),
            NewProject => self.project.dialog = Some(Dialog::NewProject),
            GenerateLevel => self.project.dialog = Some(Dialog::Generate),
            Save => self.project.save(&self.preferences.exports)?,
            ExportProject => self.project.ask_about_export(&self.preferences.exports),
            ExportAgain => self.project.export_again(&self.preferences.exports),
            Quit => self.project.leave(Leaving::Quit)?,

            Undo | Redo if self.tools.is_pressed() => documents.abort(),
            Undo => {
                documents.commit();
                self.go_to_step(self.documents().history.done().saturating_sub(1));
            }
            Redo => self.go_to_step(self.documents().history.done() + 1),
            Copy => self.effects.push(Effect::CopyText(clipboard::copy(&self.selection, documents))),
            Cut => {
                self.effects.push(Effect::CopyText(clipboard::copy(&self.selection, documents)));
                things::delete("Cut", &self.selection, documents)?;
            }
            Paste => self.effects.push(Effect::AskForClipboard),
            Duplicate if on_sprite => self.edit_sprite(SpriteEdit::DuplicateBox)?,
            Duplicate => {
                let copies = clipboard::duplicate(&self.selection, self.canvas.view.visible(), grid, documents)?;
                self.select_pasted(copies);
            }
            Delete if on_sprite => self.edit_sprite(SpriteEdit::RemoveBox)?,
            Delete => things::delete("Delete", &self.selection, documents)?,
            SelectAll => self.select_all(),
            Cancel => self.cancel(),
            Flip(axis) if self.tools.tool.stamped_layer().is_some() => {
                self.tools.change_template(|template| ThingEdit::Flip(axis).apply_to(template));
            }
            Flip(axis) => self.edit_things(ThingEdit::Flip(axis))?,
            Align(how) => things::align(how, &self.selection, documents)?,
            Distribute(axis) => things::distribute(axis, &self.selection, documents)?,
            Nudge(way) if on_sprite => self.edit_sprite(SpriteEdit::Nudge(way.step()))?,
            NudgeCell(way) if on_sprite => self.edit_sprite(SpriteEdit::Stretch(way.step()))?,
            Nudge(way) | NudgeCell(way) if self.selection.cells.is_some() => {
                things::nudge_cells(way.step(), &mut self.selection, documents)?
            }
            Nudge(way) => self.edit_things(ThingEdit::Nudge(way.step()))?,
            NudgeCell(way) => self.edit_things(ThingEdit::Nudge(way.step() * grid))?,

            Zoom(zoom) if self.world.is_open => zoom.apply(self.world.aim(), None),
            Zoom(zoom) => {
                let pointer = self.canvas.pointer.filter(|_| !on_sprite);
                self.change_view(self.selection.focus, |view| zoom.apply(view, pointer))?;
            }
            Fit if self.world.is_open => self.world.is_aimed = false,
            Fit if on_sprite => self.workbench.is_aimed = false,
            Fit => self.canvas.fit(documents.level().bounds()),
            Switch(switch) => self.toggle(switch),
            Overlay(overlay) => self.preferences.overlays.toggle(overlay),
            Hide(layer) | Lock(layer) => {
                let layers =
                    if action == Hide(layer) { &mut self.preferences.hidden } else { &mut self.preferences.locked };
                layers.toggle(layer);
                self.selection.retain(documents.level(), |thing| self.preferences.can_touch(thing.layer()));
            }

            Play(transport) => self.transport(transport),
            SaveReplay => {
                let attempt = self.session.attempt_shown();
                self.replays().save(&attempt)?;
            }
            WatchSolution => self.watch_solution(),

            Tool(tool) => self.choose_tool(tool),
            Fixture(fixture) => {
                self.choose_tool(self::Tool::placing(fixture.layer()));
                self.tools.templates.choose(fixture);
            }
            TileMode(mode) => {
                self.choose_tool(self::Tool::Tile);
                self.tools.templates.tiles.mode = mode;
            }
            TurnStamp(turn) => self.tools.templates.tiles.turn(turn),
            BringToFront | SendToBack => things::restack(action == BringToFront, &mut self.selection, documents)?,
            Patrol => things::patrol(&self.selection, self.session.stage(), documents)?,
            Duel => {
                self.duel.is_open = !(self.duel.is_open && self.workbench.is_expanded);
                self.expand_workbench(true);
            }
            Controls => self.project.dialog = Some(Dialog::Controls),
            FitBoxes => {
                self.workbench.propose(self.workbench.fit_options)?;
                if self.workbench.is_on_tileset() {
                    self.expand_workbench(true);
                }
            }
            Lab => self.project.dialog = Some(Dialog::Lab),
            Sweep => self.project.dialog = Some(Dialog::Sweep),
            MatchGame => {
                if self.workbench.portrait().is_none_or(|portrait| portrait.role != Role::Player) {
                    self.workbench.show(documents.level().player().clone());
                }
                self.project.dialog = Some(Dialog::Match);
            }
            Palette => self.project.dialog = Some(Dialog::Palette),
            Keys => self.project.dialog = Some(Dialog::Keys),
        }
        Ok(())
    }

    fn select_all(&mut self) {
        self.take_tool(Tool::Select);
        let things = self.project.documents.level().things();
        let touchable = things.filter(|(_, thing)| self.preferences.can_touch(thing.layer()) && !thing.is_backdrop());
        self.selection.pick(touchable.map(|(id, _)| id));
    }

    fn transport(&mut self, transport: Transport) {
        self.world.is_open = false;
        self.session.transport(transport, self.canvas.aimed_pixel());
        if transport.moves_the_playhead() {
            self.bring_player_into_view();
        }
    }

    pub(super) fn expand_workbench(&mut self, is_expanded: bool) {
        if self.workbench.is_expanded != is_expanded {
            self.toggle(Switch::Workbench);
        }
    }

    fn toggle(&mut self, switch: Switch) {
        self.flip_switch(switch);
        match switch {
            Switch::KeepGoing => self.session.set_keeps_going(self.preferences.keep_going),
            Switch::Loop if self.session.looping && self.session.run().ticks() > 0 => self.session.watch_on(),
            Switch::Workbench => {
                self.selection.focus = if self.workbench.is_expanded { Pane::Sprite } else { Pane::Level };
                self.workbench.is_aimed = false;
                self.world.is_open = false;
                let kit = &mut self.tools.templates.tiles;
                if let Some(marked) = self.workbench.terrain.take().filter(|_| self.workbench.sprite == kit.tileset) {
                    kit.material = Material::Terrain(marked);
                }
            }
            Switch::World => {
                self.workbench.is_expanded = false;
                self.session.pause();
                self.selection.pick([]);
            }
            Switch::Reach | Switch::Deaths => self.answers.overlays_changed(&self.project.clock),
            _ => {}
        }
    }

    /// Esc undoes the smallest thing first.
    fn cancel(&mut self) {
        if self.documents().history.open_step().is_some() {
            self.project.documents.abort();
            self.selection.cells = None;
        } else if self.world.is_open {
            self.world.is_open = self.world.cancel();
        } else if self.session.mode() != Mode::Paused {
            self.session.pause();
        } else if self.project.dialog.is_some() {
            self.project.dialog = None;
        } else if self.workbench.proposal.is_some() || self.workbench.fitted_shapes.is_some() {
            self.workbench.drop_proposal();
        } else if self.workbench.is_expanded {
            self.toggle(Switch::Workbench);
        } else if self.selection.cells.is_some() {
            self.selection.pick([]);
        } else if self.tools.tool != Tool::Select {
            self.take_tool(Tool::Select);
        } else {
            self.selection.things = Default::default();
            self.workbench.selected = None;
        }
    }

    /// Undoes or redoes some steps, and shows what the last of them changed, wherever that is.
    pub(super) fn go_to_step(&mut self, count: usize) {
        let documents = &mut self.project.documents;
        let verb = if count < documents.history.done() { "Undid" } else { "Redid" };
        let Some(Travelled { name, files, things }) = documents.go_to_step(count) else { return };
        self.notices.add(Notice::info(format!("{verb}: {name}")));
        self.selection.cells = None;
        let first_of =
            |kind| files.iter().find(|file| documents.content(file).is_some_and(|content| content.kind() == kind));
        let sprite = first_of(DocumentKind::Sprite).map(|file| files::stem(file));
        let is_shown = documents.level_file().is_some_and(|shown| files.iter().any(|file| file == shown));
        let level = first_of(DocumentKind::Level).filter(|_| !is_shown && (sprite.is_none() || files.len() == 1));
        if let Some(level) = level {
            documents.show_level(level);
        }
        self.sync();
        if let Some(name) = sprite {
            self.workbench.show(name);
        }
        let level = self.level();
        let changed: IdSet = things.iter().filter(|&id| level.thing(id).is_some()).collect();
        if !changed.is_empty() && !self.session.is_moving() {
            self.selection.things = changed;
            self.bring_selection_into_view();
        }
    }

    fn watch_solution(&mut self) {
        let Some(answer) = self.answers.solver.fresh() else { return };
        self.world.is_open = false;
        let level = self.project.documents.level();
        let kindest = self.answers.advice.route.fresh().map(|route| &route.inputs);
        if let Some(inputs) = kindest.or(answer.verdict.inputs()) {
            let recorded = Fate { outcome: Outcome::Won, tick: inputs.ticks(), at: level.start().at };
            let attempt = Attempt { origin: Origin::Start, inputs: inputs.clone() };
            self.session.watch(attempt, "The solver's attempt".into(), Some(recorded));
            self.preferences.layout.tab = Tab::Timeline;
            return;
        }
        if let Some(stuck) = &answer.stuck {
            self.canvas.bring_into_view(stuck.frame.grown(96), level.bounds());
        }
        self.notices.add(Notice::info(format!("{}: {}.", capitalised(answer.verdict.name()), answer.reason)));
    }
}
