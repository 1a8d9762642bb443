//! Choosing files and folders: in the system's dialog, or inside the window where the system has none.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use eframe::egui;
use egui_file_dialog::{DialogState, FileDialog, Filter};
use egui_phosphor::regular as icons;
use rfd::AsyncFileDialog;

use crate::editor::{Pick, Reply};
use crate::files::has_extension;
use crate::tasks::{Job, Waker};
use crate::ui::{PanelContext, theme};

const SUITING_FILES: &str = "Files that suit";

#[derive(Default)]
pub struct FilePicker(Option<(Pick, Chooser)>);

enum Chooser {
    System(Job<Answer>),
    Own(Box<FileDialog>),
}

enum Answer {
    Chosen(PathBuf),
    Cancelled,
    /// The system's dialog is not to be had.
    Unavailable,
}

impl FilePicker {
    pub fn show(&mut self, ctx: &egui::Context, cx: &mut PanelContext, purpose: Pick) {
        let editor = cx.editor;
        let suggestion = || editor.project.suggest_path(purpose, editor.workbench.sprite.as_deref());
        let own = || Chooser::Own(own_dialog(purpose, &suggestion()).into());
        self.0.take_if(|(old, _)| *old != purpose);
        let (_, chooser) = self.0.get_or_insert_with(|| match cx.system_dialog {
            Some(dialog) => (purpose, Chooser::System(start_system_dialog(ctx, dialog.clone(), purpose, suggestion()))),
            None => (purpose, own()),
        });
        let answer = match chooser {
            Chooser::System(job) => wait_for_system(ctx, job),
            Chooser::Own(dialog) => show_own(ctx, dialog),
        };
        let reply = match answer {
            None => return,
            Some(Answer::Chosen(path)) => Reply::Path(path),
            Some(Answer::Cancelled) => Reply::Cancel,
            Some(Answer::Unavailable) => {
                *chooser = own();
                return ctx.request_repaint();
            }
        };
        cx.reply(reply);
        self.0 = None;
    }
}

fn first_folder(suggestion: &Path) -> &Path {
    suggestion.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(Path::new("."))
}

fn start_system_dialog(
    ctx: &egui::Context,
    dialog: AsyncFileDialog,
    purpose: Pick,
    suggestion: PathBuf,
) -> Job<Answer> {
    let ctx = ctx.clone();
    let waker: Waker = Arc::new(move || ctx.request_repaint());
    Job::start(&waker, move |progress| {
        if !system_has_dialog() || progress.is_cancelled() {
            return Answer::Unavailable;
        }
        pollster::block_on(ask_system(dialog, purpose, &suggestion)).map_or(Answer::Cancelled, Answer::Chosen)
    })
}

/// Asks the desktop's portal. Without one, `rfd` would answer just as if the user had cancelled.
#[cfg(all(unix, not(target_os = "macos")))]
fn system_has_dialog() -> bool {
    const PATIENCE: Duration = Duration::from_secs(5);
    let version = async {
        let bus = zbus::connection::Builder::session()?.method_timeout(PATIENCE).build().await?;
        let (portal, path) = (Some("org.freedesktop.portal.Desktop"), "/org/freedesktop/portal/desktop");
        let property = ("org.freedesktop.portal.FileChooser", "version");
        bus.call_method(portal, path, Some("org.freedesktop.DBus.Properties"), "Get", &property).await
    };
    pollster::block_on(version).is_ok()
}

#[cfg(any(windows, target_os = "macos"))]
fn system_has_dialog() -> bool {
    true
}

async fn ask_system(dialog: AsyncFileDialog, purpose: Pick, suggestion: &Path) -> Option<PathBuf> {
    let dialog = dialog.set_title(purpose.title()).set_directory(first_folder(suggestion));
    let name = suggestion.file_name().unwrap_or_default().to_string_lossy();
    let extensions = purpose.extensions();
    let chosen = if purpose.makes_a_folder() {
        dialog.set_file_name(name).save_file().await
    } else if extensions.is_empty() {
        dialog.pick_folder().await
    } else if purpose.writes_a_file() {
        let dialog = extensions.iter().fold(dialog, |dialog, &extension| dialog.add_filter(extension, &[extension]));
        dialog.set_file_name(name).save_file().await
    } else {
        dialog.add_filter(SUITING_FILES, extensions).pick_file().await
    };
    chosen.map(PathBuf::from)
}

/// Keeps clicks from the editor meanwhile, and has a way out for when the system's dialog is lost or never comes.
fn wait_for_system(ctx: &egui::Context, job: &Job<Answer>) -> Option<Answer> {
    if let Some(result) = job.wait(Duration::ZERO) {
        return Some(result.unwrap_or(Answer::Unavailable));
    }
    let modal = egui::Modal::new("system dialog".into()).frame(egui::Frame::window(&ctx.global_style()));
    let shown = modal.show(ctx, |ui| {
        ui.label("Waiting for the system's file dialog.");
        ui.button("Choose here instead").clicked()
    });
    let is_escaped = ctx.input(|input| input.key_pressed(egui::Key::Escape));
    if is_escaped { Some(Answer::Cancelled) } else { shown.inner.then_some(Answer::Unavailable) }
}

fn show_own(ctx: &egui::Context, dialog: &mut FileDialog) -> Option<Answer> {
    // It writes the chosen name in the colour of a selection's ground, which is too dark for text.
    let ground = |color| ctx.global_style_mut(|style| style.visuals.selection.bg_fill = color);
    ground(theme::SELECTED.lerp_to_gamma(theme::ACCENT, 0.4));
    let state = dialog.update(ctx).state().clone();
    ground(theme::SELECTED);
    match state {
        DialogState::Open => None,
        DialogState::Picked(path) => Some(Answer::Chosen(path)),
        _ => Some(Answer::Cancelled),
    }
}

fn own_dialog(purpose: Pick, suggestion: &Path) -> FileDialog {
    let mut dialog = FileDialog::new()
        .title(purpose.title())
        .initial_directory(first_folder(suggestion).into())
        .default_file_name(&suggestion.file_name().unwrap_or_default().to_string_lossy())
        .canonicalize_paths(false)
        .show_devices(cfg!(windows))
        .allow_path_edit_to_save_file_without_extension(true)
        .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0])
        .default_size([720.0, 420.0])
        .default_file_icon(icons::FILE)
        .default_folder_icon(icons::FOLDER)
        .device_icon(icons::HARD_DRIVE)
        .removable_device_icon(icons::USB)
        .parent_directory_icon(icons::ARROW_UP)
        .back_icon(icons::ARROW_LEFT)
        .forward_icon(icons::ARROW_RIGHT)
        .new_folder_icon(icons::FOLDER_PLUS)
        .menu_icon(icons::LIST)
        .search_icon(icons::MAGNIFYING_GLASS)
        .path_edit_icon(icons::PENCIL_SIMPLE);
    let extensions = purpose.extensions();
    let labels = dialog.labels_mut();
    labels.selected_directory = "Folder:".into();
    labels.selected_file = "File:".into();
    labels.open_button = "Open".into();
    labels.save_button = "Save".into();
    labels.cancel_button = "Cancel".into();
    labels.file_name = "Name:".into();
    labels.err_directory_exists = "There is already a folder of this name".into();
    if purpose.makes_a_folder() {
        dialog.save_file();
    } else if extensions.is_empty() {
        dialog.pick_directory();
    } else if purpose.writes_a_file() {
        dialog = extensions
            .iter()
            .fold(dialog, |dialog, extension| dialog.add_save_extension(extension, extension))
            .default_save_extension(extensions[0]);
        dialog.save_file();
    } else {
        let suits = Filter::new(|path: &Path| extensions.iter().any(|extension| has_extension(path, extension)));
        dialog = dialog.add_file_filter(SUITING_FILES, suits).default_file_filter(SUITING_FILES);
        dialog.pick_file();
    }
    dialog
}
