//! Which tool is in hand, as the designer turns to a sprite, a level or an attempt.

use super::parts::Editor;
use crate::editor::input::Pane;
use crate::editor::tools::tiles::KitChange;
use crate::editor::tools::{Fixture, Tool};
use crate::model::{Layer, Name, Role};

impl Editor {
    pub(super) fn take_tool(&mut self, tool: Tool) {
        self.project.documents.commit();
        // The sprite's panel comes back in place of the sheet, and it is the player's that is wanted.
        if self.tools.sheet().is_some() && !self.workbench.is_expanded {
            self.workbench.show(self.level().player().clone());
        }
        self.tools.tool = tool;
        self.selection.focus = Pane::Level;
        self.selection.cells = None;
        self.world.is_open = false;
    }

    /// A tool that is asked for by name is for the level, so that is shown.
    pub(super) fn choose_tool(&mut self, tool: Tool) {
        self.expand_workbench(false);
        self.take_tool(tool);
    }

    /// Shows a sprite, and takes the tool that places it, if one does.
    pub(super) fn pick_sprite(&mut self, name: Name) {
        let role = self.documents().role(&name);
        let is_tileset = self.documents().sprites().or_placeholder(&name).is_tileset();
        if self.tools.tool == Tool::Scenery && is_tileset {
            self.tools.change_template(|prop| {
                prop.set_sprite(Some(name.clone()));
                prop.fix_frame(Some(0));
            });
        } else if is_tileset || (role == Role::Tile && self.tools.tool == Tool::Tile) {
            self.take_tool(Tool::Tile);
            self.tools.templates.tiles.change(KitChange::Tileset(name.clone()), &self.project.documents);
        } else if let Some(tool) = Tool::for_sprites(role).filter(|_| !self.workbench.is_expanded) {
            self.take_tool(tool);
            if self.tools.templates.fixture(Layer::Platform).is_some_and(|fixture| !fixture.is_ground()) {
                self.tools.templates.choose(Fixture::Platform);
            }
            self.tools.change_template(|template| {
                template.set_sprite(Some(name.clone()));
                template.fix_frame(None);
            });
        } else {
            // It was picked to be tuned, and a drag on the level must not place anything.
            self.take_tool(Tool::Select);
        }
        self.workbench.show(name);
    }
}
