//! Where the signals of all pads are merged, between the threads that hear them and the window.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::pad::{Pad, PadId, Signal};
use crate::model::Buttons;
use crate::tasks::Waker;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadEvent {
    /// All that the pads hold from now on.
    Held(Buttons),
    Start,
}

#[derive(Default)]
pub struct Hub {
    state: Mutex<State>,
    waker: Option<Waker>,
}

#[derive(Default)]
struct State {
    pads: BTreeMap<PadId, Pad>,
    is_heeded: bool,
    /// As the latest event has it.
    held: Buttons,
    /// Every change is kept, so that a tap between two frames is not lost.
    events: Vec<PadEvent>,
}

impl Hub {
    pub fn new(waker: Waker) -> Self {
        Self { state: Mutex::default(), waker: Some(waker) }
    }

    pub fn report(&self, pad: PadId, signal: Signal) {
        let mut state = self.lock();
        state.take(pad, signal);
        let has_news = !state.events.is_empty();
        drop(state);
        if has_news && let Some(wake) = &self.waker {
            wake();
        }
    }

    pub fn poll(&self, is_heeded: bool) -> Vec<PadEvent> {
        let mut state = self.lock();
        state.is_heeded = is_heeded;
        state.merge();
        std::mem::take(&mut state.events)
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn take(&mut self, id: PadId, signal: Signal) {
        let pad = self.pads.entry(id).or_default();
        let held_start = pad.holds_start();
        pad.take(signal);
        if self.is_heeded && pad.holds_start() && !held_start {
            self.events.push(PadEvent::Start);
        }
        self.merge();
    }

    fn merge(&mut self) {
        let heeded = self.pads.values().filter(|_| self.is_heeded);
        let held = heeded.fold(Buttons::NONE, |held, pad| held | pad.held());
        if held != self.held {
            self.held = held;
            self.events.push(PadEvent::Held(held));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, mpsc};

    use super::super::pad::{Axis, PadButton};
    use super::*;

    const FIRST: PadId = PadId(0);
    const SECOND: PadId = PadId(1);

    fn heeded_hub() -> (Hub, mpsc::Receiver<()>) {
        let (sender, wakes) = mpsc::channel();
        let hub = Hub::new(Arc::new(move || sender.send(()).unwrap()));
        hub.poll(true);
        (hub, wakes)
    }

    #[test]
    fn a_press_wakes_the_window_and_a_trembling_stick_does_not() {
        let (hub, wakes) = heeded_hub();
        hub.report(FIRST, Signal::Stick(Axis::Across, 0.1));
        assert_eq!(wakes.try_iter().count(), 0);
        hub.report(FIRST, Signal::Button(PadButton::Start, true));
        assert_eq!(wakes.try_iter().count(), 1);
        hub.report(FIRST, Signal::Button(PadButton::Start, true));
        assert_eq!(hub.poll(true), [PadEvent::Start]);
    }

    #[test]
    fn a_pad_that_is_unplugged_lets_go_of_its_own_buttons() {
        let (hub, _wakes) = heeded_hub();
        hub.report(FIRST, Signal::Stick(Axis::Across, 1.0));
        hub.report(SECOND, Signal::Button(PadButton::West, true));
        hub.report(FIRST, Signal::Unplugged);
        assert_eq!(hub.poll(true), [Buttons::RIGHT, Buttons::RIGHT | Buttons::FIRE, Buttons::FIRE].map(PadEvent::Held));
    }

    #[test]
    fn what_is_played_in_another_program_is_neither_heard_nor_saved_up() {
        let (hub, wakes) = heeded_hub();
        hub.report(FIRST, Signal::Button(PadButton::Left, true));
        assert_eq!(hub.poll(false), [Buttons::LEFT, Buttons::NONE].map(PadEvent::Held));
        assert_eq!(wakes.try_iter().count(), 1);
        hub.report(FIRST, Signal::Button(PadButton::Start, true));
        hub.report(FIRST, Signal::Button(PadButton::South, true));
        hub.report(FIRST, Signal::Button(PadButton::South, false));
        assert_eq!(wakes.try_iter().count(), 0);
        assert_eq!(hub.poll(true), [PadEvent::Held(Buttons::LEFT)]);
    }
}
