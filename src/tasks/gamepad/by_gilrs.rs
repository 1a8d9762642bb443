//! Hears the pads of Windows and macOS.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use gilrs::{Button, EventType, Gilrs};

use super::hub::Hub;
use super::pad::{Axis, PadButton, PadId, Signal};

const RETRY_AFTER: Duration = Duration::from_millis(50);

pub fn listen(hub: Arc<Hub>) {
    let hear = move || {
        let Ok(mut pads) = Gilrs::new() else { return };
        loop {
            // No event is not the end: it is also what comes of a device that could not be opened.
            let Some(event) = pads.next_event_blocking(None) else {
                thread::sleep(RETRY_AFTER);
                continue;
            };
            if let Some(signal) = signal(event.event) {
                hub.report(PadId(event.id.into()), signal);
            }
        }
    };
    // With no thread there are no pads, and the keys still work.
    let _ = thread::Builder::new().name("boxwright pads".into()).spawn(hear);
}

fn signal(event: EventType) -> Option<Signal> {
    Some(match event {
        EventType::ButtonPressed(pressed, _) => Signal::Button(button(pressed)?, true),
        EventType::ButtonReleased(released, _) => Signal::Button(button(released)?, false),
        EventType::AxisChanged(gilrs::Axis::LeftStickX, right, _) => Signal::Stick(Axis::Across, right),
        EventType::AxisChanged(gilrs::Axis::LeftStickY, up, _) => Signal::Stick(Axis::Down, -up),
        EventType::Disconnected => Signal::Unplugged,
        _ => return None,
    })
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::Start => PadButton::Start,
        _ => return None,
    })
}
