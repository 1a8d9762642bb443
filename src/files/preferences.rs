//! The user's own settings, which belong to no project.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Error, save, text};

/// Where the editor keeps what is not part of a project.
#[derive(Clone, Debug)]
pub struct Home {
    pub settings: PathBuf,
    pub recovery: PathBuf,
}

impl Home {
    /// The places that this system has for such things.
    pub fn of_user() -> Self {
        match directories::ProjectDirs::from("", "", "boxwright") {
            Some(dirs) => Self {
                settings: dirs.config_dir().join("settings.ron"),
                recovery: dirs.data_local_dir().join("recovery"),
            },
            None => Self::inside(&std::env::temp_dir().join("boxwright")),
        }
    }

    pub fn inside(folder: &Path) -> Self {
        Self { settings: folder.join("settings.ron"), recovery: folder.join("recovery") }
    }

    /// `Ok(None)` if nothing was ever stored. A file that cannot be read is set aside, so that a save does not lose it.
    pub fn load_settings<T: DeserializeOwned>(&self) -> Result<Option<T>, Error> {
        if !self.settings.exists() {
            return Ok(None);
        }
        let parsed = text::read_text(&self.settings).and_then(|text| super::ron::deserialize(&self.settings, &text));
        if parsed.is_err() {
            // If this fails, so will the save.
            let _ = std::fs::rename(&self.settings, self.settings.with_extension("ron.bad"));
        }
        parsed.map(Some)
    }

    pub fn save_settings(&self, settings: &impl Serialize) -> Result<(), Error> {
        let text = ron::ser::to_string_pretty(settings, ron::ser::PrettyConfig::default());
        save(&self.settings, text.map_err(|error| Error::new(&self.settings, error.to_string()))?.as_bytes())
    }
}
