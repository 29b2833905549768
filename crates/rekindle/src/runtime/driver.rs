//! One turn of the loop, and the messages between turns.

use rekindle_core::lifecycle::Signal;
use rekindle_host::{Message, now};

use super::app::App;
use super::picture::Picture;
use super::recovery::{Progress, Recovery};
use crate::device::{Device, Phase};
use crate::error::{Error, Result};
use crate::event::{Event, Pointer, PointerAction};
use crate::file::File;

const LONGEST_STEP_MS: f64 = 100.0;

/// Whose frames these are.
pub(super) enum Owner {
    /// The user's own loop.
    Manual,
    /// An app that is being made, and the events that it must not miss.
    Starting(Vec<Event>),
    App(Box<dyn App>),
}

pub(super) struct Driver {
    pub owner: Owner,
    /// Keeps the device of [`run`](crate::run) alive until the page stops it.
    pub running: Option<Device>,
    recovery: Recovery,
    picture: Picture,
    visible: bool,
    /// When the last frame was, if the next follows it with no pause.
    last_frame: Option<f64>,
    /// When the last draw ended. Reading the clock costs as much as a WebGL call, so a frame does it seldom.
    drawn_at: f64,
    /// The time between the last two frames.
    interval: f64,
    last_error: String,
}

impl Driver {
    pub fn new(device: &Device, owner: Owner, recovery: Recovery) -> Driver {
        Driver {
            owner,
            running: None,
            recovery,
            picture: Picture::new(device),
            visible: true,
            last_frame: None,
            drawn_at: 0.0,
            interval: 0.0,
            last_error: String::new(),
        }
    }

    pub fn start(&mut self, device: &Device, app: Box<dyn App>) {
        let Owner::Starting(events) = std::mem::replace(&mut self.owner, Owner::Manual) else { return };
        self.owner = Owner::App(app);
        events.into_iter().for_each(|event| self.tell(device, event));
        device.request_redraw();
    }

    /// The app goes too, since it may hold a clone of the device.
    pub fn stop(&mut self) {
        (self.owner, self.running) = (Owner::Manual, None);
    }

    /// An animation frame. Its code runs from cold caches, so all that a steady frame can do without is kept apart.
    pub fn frame(&mut self, device: &Device, timestamp: f64) {
        device.0.awake.set(true);
        // It does not ask whether the context is lost: the event comes soon enough, and brings a turn of its own.
        if self.wants_frame(device) {
            let stepped = self.step(device, timestamp);
            self.draw(device, stepped);
        }
        let wait = if self.recovery.is_calm() { None } else { self.recover(device) };
        device.0.flush();
        self.rest(device, timestamp.max(self.drawn_at), wait);
    }

    /// A turn between frames, for recovery and upkeep. It draws only after a rebuild.
    #[inline(never)]
    pub fn tend(&mut self, device: &Device) {
        let shared = &device.0;
        shared.awake.set(true);
        if self.recovery.has_context() && shared.surface.is_lost() {
            self.lose(device);
        }
        let wait = self.recover(device);
        self.picture.tend(device, now());
        shared.flush();
        {
            let gpu = &mut *shared.gpu.borrow_mut();
            if gpu.queue.keeper.due_in(now()) == Some(0.0) && (device.is_lost() || !shared.surface.is_lost()) {
                gpu.rejoin();
                gpu.queue.keeper.tend(now(), false);
            }
            gpu.queue.flush();
        }
        self.rest(device, now(), wait);
    }

    /// Takes recovery as far as it goes for now, and says in how long there is more to do.
    #[inline(never)]
    fn recover(&mut self, device: &Device) -> Option<f64> {
        let shared = &device.0;
        let mut wait = None;
        if device.is_lost() {
            self.announce(device);
            match self.recovery.advance(device, self.visible) {
                Progress::Wait(delay) => wait = delay,
                Progress::Rebuilt => {
                    shared.redraw.set(shared.redraw.get() || !matches!(self.owner, Owner::App(_)));
                    self.draw(device, now());
                    if shared.surface.is_lost() { self.lose(device) } else { self.recovery.confirm() }
                }
            }
        }
        if !device.is_lost() {
            let streamed = self.recovery.stream(device, self.visible && matches!(self.owner, Owner::App(_)));
            wait = sooner(wait, streamed.clone().unwrap_or(Some(0.0)));
            self.report(device, streamed.map(drop));
        }
        self.announce(device);
        wait
    }

    /// Ends a turn, and asks for the next.
    fn rest(&mut self, device: &Device, time: f64, wait: Option<f64>) {
        let shared = &device.0;
        let upkeep = {
            let gpu = &mut *shared.gpu.borrow_mut();
            gpu.objects.rewind(&mut gpu.queue);
            sooner(self.picture.due_in(time), gpu.queue.keeper.due_in(time))
        };
        let frame = self.wants_frame(device);
        if !frame {
            self.last_frame = None;
        }
        shared.awake.set(false);
        shared.surface.schedule(frame, sooner(wait, upkeep).unwrap_or(-1.0));
        shared.wake_futures();
    }

    fn wants_frame(&self, device: &Device) -> bool {
        let wanted = device.0.redraw.get() || device.0.continuous.get();
        wanted && self.visible && !device.is_lost() && matches!(self.owner, Owner::App(_))
    }

    /// Gives the time at which it ended.
    fn step(&mut self, device: &Device, timestamp: f64) -> f64 {
        let Owner::App(app) = &mut self.owner else { return timestamp };
        let interval = self.last_frame.replace(timestamp).map(|last| timestamp - last);
        let start = now();
        device.0.redraw.set(false);
        device.gpu_as_it_is().queue.counts.crossings = 0;
        let result = app.step(device, (interval.unwrap_or(0.0).min(LONGEST_STEP_MS) / 1000.0) as f32);
        let end = now();
        {
            let history = &mut *device.0.history.borrow_mut();
            history.simulation.push(end - start);
            interval.into_iter().for_each(|interval| history.frame.push(interval));
        }
        self.interval = interval.unwrap_or(0.0);
        self.recovery.note_frame(start, self.interval);
        self.report(device, result);
        end
    }

    fn draw(&mut self, device: &Device, start: f64) {
        let Owner::App(app) = &mut self.owner else { return };
        let result = app.draw(device);
        if device.end_frame() {
            let step_ms = self.wants_frame(device).then_some(self.interval.min(LONGEST_STEP_MS));
            self.picture.capture(device, start, step_ms);
        }
        device.submit_frame();
        self.drawn_at = now();
        device.0.history.borrow_mut().gl.push(self.drawn_at - start);
        self.report(device, result);
    }

    fn lose(&mut self, device: &Device) {
        let waited = self.last_frame.take().map_or(0.0, |last| now() - last);
        self.recovery.lose(device, !self.visible, waited);
    }

    fn announce(&mut self, device: &Device) {
        while let Some(signal) = self.recovery.announce(device) {
            match signal {
                Signal::Lost => self.tell(device, Event::Lost),
                Signal::Restored => self.tell(device, Event::Restored),
                _ => {}
            }
        }
    }

    pub fn receive(&mut self, device: &Device, message: Message) {
        let event = match message {
            Message::View(view) => return self.set_view(device, view),
            Message::Report => return self.recovery.report(device),
            Message::Stop => return self.stop(),
            // From a timer, since a browser takes no request for the context while its event is being handled.
            Message::Lost => return device.0.wake(),
            Message::Returned => {
                // Both events can be queued behind one long task, with no turn to see the loss in between.
                if device.0.phase.get() == Phase::Live {
                    self.lose(device);
                }
                self.recovery.returned();
                return self.tend(device);
            }
            Message::Pointer { action, id, position, buttons, pressure } => {
                let action = [PointerAction::Down, PointerAction::Move, PointerAction::Up][action.min(2) as usize];
                let position = position.map(|css| css * device.pixel_ratio());
                Event::Pointer(Pointer { action, id, position, buttons, pressure })
            }
            Message::Wheel(delta) => Event::Wheel(delta),
            Message::Key { code, key, pressed, repeat } => Event::Key { code, key, pressed, repeat },
            Message::Files(files) => {
                Event::Files(files.into_iter().map(|(name, blob)| File::new(name, blob)).collect())
            }
            Message::Custom { name, value } => Event::Message { name, value },
        };
        self.tell(device, event);
    }

    pub fn set_view(&mut self, device: &Device, [width, height, ratio, visible]: [f32; 4]) {
        let (shared, visible) = (&device.0, visible != 0.0);
        let most = shared.gpu.borrow().profile.max_renderbuffer_size as f32;
        let ratio = ratio.min(shared.config.max_pixel_ratio).min(most / width.max(height));
        let view = ([width, height].map(|css| ((css * ratio + 0.5) as u32).max(1)), ratio);
        // An element that is not displayed has no size, and keeps its picture for when it is.
        if width > 0.0 && height > 0.0 && shared.view.replace(view) != view {
            shared.flush();
            shared.surface.resize(view.0[0], view.0[1]);
            device.gpu().queue.calls.resize(view.0[0], view.0[1]);
            device.request_redraw();
            self.tell(device, Event::Resized);
            // The resize has cleared the canvas, and the browser is about to show it.
            if !device.is_lost() && !shared.surface.is_lost() {
                self.draw(device, now());
            }
        }
        if std::mem::replace(&mut self.visible, visible) != visible {
            self.last_frame = None;
            shared.wake();
            self.tell(device, Event::Visible(visible));
        }
    }

    fn tell(&mut self, device: &Device, event: Event) {
        match &mut self.owner {
            Owner::App(app) => {
                let result = app.event(device, event);
                self.report(device, result);
            }
            Owner::Starting(events) if matches!(event, Event::Files(_) | Event::Message { .. }) => events.push(event),
            _ => {}
        }
    }

    #[inline]
    fn report(&mut self, device: &Device, result: Result) {
        if let Err(error) = result {
            self.report_once(device, error);
        }
    }

    /// The same error in every frame is reported once.
    #[cold]
    fn report_once(&mut self, device: &Device, error: Error) {
        if std::mem::replace(&mut self.last_error, error.to_string()) != self.last_error {
            report(&device.0.surface, &error);
        }
    }
}

fn sooner(one: Option<f64>, other: Option<f64>) -> Option<f64> {
    one.zip(other).map(|(one, other)| one.min(other)).or(one).or(other)
}

pub(super) fn report(surface: &rekindle_host::Surface, error: &Error) {
    let message = error.to_string();
    rekindle_host::log_error(&message);
    surface.emit_error(error.kind(), &message);
}
