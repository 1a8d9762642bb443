//! Gamepads. Every pad that is plugged in works the same game, and they may come and go at any time.

mod pad;

mod hub;

#[cfg(target_os = "linux")]
mod by_evdev;
#[cfg(any(windows, target_os = "macos"))]
mod by_gilrs;

use std::sync::Arc;

use self::hub::Hub;
pub use self::hub::PadEvent;
#[cfg(test)]
pub use self::pad::{Axis, PadButton, PadId, Signal};
use super::Waker;

/// The window's end of the gamepads. The default one listens to no device.
#[derive(Default)]
pub struct Gamepads(Arc<Hub>);

impl Gamepads {
    /// Listens to this computer's pads until the program ends. `waker` is called when there is something to poll.
    pub fn connect(waker: Waker) -> Self {
        let hub = Arc::new(Hub::new(waker));
        #[cfg(target_os = "linux")]
        by_evdev::listen(hub.clone());
        #[cfg(any(windows, target_os = "macos"))]
        by_gilrs::listen(hub.clone());
        Self(hub)
    }

    /// What has happened since the last call, in order.
    ///
    /// A pad is heard by every program at once, so a window that is not in front must not heed it. Until it is heeded
    /// again, a pad holds nothing and wakes nobody.
    pub fn poll(&self, is_heeded: bool) -> Vec<PadEvent> {
        self.0.poll(is_heeded)
    }

    /// Stands in for a device.
    #[cfg(test)]
    pub fn fake(&self, pad: PadId, signal: Signal) {
        self.0.report(pad, signal);
    }
}
