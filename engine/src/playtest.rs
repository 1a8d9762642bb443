//! The play-test: the whole project as a game, drawn and recorded.

use boxwright::{Hosted, Project};

use crate::codes;
use crate::memory::{self, reply};

#[unsafe(no_mangle)]
extern "C" fn bw_playtest_new(project: Option<&Project>) -> Option<Box<Hosted>> {
    memory::handle(Hosted::new(project?))
}

#[unsafe(no_mangle)]
extern "C" fn bw_playtest_free(playtest: Option<Box<Hosted>>) {
    drop(playtest);
}

#[unsafe(no_mangle)]
extern "C" fn bw_playtest_open(playtest: Option<&mut Hosted>, place: usize) {
    let Some(playtest) = playtest else { return };
    playtest.open(place);
}

#[unsafe(no_mangle)]
extern "C" fn bw_playtest_restart(playtest: Option<&mut Hosted>) {
    let Some(playtest) = playtest else { return };
    playtest.restart();
}

#[unsafe(no_mangle)]
extern "C" fn bw_playtest_level(playtest: Option<&Hosted>) -> usize {
    playtest.map_or(0, Hosted::level)
}

#[unsafe(no_mangle)]
extern "C" fn bw_playtest_outcome(playtest: Option<&Hosted>) -> u32 {
    playtest.map_or(0, |playtest| codes::of_outcome(playtest.outcome()))
}

#[unsafe(no_mangle)]
extern "C" fn bw_playtest_view_width(playtest: Option<&Hosted>) -> i32 {
    playtest.map_or(0, |playtest| playtest.view_size().w)
}

#[unsafe(no_mangle)]
extern "C" fn bw_playtest_view_height(playtest: Option<&Hosted>) -> i32 {
    playtest.map_or(0, |playtest| playtest.view_size().h)
}

#[unsafe(no_mangle)]
extern "C" fn bw_playtest_buttons_used(playtest: Option<&Hosted>) -> u32 {
    playtest.map_or(0, |playtest| codes::of_buttons(playtest.buttons_used()))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_playtest_set_legend(
    playtest: Option<&mut Hosted>,
    keys: *const u8,
    keys_length: usize,
    remarks: *const u8,
    remarks_length: usize,
) {
    let Some(playtest) = playtest else { return };
    // SAFETY: the header asks for that many bytes at each.
    let (keys, remarks) = unsafe { (memory::text(keys, keys_length), memory::text(remarks, remarks_length)) };
    playtest.set_legend(&keys, &remarks);
}

#[unsafe(no_mangle)]
extern "C" fn bw_playtest_set_paused(playtest: Option<&mut Hosted>, is_paused: u32) {
    let Some(playtest) = playtest else { return };
    playtest.set_paused(is_paused != 0);
}

#[unsafe(no_mangle)]
extern "C" fn bw_playtest_show_boxes(playtest: Option<&mut Hosted>, shows: u32) {
    let Some(playtest) = playtest else { return };
    playtest.show_boxes(shows != 0);
}

#[unsafe(no_mangle)]
extern "C" fn bw_playtest_hold(playtest: Option<&mut Hosted>, buttons: u32) {
    let Some(playtest) = playtest else { return };
    playtest.hold(codes::buttons(buttons));
}

#[unsafe(no_mangle)]
extern "C" fn bw_playtest_advance(playtest: Option<&mut Hosted>, seconds: f64) {
    reply(playtest.map(|playtest| playtest.advance(seconds)).unwrap_or_default());
}

#[unsafe(no_mangle)]
extern "C" fn bw_playtest_draw(playtest: Option<&mut Hosted>, width: f32, height: f32, density: f32) {
    reply(playtest.map(|playtest| playtest.draw(width, height, density)).unwrap_or_default());
}

#[unsafe(no_mangle)]
extern "C" fn bw_playtest_image(playtest: Option<&Hosted>, number: u32) {
    reply(playtest.and_then(|playtest| playtest.image(number)).unwrap_or_default());
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_playtest_note(playtest: Option<&mut Hosted>, text: *const u8, length: usize) {
    let Some(playtest) = playtest else { return };
    // SAFETY: the header asks for `length` bytes at `text`.
    playtest.note(&unsafe { memory::text(text, length) });
}

#[unsafe(no_mangle)]
extern "C" fn bw_playtest_keep_attempt(playtest: Option<&mut Hosted>) {
    let Some(playtest) = playtest else { return };
    playtest.keep_attempt();
}

#[unsafe(no_mangle)]
extern "C" fn bw_playtest_take_attempt(playtest: Option<&mut Hosted>) -> i32 {
    let Some((number, text)) = playtest.and_then(Hosted::take_attempt) else { return -1 };
    reply(text);
    number as i32
}
