//! What each command of the table does.

use super::project::Leaving;
use super::{Action, Dialog, Editor, Effect, Mode, Naming, Pick, SPEEDS, SpriteEdit, Surface, Switch, ThingEdit, Tool};
use crate::game::Origin;
use crate::model::{DocumentKind, Layer};

impl Editor {
    pub(super) fn perform(&mut self, action: Action) {
        use Action::*;
        if !self.is_enabled(action) {
            return;
        }
        let on_sprite = self.focus == Surface::Sprite;
        let mut pick = |purpose| self.dialog = Some(Dialog::Pick(purpose));
        match action {
            SpriteFromPicture => pick(Pick::Picture),
            NewProject => pick(Pick::NewProject),
            Open => pick(Pick::Open),
            OpenProject => pick(Pick::OpenProject),
            SaveLevelAs => pick(Pick::SaveLevelAs),
            SaveProjectAs => pick(Pick::SaveProjectAs),
            Import => pick(Pick::Import),
            ExportLevel => pick(Pick::Export(DocumentKind::Level)),
            ExportSprite => pick(Pick::Export(DocumentKind::Sprite)),
            RenderLevel => pick(Pick::Render(DocumentKind::Level)),
            RenderSprite => pick(Pick::Render(DocumentKind::Sprite)),
            RenderRun => pick(Pick::Render(DocumentKind::Replay)),
            TesterReplays => pick(Pick::TesterReplays),
            NewLevel => self.ask_name(Naming::NewLevel),
            NewSprite => self.ask_name(Naming::NewSprite),
            GenerateLevel => self.dialog = Some(Dialog::Generate),
            Save => drop(self.save()),
            Quit => self.leave(Leaving::Quit),

            Undo => self.travel_history(-1),
            Redo => self.travel_history(1),
            Copy => self.copy(),
            Cut => {
                self.copy();
                self.delete_selection("Cut");
            }
            Paste => self.effects.push(Effect::AskForClipboard),
            Duplicate if on_sprite => self.edit_shown_sprite(SpriteEdit::DuplicateBox),
            Duplicate => self.duplicate(),
            Delete if on_sprite => self.edit_shown_sprite(SpriteEdit::RemoveBox),
            Delete => self.delete_selection("Delete"),
            SelectAll => self.select_all(),
            Cancel => self.cancel(),
            Flip(axis) if self.hand.tool.layer().is_some() => self.hand.flip = self.hand.flip.toggled(axis),
            Flip(axis) => self.edit_selection(ThingEdit::Flip(axis)),
            Align(how) => self.align(how),
            Distribute(axis) => self.distribute(axis),
            Nudge(way) if on_sprite => self.edit_shown_sprite(SpriteEdit::Nudge(way.step())),
            NudgeCell(way) if on_sprite => self.edit_shown_sprite(SpriteEdit::Stretch(way.step())),
            Nudge(way) => self.edit_selection(ThingEdit::Nudge(way.step())),
            NudgeCell(way) => self.edit_selection(ThingEdit::Nudge(way.step() * self.preferences.grid_size)),

            ZoomIn => self.zoom_by_steps(1),
            ZoomOut => self.zoom_by_steps(-1),
            ActualSize => self.zoom_to(1.0),
            Fit if on_sprite => self.workbench.fit_view(),
            Fit => self.fit_level(),
            Switch(switch) => self.toggle(switch),
            Overlay(overlay) => self.preferences.overlays.toggle(overlay),
            Hide(layer) => self.set_out_of_reach(layer, |preferences| &mut preferences.hidden),
            Lock(layer) => self.set_out_of_reach(layer, |preferences| &mut preferences.locked),

            PlayPause | Restart | PlayFromPointer | Watch | Stop | StepForward | StepBack | ToStart | ToEnd
            | Slower | Faster => self.transport(action),
            SaveRun => self.save_attempt(&self.attempt_shown()),
            WatchSolution => self.watch_solution(),

            Tool(tool) => self.take_tool(tool),
            FitBoxes => self.propose_boxes(),
            Lab => self.dialog = Some(Dialog::Lab),
            Sweep => self.dialog = Some(Dialog::Sweep),
            Palette => self.dialog = Some(Dialog::Palette),
            Keys => self.dialog = Some(Dialog::Keys),
        }
    }

    fn transport(&mut self, action: Action) {
        let (session, origin) = (&mut self.session, self.canvas.pointer_place());
        let speed = SPEEDS.iter().position(|&speed| speed >= session.speed).unwrap_or(0);
        match action {
            Action::PlayPause if session.mode() == Mode::Live && session.is_moving() => session.pause(),
            Action::PlayPause => session.take_over(),
            Action::Restart => session.restart(),
            Action::PlayFromPointer => {
                let size = session.stage().player.size;
                let limit = crate::model::limits::PIXELS;
                let at = origin.round() - crate::geometry::Point::new(size.w / 2, size.h / 2);
                session.play_from(Origin::At(crate::geometry::Point::new(
                    at.x.clamp(-limit, limit),
                    at.y.clamp(-limit, limit),
                )));
            }
            Action::Watch if session.mode() == Mode::Watching => session.pause(),
            Action::Watch => session.watch_on(),
            Action::Stop => {
                session.stop();
                self.recording_again = None;
            }
            Action::StepForward => session.step_forward(),
            Action::StepBack => session.seek(session.playhead().saturating_sub(1)),
            Action::ToStart => session.seek(0),
            Action::ToEnd => session.seek(session.run().ticks()),
            Action::Slower => session.speed = SPEEDS[speed.saturating_sub(1)],
            _ => session.speed = SPEEDS[(speed + 1).min(SPEEDS.len() - 1)],
        }
        if matches!(action, Action::Stop | Action::StepForward | Action::StepBack | Action::ToStart | Action::ToEnd) {
            self.bring_player_into_view();
        }
    }

    fn toggle(&mut self, switch: Switch) {
        self.flip_switch(switch);
        match switch {
            Switch::KeepGoing => self.session.set_keeps_going(self.preferences.keep_going),
            Switch::Loop if self.session.looping && self.session.run().ticks() > 0 => self.session.watch_on(),
            Switch::Workbench => {
                self.focus = if self.workbench.is_expanded { Surface::Sprite } else { Surface::Level };
                self.workbench.fit_view();
            }
            Switch::Reach | Switch::Deaths | Switch::TightJumps => self.background.overlays_changed(self.now),
            _ => {}
        }
    }

    /// What is hidden or locked cannot stay selected.
    fn set_out_of_reach(&mut self, layer: Layer, set: fn(&mut super::Preferences) -> &mut crate::picture::Layers) {
        let layers = set(&mut self.preferences);
        layers.set(layer, !layers.has(layer));
        self.selection = self
            .selection
            .iter()
            .filter(|&id| self.level().thing(id).is_some_and(|thing| self.can_touch(thing.layer())))
            .collect();
    }

    /// Esc undoes the smallest thing first.
    fn cancel(&mut self) {
        match () {
            () if self.is_dragging() || self.history.is_in_gesture() => self.abort_drag(),
            () if self.session.mode() != Mode::Paused => self.session.pause(),
            () if self.dialog.is_some() => self.dialog = None,
            () if self.workbench.proposal.is_some() => self.workbench.proposal = None,
            () if self.workbench.is_expanded => self.toggle(Switch::Workbench),
            () if self.hand.tool != Tool::Select => self.take_tool(Tool::Select),
            () => (self.selection, self.workbench.selected) = Default::default(),
        }
    }

    /// Undoes or redoes some steps, and shows what the last of them changed, wherever that is.
    pub(super) fn travel_history(&mut self, steps: isize) {
        if self.is_dragging() {
            return self.abort_drag();
        }
        let travel = if steps < 0 { super::History::undo } else { super::History::redo };
        let Some(shown) = (0..steps.abs()).map_while(|_| travel(&mut self.history, &mut self.workspace)).last() else {
            return;
        };
        self.notices.info(format!("{} {}", if steps < 0 { "Undid:" } else { "Redid:" }, shown.name));
        let present = shown.files.iter().rev().find_map(|file| Some((file, self.workspace.content(file)?.kind())));
        match present {
            Some((file, DocumentKind::Sprite)) => self.workbench.show(crate::files::stem(file)),
            Some((file, DocumentKind::Level)) => {
                self.show_level(file);
                self.sync();
                let changed = shown.things.iter().copied().filter(|&id| self.level().thing(id).is_some());
                let changed: crate::model::IdSet = changed.collect();
                if !changed.is_empty() && shown.files.len() == 1 && !self.session.is_moving() {
                    self.selection = changed;
                    self.bring_selection_into_view();
                }
            }
            _ => {}
        }
    }
}
