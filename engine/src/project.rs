//! A project, loaded from memory.

use boxwright::Project;

use crate::memory::{self, reply};

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_project_load(pack: *const u8, length: usize) -> Option<Box<Project>> {
    // SAFETY: the header asks for `length` bytes at `pack`.
    memory::handle(boxwright::unpack(unsafe { memory::bytes(pack, length) }))
}

#[unsafe(no_mangle)]
extern "C" fn bw_project_free(project: Option<Box<Project>>) {
    drop(project);
}

#[unsafe(no_mangle)]
extern "C" fn bw_project_level_count(project: Option<&Project>) -> usize {
    project.map_or(0, |project| project.levels().count())
}

#[unsafe(no_mangle)]
extern "C" fn bw_project_level_name(project: Option<&Project>, place: usize) {
    let level = project.and_then(|project| project.levels().nth(place));
    reply(level.map_or("", |(name, _)| name));
}

#[unsafe(no_mangle)]
extern "C" fn bw_project_level_title(project: Option<&Project>, place: usize) {
    let level = project.and_then(|project| project.levels().nth(place));
    reply(level.map_or("", |(_, level)| &level.settings().name));
}

#[unsafe(no_mangle)]
extern "C" fn bw_project_sprite_count(project: Option<&Project>) -> usize {
    project.map_or(0, |project| project.sprites().iter().count())
}

#[unsafe(no_mangle)]
extern "C" fn bw_project_sprite_name(project: Option<&Project>, place: usize) {
    let sprite = project.and_then(|project| project.sprites().iter().nth(place));
    reply(sprite.map_or("", |(name, _)| name));
}
