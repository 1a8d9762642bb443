//! Choosing files and folders, inside the window: that works on every desktop, and can be tested.

use std::path::Path;

use eframe::egui;
use egui_file_dialog::{DialogState, FileDialog, Filter};
use egui_phosphor::regular as icons;

use crate::editor::{Pick, Reply};
use crate::files::has_extension;
use crate::ui::{PanelContext, theme};

#[derive(Default)]
pub struct FilePicker(Option<(Pick, FileDialog)>);

impl FilePicker {
    pub fn show(&mut self, ctx: &egui::Context, cx: &mut PanelContext, purpose: Pick) {
        self.0.take_if(|(old, _)| *old != purpose);
        let (_, dialog) = self.0.get_or_insert_with(|| {
            (purpose, open(purpose, &cx.editor.project.suggest_path(purpose, cx.editor.workbench.sprite.as_deref())))
        });
        // It writes the chosen name in the colour of a selection's ground, which is too dark for text.
        let ground = |color| ctx.global_style_mut(|style| style.visuals.selection.bg_fill = color);
        ground(theme::SELECTED.lerp_to_gamma(theme::ACCENT, 0.4));
        let state = dialog.update(ctx).state().clone();
        ground(theme::SELECTED);
        match state {
            DialogState::Open => return,
            DialogState::Picked(path) => cx.reply(Reply::Path(path)),
            _ => cx.reply(Reply::Cancel),
        }
        self.0 = None;
    }
}

fn open(purpose: Pick, suggestion: &Path) -> FileDialog {
    let folder = suggestion.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    let mut dialog = FileDialog::new()
        .title(purpose.title())
        .initial_directory(folder.into())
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
        dialog = dialog.add_file_filter("Files that suit", suits).default_file_filter("Files that suit");
        dialog.pick_file();
    }
    dialog
}
