//! Takes a device through a loss, as the core's lifecycle directs.

use std::cell::RefCell;
use std::rc::Rc;

use rekindle_core::Profile;
use rekindle_core::json::Json;
use rekindle_core::lifecycle::{self, Evidence, Lifecycle, Signal, Step};
use rekindle_host::{Surface, now};
use wasm_bindgen_futures::spawn_local;

use crate::device::{Device, Phase};
use crate::error::Result;
use crate::gpu::Gpu;

/// While content loads, how often to look whether a retry is due.
const LOAD_POLL_MS: f64 = 250.0;
const SLICE_PERIOD_MS: f64 = lifecycle::FILL_PAUSE_MS as f64;

#[derive(Default)]
struct Warming {
    busy: bool,
    retry_at: f64,
    failure: Option<String>,
}

/// What a step of recovery came to.
pub(super) enum Progress {
    /// Nothing more for this many milliseconds, or until some event.
    Wait(Option<f64>),
    /// The context is ready for a frame, after which [`Recovery::confirm`] is due.
    Rebuilt,
}

pub(super) struct Recovery {
    context: u32,
    lifecycle: Lifecycle,
    reason: String,
    warming: Rc<RefCell<Warming>>,
    /// How far the regenerated resources have been gone through.
    regenerated: usize,
    next_slice: f64,
}

impl Recovery {
    pub fn new(context: u32, deadline_ms: f32) -> Recovery {
        let mut lifecycle = Lifecycle::default();
        lifecycle.deadline_ms = deadline_ms.into();
        Recovery { context, lifecycle, reason: String::new(), warming: Rc::default(), regenerated: 0, next_slice: 0.0 }
    }

    pub fn lose(&mut self, device: &Device, hidden: bool, longest_frame_ms: f64) {
        let (shared, now) = (&device.0, now());
        let gpu_bytes = shared.gpu.borrow_mut().queue.keeper.ledger().gpu;
        let simulated = shared.surface.is_simulated();
        self.lifecycle
            .lost(now, Evidence { simulated, hidden, contexts: Surface::count(), gpu_bytes, longest_frame_ms });
        if shared.phase.get() == Phase::Live {
            shared.phase.set(Phase::Lost);
            shared.epoch.set(shared.epoch.get() + 1);
            shared.surface.detach();
            shared.flush();
            let gpu = &mut *shared.gpu.borrow_mut();
            gpu.rejoin();
            gpu.queue.bypass.note_loss();
            gpu.queue.keeper.lose(now);
            gpu.residency.forbid_stand_ins(&mut gpu.queue, &mut gpu.bound);
        }
        if self.lifecycle.phase() == lifecycle::Phase::GivenUp && self.reason.is_empty() {
            self.reason = lifecycle::LOST_AT_EVERY_RESTORE.into();
        }
    }

    /// Whether the lifecycle takes the context to be there, so that a loss would be news.
    pub fn has_context(&self) -> bool {
        use lifecycle::Phase::*;
        matches!(self.lifecycle.phase(), Live | Restoring | BackingOff)
    }

    /// Whether there is nothing to restore or to announce.
    pub fn is_calm(&self) -> bool {
        self.lifecycle.is_calm()
    }

    pub fn note_frame(&mut self, now: f64, wait_ms: f64) {
        self.lifecycle.note_frame(now, wait_ms);
    }

    pub fn returned(&mut self) {
        self.lifecycle.returned(now());
    }

    /// During an outage.
    pub fn advance(&mut self, device: &Device, visible: bool) -> Progress {
        loop {
            let step = self.lifecycle.poll(now(), visible);
            let warm = step != Step::Rest && self.warm(device);
            if warm {
                device.0.surface.warm(step != Step::Rebuild);
            }
            match step {
                Step::Rest => return Progress::Wait(None),
                Step::Wait(delay) => return Progress::Wait(Some(delay)),
                Step::Ask => device.0.surface.ask(),
                Step::Rebuild if warm && self.rebuild(device) => return Progress::Rebuilt,
                Step::Rebuild => return Progress::Wait(Some(LOAD_POLL_MS)),
            }
        }
    }

    /// Starts to bring what the first frame needs back into memory, and says whether it all is.
    fn warm(&mut self, device: &Device) -> bool {
        device.0.flush();
        device.0.gpu.borrow_mut().queue.keeper.want();
        device.0.flush();
        if device.0.surface.is_ready() {
            return true;
        }
        let mut warming = self.warming.borrow_mut();
        if let Some(failure) = warming.failure.take() {
            let Some(wait) = self.lifecycle.load_failed() else {
                drop(warming);
                self.give_up(["content could not be loaded again: ", &failure].concat());
                return false;
            };
            warming.retry_at = now() + wait;
        } else if !warming.busy && now() >= warming.retry_at {
            warming.busy = true;
            let (warming, surface) = (self.warming.clone(), device.0.surface.clone());
            spawn_local(async move {
                let result = surface.ready().await;
                let mut warming = warming.borrow_mut();
                (warming.busy, warming.failure) = (false, result.err());
                surface.schedule(false, 0.0);
            });
        }
        false
    }

    /// Says whether it could. If the context is dead again, its event is on the way.
    fn rebuild(&mut self, device: &Device) -> bool {
        let shared = &device.0;
        {
            let gpu = &mut *shared.gpu.borrow_mut();
            gpu.bound.unbind_textures(&mut gpu.queue.calls);
            gpu.queue.flush();
        }
        let words = shared.surface.attach();
        if words.is_empty() {
            return false;
        }
        let (profile, gpu) = (Profile::from_words(&words), &mut *shared.gpu.borrow_mut());
        let mut fault = gpu.queue.keeper.shortfall(&profile);
        if fault.is_none() {
            gpu.profile = profile;
            gpu.queue.keeper.restore(now());
            gpu.objects.forget_content();
            gpu.residency.restored(&mut gpu.queue);
            gpu.queue.flush();
            fault = shared.surface.fault();
        }
        if let Some(reason) = fault {
            shared.surface.detach();
            gpu.queue.keeper.lose(now());
            if shared.surface.is_alive() {
                self.give_up(reason);
            }
            return false;
        }
        shared.phase.set(Phase::Live);
        shared.epoch.set(shared.epoch.get() + 1);
        self.regenerated = 0;
        true
    }

    /// The first frame after a rebuild has been drawn.
    pub fn confirm(&mut self) {
        self.lifecycle.rebuilt(now());
        self.next_slice = now() + SLICE_PERIOD_MS;
    }

    fn give_up(&mut self, reason: String) {
        self.reason = reason;
        self.lifecycle.give_up();
    }

    /// Brings back, within the budget, what no frame has needed whole yet. Says in how long there is more to do.
    pub fn stream(&mut self, device: &Device, frames_come: bool) -> Result<Option<f64>> {
        if self.lifecycle.phase() != lifecycle::Phase::Restoring {
            return Ok(None);
        }
        let (shared, start) = (&device.0, now());
        if start < self.next_slice {
            return Ok(Some(self.next_slice - start));
        }
        self.next_slice = start + SLICE_PERIOD_MS;
        let is_warm = shared.surface.is_warm();
        loop {
            shared.flush();
            let next = shared.regenerated.borrow().get(self.regenerated).cloned();
            let mut gpu = shared.gpu.borrow_mut();
            let Gpu { queue, bound, residency, .. } = &mut *gpu;
            // What is in view need not wait for the rest to load.
            if !(is_warm || queue.keeper.has_hastened() && shared.surface.is_ready()) {
                shared.surface.warm(true);
                self.next_slice = start + 4.0 * SLICE_PERIOD_MS;
                break;
            } else if queue.keeper.is_filling() {
                queue.keeper.fill(lifecycle::FILL_STEP_BYTES);
                queue.flush();
            } else if let Some(resource) = next {
                drop(gpu);
                self.regenerated += 1;
                resource.upgrade().map_or(Ok(false), |resource| resource.refresh(device))?;
            } else if frames_come && residency.shows_stand_ins() {
                break;
            } else {
                residency.forbid_stand_ins(queue, bound);
                self.lifecycle.settled(now(), queue.keeper.outcome());
                return Ok(None);
            }
            if now() - start >= shared.config.restore_budget_ms.into() {
                break;
            }
        }
        Ok(Some(SLICE_PERIOD_MS))
    }

    /// Tells the page the next thing that it has not heard, and says what that was.
    pub fn announce(&mut self, device: &Device) -> Option<Signal> {
        let signal = self.lifecycle.take_signal()?;
        match signal {
            Signal::Overdue if device.0.phase.get() == Phase::Lost => device.0.phase.set(Phase::Overdue),
            Signal::Unrecoverable => device.0.phase.set(Phase::Closed),
            _ => {}
        }
        let mut json = Json::default();
        json.raw("{").key("context").number(self.context.into());
        self.lifecycle.report_last_loss(&mut json);
        json.raw("}");
        device.0.surface.emit_json(signal.name(), &json.finish(), &self.reason);
        Some(signal)
    }

    pub fn report(&self, device: &Device) {
        let mut json = Json::default();
        json.raw("{").key("id").number(self.context.into()).key("state").text(self.lifecycle.phase().name());
        device.0.flush();
        device.0.gpu.borrow_mut().queue.keeper.report(now(), &mut json);
        self.lifecycle.report_losses(&mut json);
        json.raw("}");
        device.0.surface.emit_json("report", &json.finish(), &self.reason);
    }
}
