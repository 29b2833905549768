//! Exports for a page with more canvases than the browser has contexts.

use rekindle_core::lifecycle::Phase;
use rekindle_core::parking::Move;

use crate::state::{post, with_context, with_state};

exports! {
    /// The browser has shown its limit.
    fn evicted(spare_in_use: bool) {
        with_state(|state| {
            let tenants = state.tenants();
            state.parking.evicted(&tenants, spare_in_use);
        })
    }

    /// The slot to park before `wanted` more contexts are made, or -1.
    fn victim(wanted: u32) -> i32 {
        with_state(|state| state.parking.victim(&state.tenants(), wanted as usize)).map_or(-1, |tenant| tenant.id as i32)
    }

    /// 0 to rest, 1 to wait, 2 to park, 3 to wake, 4 to show a poster. Posts the slot.
    fn next_move(now: f64) -> u32 {
        with_state(|state| {
            for context in state.contexts.iter_mut().flatten() {
                let unseen = context.lifecycle.phase() == Phase::Parked && context.shown != context.keeper.frame_number();
                context.tenant.waiting = unseen.then(|| context.tenant.waiting.unwrap_or(now));
            }
            let (code, slot) = match state.parking.next_move(&state.tenants(), now) {
                Move::Rest => (0, 0),
                Move::Wait => (1, 0),
                Move::Park(slot) => (2, slot),
                Move::Wake(slot) => (3, slot),
                Move::Poster(slot) => (4, slot),
            };
            post(&[slot]);
            code
        })
    }

    /// Says whether the drawing buffer still holds the last frame.
    fn park(slot: u32, now: f64) -> bool {
        with_context(slot, |context| {
            context.keeper.lose(now);
            context.keeper.end_frame(now);
            context.lifecycle.park();
            context.keeper.has_new_frame()
        })
    }

    fn wake(slot: u32, now: f64) {
        with_context(slot, |context| context.lifecycle.wake(now))
    }

    /// Notes whether what is on the screen is the last frame. Says whether there is such a frame.
    fn note_shown(slot: u32, shown: bool) -> bool {
        with_context(slot, |context| {
            let frame = context.keeper.frame_number();
            (context.shown, context.tenant.waiting) = (if shown { frame } else { 0 }, None);
            frame != 0
        })
    }
}
