//! The window. Panels read the editor and return commands; none of them changes a document.

mod app;
mod badge;
mod bars;
mod browser;
mod canvas;
mod context;
mod debugger;
mod dialogs;
mod evidence;
mod fonts;
mod form;
mod gamepad;
mod inspector;
mod keyboard;
mod lists;
mod paint;
mod pane;
mod sprite;
mod tester;
#[cfg(test)]
mod tests;
mod theme;
mod tiles;
mod widgets;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use eframe::egui::{self, ViewportBuilder};

pub use self::app::App;
use self::context::PanelContext;
pub use self::tester::TesterApp;
use crate::editor::{Editor, PreferenceFile, Tester};
use crate::files::preferences::Home;

pub fn edit(path: Option<&Path>) -> Result<(), String> {
    require_display()?;
    // The editor is opened first, so that a path which is not there is reported with no window flashing up.
    let context = Arc::<OnceLock<egui::Context>>::default();
    let shared = context.clone();
    let waker = Arc::new(move || {
        if let Some(context) = shared.get() {
            context.request_repaint();
        }
    });
    let editor = Editor::new(path, Home::of_user(), waker).map_err(|error| error.to_string())?;
    let layout = editor.preferences.layout;
    let size = [layout.width, layout.height].map(|side| f32::from(side.clamp(480, 8000)));
    let viewport = ViewportBuilder::default()
        .with_inner_size(size)
        .with_min_inner_size([900.0, 560.0])
        .with_maximized(layout.maximized);
    open_window(viewport, move |window| {
        context.get_or_init(|| window.egui_ctx.clone());
        App::on_desktop(window, editor)
    })
}

pub fn play(level: &Path, record: Option<PathBuf>) -> Result<(), String> {
    let bindings = PreferenceFile::new(Home::of_user()).load().unwrap_or_default().bindings;
    let tester = Tester::new(level, record, bindings).map_err(|error| error.to_string())?;
    require_display()?;
    let view = tester.view_size();
    let scale = (1280.0 / view.w as f32).min(720.0 / view.h as f32);
    let scale = if scale >= 1.0 { scale.floor() } else { scale };
    let size = [view.w, view.h].map(|side| (side as f32 * scale).max(240.0));
    open_window(ViewportBuilder::default().with_inner_size(size), |window| {
        TesterApp::new(&window.egui_ctx, tester, gamepad::connect(&window.egui_ctx))
    })
}

const NO_DISPLAY: &str =
    "there is no display to open a window on. Every command but the editor and `play` works without one";

fn require_display() -> Result<(), String> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let names_its_display = cfg!(all(unix, not(target_os = "macos")));
    if names_its_display && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
        Err(NO_DISPLAY.into())
    } else {
        Ok(())
    }
}

fn open_window<A: eframe::App + 'static>(
    viewport: ViewportBuilder,
    make: impl FnOnce(&eframe::CreationContext) -> A,
) -> Result<(), String> {
    let viewport = viewport.with_title("Boxwright").with_app_id("boxwright").with_icon(theme::icon());
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let has_console = close_own_console();
    let trouble = match eframe::run_native("Boxwright", options, Box::new(|window| Ok(Box::new(make(window))))) {
        Ok(()) => return Ok(()),
        Err(eframe::Error::WinitEventLoop(_)) => NO_DISPLAY.into(),
        Err(other) => format!("could not open a window: {other}"),
    };
    if !has_console {
        let message = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Boxwright");
        message.set_description(&trouble).show();
    }
    Err(trouble)
}

/// Closes a console that Windows opened just for this program, and says whether there is still one to print to.
///
/// This is a console program so that shells wait for its commands. One that a shell started goes straight back to the
/// shell's console, and one that was started by a double click has none to go back to.
#[cfg(windows)]
fn close_own_console() -> bool {
    winsafe::FreeConsole().is_err() || winsafe::AttachConsole(winsafe::PidParent::Parent).is_ok()
}

#[cfg(not(windows))]
fn close_own_console() -> bool {
    true
}
