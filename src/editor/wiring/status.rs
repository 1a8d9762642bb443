//! What can be done now, and what is switched on.

use super::parts::Editor;
use crate::editor::actions::{Action, Switch};
use crate::editor::input::{Cursor, Pane};
use crate::editor::project;
use crate::editor::tools::Tool;
use crate::editor::tools::tiles::Material;
use crate::model::{DocumentKind, Layer, ThingId};

impl Editor {
    pub fn is_enabled(&self, action: Action) -> bool {
        use Action::*;
        use project::Pick::{Export, Render, SaveLevelAs};
        let history = &self.documents().history;
        let selected = self.selection.things.len();
        let on_sprite = self.selection.focus == Pane::Sprite;
        let has_cells = !on_sprite && self.selection.cells.is_some();
        let has_things =
            has_cells || (!on_sprite && selected > usize::from(self.selection.things.contains(ThingId::START)));
        let selects = |layer| self.selection.of(self.level()).take(1000).any(|(_, thing)| thing.layer() == layer);
        let has_box = on_sprite && self.workbench.selected.is_some();
        match action {
            Undo => history.done() > 0 || history.step_under_way().is_some(),
            Redo => history.done() < history.len(),
            Cut | Copy => has_things,
            Duplicate | Delete => has_things || has_box,
            Nudge(_) | NudgeCell(_) => has_box || has_cells || (!on_sprite && selected > 0),
            Flip(_) => selected > 0 || self.tools.tool.stamped_layer().is_some(),
            Patrol => selects(Layer::Virus),
            BringToFront | SendToBack => selects(Layer::Scenery),
            TurnStamp(_) => {
                self.tools.is_painting() && matches!(self.tools.templates.tiles.material, Material::Stamp(_))
            }
            Align(_) => selected >= 2,
            Distribute(_) => selected >= 3,
            Play(transport) => self.session.allows(transport),
            SaveReplay | Pick(Render(DocumentKind::Replay)) => self.session.run().ticks() > 0,
            WatchSolution => self.answers.solver.fresh().is_some(),
            Pick(Export(DocumentKind::Sprite) | Render(DocumentKind::Sprite)) => self.workbench.sprite.is_some(),
            FitBoxes => self.workbench.portrait().is_some_and(|portrait| portrait.sprite.grid().is_some()),
            Pick(SaveLevelAs | Export(_) | Render(_)) | Paste | SelectAll => self.documents().level_file().is_some(),
            _ => true,
        }
    }

    /// For a command that switches something, whether that is on.
    pub fn is_on(&self, action: Action) -> Option<bool> {
        Some(match action {
            Action::Overlay(overlay) => self.preferences.overlays.shows(overlay),
            Action::Hide(layer) => self.preferences.hidden.has(layer),
            Action::Lock(layer) => self.preferences.locked.has(layer),
            Action::Tool(tool) => self.tools.tool == tool,
            Action::TileMode(mode) => self.tools.tool == Tool::Tile && self.tools.templates.tiles.mode == mode,
            Action::Switch(switch) => self.switch(switch),
            _ => return None,
        })
    }

    pub fn cursor(&self, pane: Pane) -> Cursor {
        match pane {
            Pane::Level => self.tools.cursor(&self.level_view(), &self.selection),
            Pane::Sprite => self.workbench.cursor(),
            Pane::Lab => Cursor::Move,
            Pane::World => self.world.cursor(),
        }
    }

    /// What can be done now, in a line.
    pub fn hint(&self) -> String {
        if self.tools.is_dragging() {
            self.tools.hint().into()
        } else if self.session.is_playing() {
            format!(
                "{}. The mouse still edits. Esc pauses.",
                self.preferences.bindings.legend().controls(&self.session.stage().player)
            )
        } else if self.world.is_open {
            "Drag a level against another to join their edges, or a door to where it leads. Double-click opens a level."
                .into()
        } else if self.workbench.is_expanded && self.workbench.is_on_tileset() {
            self.workbench.brush.hint().into()
        } else if self.selection.focus == Pane::Sprite {
            "Drag a box or its handles. Arrows nudge it, and with Shift resize it. Ctrl+wheel zooms.".into()
        } else {
            self.tools.hint().into()
        }
    }
}

/// Says where each switch is kept, once for reading and for setting.
macro_rules! switches {
    ($($switch:ident => $($field:ident).+,)+) => {
        impl Editor {
            fn switch(&self, switch: Switch) -> bool {
                match switch { $(Switch::$switch => self.$($field).+),+ }
            }

            pub(super) fn flip_switch(&mut self, switch: Switch) {
                match switch { $(Switch::$switch => self.$($field).+ ^= true),+ }
            }
        }
    };
}

switches! {
    Boxes => preferences.overlays.boxes,
    Labels => preferences.overlays.labels,
    Grid => preferences.grid,
    SnapToGrid => preferences.snap_to_grid,
    SnapToNeighbours => preferences.snap_to_neighbours,
    Inset => preferences.inset,
    Minimap => preferences.minimap,
    Trail => preferences.trail,
    NearMisses => preferences.near_misses,
    TightJumps => preferences.tight_jumps,
    Difficulty => preferences.difficulty,
    JumpArcs => preferences.jump_arcs,
    BigBox => preferences.big_box,
    Deaths => preferences.deaths,
    Reach => preferences.reach,
    KeepGoing => preferences.keep_going,
    Loop => session.looping,
    Workbench => workbench.is_expanded,
    Phantoms => preferences.phantoms,
    OnionSkin => preferences.onion_skin,
    Mirrored => workbench.is_mirrored,
    SymmetricSides => preferences.symmetric_sides,
    InCells => preferences.in_cells,
    RandomTiles => tools.templates.tiles.is_random,
    DimLayers => tools.templates.tiles.dims_others,
    World => world.is_open,
}
