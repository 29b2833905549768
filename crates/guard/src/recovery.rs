//! Exports for a loss and what follows it.

use rekindle_core::Profile;
use rekindle_core::json::Json;
use rekindle_core::lifecycle::{Evidence, FILL_STEP_BYTES, Phase, Step};

use crate::state::{Context, mail, with_context, with_state};

exports! {
    /// Says whether recovery is given up.
    fn lose(slot: u32, now: f64, simulated: bool, hidden: bool) -> bool {
        let contexts = with_state(|state| state.tenants().iter().filter(|tenant| tenant.phase != Phase::Disposed).count() as u32);
        with_context(slot, |Context { keeper, lifecycle, .. }| {
            let gpu_bytes = keeper.ledger().gpu;
            keeper.lose(now);
            lifecycle.lost(now, Evidence { simulated, hidden, contexts, gpu_bytes, longest_frame_ms: 0.0 });
            lifecycle.phase() == Phase::GivenUp
        })
    }

    /// The page has waited this long for an animation frame.
    fn note_frame(now: f64, wait_ms: f64) {
        with_state(|state| state.contexts.iter_mut().flatten().for_each(|context| context.lifecycle.note_frame(now, wait_ms)))
    }

    /// Milliseconds until loading is to be tried again, or zero to give up.
    fn load_failed(slot: u32) -> f64 {
        with_context(slot, |context| context.lifecycle.load_failed()).unwrap_or(0.0)
    }

    /// The spare context is gone.
    fn lose_spare(slot: u32, now: f64) {
        with_context(slot, |context| context.keeper.lose(now))
    }

    fn returned(slot: u32, now: f64) {
        with_context(slot, |context| context.lifecycle.returned(now))
    }

    /// Milliseconds to wait; or -1 to rest, -2 to ask for the context, -3 to rebuild.
    fn poll_step(slot: u32, now: f64, visible: bool) -> f64 {
        with_context(slot, |context| match context.lifecycle.poll(now, visible) {
            Step::Wait(time) => time,
            Step::Rest => -1.0,
            Step::Ask => -2.0,
            Step::Rebuild => -3.0,
        })
    }

    /// Posts what the profile in the mailbox lacks, if it lacks anything.
    fn shortfall(slot: u32) -> bool {
        let text = with_context(slot, |context| context.keeper.shortfall(&Profile::from_words(&mail())));
        text.map(|text| with_state(|state| state.hand_out(text))).is_some()
    }

    fn want(slot: u32) {
        with_context(slot, |context| context.keeper.want())
    }

    fn restore(slot: u32, now: f64) {
        with_context(slot, |context| context.keeper.restore(now))
    }

    fn rehearse(slot: u32, now: f64, with_content: bool) {
        with_context(slot, |Context { keeper, .. }| if with_content { keeper.rehearse(now) } else { keeper.rehearse_structure() })
    }

    fn rebuilt(slot: u32, now: f64) {
        with_context(slot, |context| {
            context.lifecycle.rebuilt(now);
            (context.tenant.woken, context.tenant.waiting) = (now, None);
        })
    }

    fn is_careful(slot: u32) -> bool {
        with_context(slot, |context| context.keeper.is_careful())
    }

    fn prepare(slot: u32, draws: bool, writes: bool) {
        with_context(slot, |Context { keeper, .. }| {
            keeper.prepare(draws);
            if writes {
                keeper.prepare_canvas();
            }
        })
    }

    fn prepare_delete(slot: u32, id: u32) {
        with_context(slot, |context| context.keeper.prepare_delete(id))
    }

    /// Emits a slice of what is left to fill. Once nothing is, the loss is over.
    fn fill(slot: u32, now: f64) -> bool {
        with_context(slot, |Context { keeper, lifecycle, .. }| {
            let was_filling = keeper.is_filling();
            keeper.fill(FILL_STEP_BYTES);
            if !was_filling {
                lifecycle.settled(now, keeper.outcome());
            }
            was_filling
        })
    }

    fn has_misled(slot: u32) -> bool {
        with_context(slot, |context| context.keeper.has_misled())
    }

    fn shows_lost_frame(slot: u32) -> bool {
        with_context(slot, |context| context.keeper.shows_lost_frame())
    }

    /// Stops guarding: because the app is done with the context, or else because recovery cannot work.
    fn stop(slot: u32, disposed: bool) {
        with_context(slot, |Context { lifecycle, .. }| if disposed { lifecycle.dispose() } else { lifecycle.give_up() })
    }

    /// The app has a new context, after a loss that it saw.
    fn revive(slot: u32) {
        with_context(slot, |context| context.lifecycle.revive())
    }

    /// Posts the next event for the page as JSON, if there is one.
    fn take_signal(slot: u32) -> bool {
        let mut json = Json::default();
        let found = with_context(slot, |Context { lifecycle, .. }| {
            let signal = lifecycle.take_signal()?;
            json.raw("{").key("type").text(signal.name());
            lifecycle.report_last_loss(&mut json);
            json.raw("}");
            Some(())
        });
        found.map(|()| with_state(|state| state.hand_out(json.finish()))).is_some()
    }
}
