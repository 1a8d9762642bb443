//! Does for the project what it cannot do by itself.

use std::path::PathBuf;

use super::parts::Editor;
use crate::editor::command::Effect;
use crate::editor::notices::Result;
use crate::editor::preferences::Tab;
use crate::editor::project::{Pick, Request};
use crate::editor::tools::Tool;
use crate::editor::traces::OpenTrace;
use crate::editor::workbench::SpriteEdit;
use crate::model::DocumentKind;
use crate::tasks::render::Subject;

impl Editor {
    pub(super) fn serve(&mut self, request: Request) -> Result {
        match request {
            Request::Tell(notice) => self.notices.add(notice),
            Request::Dismiss(text) => self.notices.dismiss(&text),
            Request::ShowLinks => self.preferences.layout.tab = Tab::Links,
            Request::StartOver => {}
            Request::Remember(root) => self.preferences.remember_project(&root),
            Request::OpenTrace(file) => {
                self.trace = Some(OpenTrace::new(file, &self.project.clock));
                self.preferences.layout.tab = Tab::Trace;
            }
            Request::UseMatch => {
                if let Some(Ok(found)) = self.trace.as_ref().and_then(|trace| trace.matched.value()) {
                    self.edit_sprite(SpriteEdit::Matched(found.movement.into(), found.worst))?;
                    self.project.documents.commit();
                }
            }
            Request::ShowSprite(name) => {
                if self.tools.sheet().is_some() {
                    self.take_tool(Tool::Select);
                }
                self.workbench.show(name);
            }
            Request::MarkTileset => self.expand_workbench(true),
            Request::AskAboutSprite(draft) => self.project.ask_about_sprite(draft, self.tools.lacking_role()),
            Request::PickSprite(name) => self.pick_sprite(name),
            Request::WatchReplay(file) => {
                self.take_tool(Tool::Select);
                self.replays().watch(&file)?;
            }
            Request::AddAttempts(path) => self.answers.playtests.add(vec![path]),
            Request::Picked(purpose, path) => self.use_path(purpose, path),
            Request::Quit => {
                self.effects.push(Effect::Quit);
                self.preference_file.save(&self.preferences)?;
            }
        }
        Ok(())
    }

    fn use_path(&mut self, purpose: Pick, path: PathBuf) {
        let documents = &self.project.documents;
        let stage = self.session.stage().clone();
        let overlays = self.preferences.overlays;
        match (purpose, &self.workbench.sprite) {
            (Pick::Export(DocumentKind::Sprite), Some(name)) => {
                self.project.start_export(documents.sprite_file(name), path)
            }
            (Pick::Export(_), _) => {
                self.project.start_export(documents.level_file().map(PathBuf::from).unwrap_or_default(), path)
            }
            (Pick::Render(DocumentKind::Sprite), Some(name)) => {
                let role = documents.role(name);
                self.project.start_render(
                    Subject::Sprite(stage.sprites.or_placeholder(name).clone(), role),
                    overlays,
                    path,
                );
            }
            (Pick::Render(DocumentKind::Replay), _) => {
                self.project.start_render(Subject::Run(stage, self.session.attempt_shown()), overlays, path);
            }
            (Pick::Render(_), _) => self.project.start_render(Subject::Level(stage), overlays, path),
            _ => self.answers.playtests.add(vec![path]),
        }
    }
}
