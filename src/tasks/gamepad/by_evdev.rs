//! Hears the pads of Linux, with a thread for each and one that looks for more.

use std::collections::BTreeMap;
use std::io;
use std::ops::RangeInclusive;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use evdev::{AbsoluteAxisCode, Device, EventSummary, InputEvent, KeyCode};

use super::hub::Hub;
use super::pad::{Axis, PadButton, PadId, Signal};

const DEVICES: &str = "/dev/input";
const LOOK_EVERY: Duration = Duration::from_secs(1);

/// When a device's file was made, or its permissions last changed. A user is let at a pad just after it appears.
type Stamp = (i64, i64);

/// The values that each axis of a device runs between, by its code.
type Ranges = BTreeMap<u16, RangeInclusive<i32>>;

pub fn listen(hub: Arc<Hub>) {
    start_thread(move || {
        let mut seen = BTreeMap::new();
        let mut readers = BTreeMap::<PadId, JoinHandle<()>>::new();
        loop {
            readers.retain(|_, reader| !reader.is_finished());
            for (id, path, stamp) in devices(Path::new(DEVICES)) {
                // Opening a device can be slow, and wakes it, so one that has not changed is not tried again.
                if readers.contains_key(&id) || seen.get(&id) == Some(&stamp) {
                    continue;
                }
                seen.insert(id, stamp);
                readers.extend(start_reader(id, &path, hub.clone()).map(|reader| (id, reader)));
            }
            thread::sleep(LOOK_EVERY);
        }
    });
}

/// With no thread there is no pad, and the keys still work.
fn start_thread(work: impl FnOnce() + Send + 'static) -> Option<JoinHandle<()>> {
    thread::Builder::new().name("boxwright pads".into()).spawn(work).ok()
}

fn devices(folder: &Path) -> impl Iterator<Item = (PadId, PathBuf, Stamp)> {
    folder.read_dir().into_iter().flatten().flatten().filter_map(|entry| {
        let number = entry.file_name().to_str()?.strip_prefix("event")?.parse().ok()?;
        let file = entry.metadata().ok()?;
        Some((PadId(number), entry.path(), (file.ctime(), file.ctime_nsec())))
    })
}

/// None if the device is no gamepad, or is not ours to read.
fn start_reader(id: PadId, path: &Path, hub: Arc<Hub>) -> Option<JoinHandle<()>> {
    let is_pad = |device: &Device| device.supported_keys().is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH));
    let mut device = Device::open(path).ok().filter(is_pad)?;
    let ranges = device.get_absinfo().ok()?.map(|(axis, info)| (axis.0, info.minimum()..=info.maximum())).collect();
    start_thread(move || {
        loop {
            match device.fetch_events() {
                Ok(events) => events.flat_map(|event| signals(event, &ranges)).for_each(|it| hub.report(id, it)),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(_) => return hub.report(id, Signal::Unplugged),
            }
        }
    })
}

fn signals(event: InputEvent, ranges: &Ranges) -> Vec<Signal> {
    match event.destructure() {
        EventSummary::Key(_, key, value) => Vec::from_iter(button(key).map(|it| Signal::Button(it, value != 0))),
        EventSummary::AbsoluteAxis(_, axis, value) => {
            let stick = |along| Vec::from_iter(ranges.get(&axis.0).map(|all| Signal::Stick(along, lean(value, all))));
            // Most d-pads are two axes, and not four buttons.
            let hat = |less, more| vec![Signal::Button(less, value < 0), Signal::Button(more, value > 0)];
            match axis {
                AbsoluteAxisCode::ABS_X => stick(Axis::Across),
                AbsoluteAxisCode::ABS_Y => stick(Axis::Down),
                AbsoluteAxisCode::ABS_HAT0X => hat(PadButton::Left, PadButton::Right),
                AbsoluteAxisCode::ABS_HAT0Y => hat(PadButton::Up, PadButton::Down),
                _ => Vec::new(),
            }
        }
        _ => Vec::new(),
    }
}

fn lean(value: i32, range: &RangeInclusive<i32>) -> f32 {
    let [least, most] = [*range.start() as f32, *range.end() as f32];
    (2.0 * value as f32 - least - most) / (most - least).max(1.0)
}

fn button(key: KeyCode) -> Option<PadButton> {
    Some(match key {
        KeyCode::BTN_DPAD_LEFT => PadButton::Left,
        KeyCode::BTN_DPAD_RIGHT => PadButton::Right,
        KeyCode::BTN_DPAD_UP => PadButton::Up,
        KeyCode::BTN_DPAD_DOWN => PadButton::Down,
        KeyCode::BTN_SOUTH => PadButton::South,
        KeyCode::BTN_EAST => PadButton::East,
        KeyCode::BTN_WEST => PadButton::West,
        KeyCode::BTN_NORTH => PadButton::North,
        KeyCode::BTN_TR => PadButton::RightShoulder,
        KeyCode::BTN_START => PadButton::Start,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use evdev::EventType;

    use super::*;

    fn moved(axis: AbsoluteAxisCode, value: i32) -> Vec<Signal> {
        let ranges = Ranges::from([(AbsoluteAxisCode::ABS_X.0, 0..=255), (AbsoluteAxisCode::ABS_Y.0, -100..=100)]);
        signals(InputEvent::new(EventType::ABSOLUTE.0, axis.0, value), &ranges)
    }

    #[test]
    fn a_stick_is_measured_by_its_own_range() {
        assert_eq!(moved(AbsoluteAxisCode::ABS_X, 0), [Signal::Stick(Axis::Across, -1.0)]);
        assert_eq!(moved(AbsoluteAxisCode::ABS_X, 255), [Signal::Stick(Axis::Across, 1.0)]);
        assert_eq!(moved(AbsoluteAxisCode::ABS_Y, 50), [Signal::Stick(Axis::Down, 0.5)]);
        assert_eq!(moved(AbsoluteAxisCode::ABS_RX, 50), []);
    }

    #[test]
    fn a_d_pad_may_be_axes_or_buttons() {
        let up = Signal::Button(PadButton::Up, true);
        assert_eq!(moved(AbsoluteAxisCode::ABS_HAT0Y, -1), [up, Signal::Button(PadButton::Down, false)]);
        assert_eq!(signals(InputEvent::new(EventType::KEY.0, KeyCode::BTN_DPAD_UP.0, 1), &Ranges::new()), [up]);
    }

    #[test]
    fn a_device_is_found_once_it_appears() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("input");
        assert_eq!(devices(&folder).count(), 0);
        std::fs::create_dir(&folder).unwrap();
        for name in ["mice", "js0", "event12"] {
            std::fs::write(folder.join(name), "").unwrap();
        }
        assert_eq!(devices(&folder).map(|(id, ..)| id).collect::<Vec<_>>(), [PadId(12)]);
    }
}
