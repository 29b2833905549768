//! Opens a device, and starts an app on it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rekindle_core::{Keeper, Options, Profile};
use rekindle_host::{Page, Surface};
use wasm_bindgen_futures::spawn_local;

use super::app::App;
use super::driver::{Driver, Owner, report};
use super::recovery::Recovery;
use crate::config::{Config, Thread};
use crate::device::{Device, Shared};
use crate::error::{Error, Result};
use crate::gpu::Gpu;
use crate::gpu::chaos::Chaos;
use crate::gpu::queue::Queue;

thread_local! {
    static OPENED: Cell<u32> = const { Cell::new(0) };
}

/// Opens a device, has `start` make the app, and runs it until the page calls the element's `rekindle.stop()`.
///
/// It returns at once. Call it from `main`, which a worker runs again. A failure goes to the console and to the
/// element's `error` event.
pub fn run<A: App>(config: Config, start: impl AsyncFnOnce(&Device) -> Result<A> + 'static) {
    let Some(surface) = launch(config) else { return };
    spawn_local(async move {
        let Ok((device, driver)) = open(surface, config, Owner::Starting(Vec::new())).await else { return };
        driver.borrow_mut().running = Some(device.clone());
        match start(&device).await {
            Ok(app) => driver.borrow_mut().start(&device, Box::new(app)),
            // The page has heard why, and its notice has to stay up.
            Err(Error::Closed) => {}
            Err(error) => {
                report(&device.0.surface, &error);
                driver.borrow_mut().stop();
            }
        }
    });
}

/// Runs `task` on the app's thread, beside its loop. An error goes where those of an [`App`] do.
pub fn spawn(device: &Device, task: impl AsyncFnOnce(&Device) -> Result + 'static) {
    let device = device.clone();
    spawn_local(async move {
        if let Err(error) = task(&device).await {
            report(&device.0.surface, &error);
        }
    });
}

impl Device {
    /// Opens a device on this thread, for a loop of your own: draw, then call [`Device::present`].
    pub fn open(config: Config) -> impl Future<Output = Result<Device>> + use<> {
        let connected = connect(config);
        async move { Ok(open(connected?, config, Owner::Manual).await?.0) }
    }
}

/// Gives a surface if the app is to run on this thread.
fn launch(config: Config) -> Option<Surface> {
    #[cfg(debug_assertions)]
    std::panic::set_hook(Box::new(|panic| rekindle_host::log_error(&panic.to_string())));
    let connected = match rekindle_host::worker_selector() {
        Some(selector) if selector != config.element => return None,
        None if config.thread == Thread::Worker => {
            if rekindle_host::start_worker(config.element, config.notice, config.dev_tools) {
                return None;
            }
            Err(Error::NoElement { selector: config.element.into() })
        }
        _ => connect(config),
    };
    connected.inspect_err(|error| rekindle_host::log_error(&error.to_string())).ok()
}

/// At once, so that the page finds the element's `rekindle` as soon as the module has started.
fn connect(config: Config) -> Result<Surface> {
    let page = Page::connect(config.element, config.notice, config.dev_tools);
    let page = page.ok_or_else(|| Error::NoElement { selector: config.element.into() })?;
    Ok(Surface::new(&page, config.transparent, config.depth, config.stencil, config.antialias))
}

async fn open(surface: Surface, config: Config, owner: Owner) -> Result<(Device, Rc<RefCell<Driver>>)> {
    let words = surface.open().await;
    if words.is_empty() {
        let status = surface.status();
        let error = if status.is_empty() { Error::NoWebGl2 } else { Error::Refused { status } };
        if !matches!(owner, Owner::Manual) {
            report(&surface, &error);
        }
        surface.dispose();
        return Err(error);
    }
    let profile = Profile::from_words(&words);
    let mut options = Options { keep_canvas: false, journal_bytes: config.journal_bytes, ..Options::default() };
    if config.gpu_budget != u64::MAX {
        // An evicted texture has to come back in the middle of a frame, which cannot wait for a spilled copy.
        options.resident_bytes = u64::MAX;
    }
    let chaos = config.dev_tools.then(|| rekindle_host::query("chaos")).flatten().map(|seed| Chaos::new(&seed));
    let queue = Queue::new(Keeper::new(profile, options), surface.clone(), chaos);
    let device = Device(Rc::new(Shared::new(config, Gpu::new(queue, profile))));

    OPENED.set(OPENED.get() + 1);
    let driver = Rc::new(RefCell::new(Driver::new(&device, owner, Recovery::new(OPENED.get(), config.deadline_ms))));
    if let [width, height, ratio, visible] = *surface.view() {
        driver.borrow_mut().set_view(&device, [width, height, ratio, visible].map(|number| number as f32));
    }
    let (for_turns, for_messages, turns, messages) = (device.weak(), device.weak(), driver.clone(), driver.clone());
    let listeners = surface.listen(
        move |timestamp| match (for_turns.upgrade().map(Device), timestamp) {
            (Some(device), Some(timestamp)) => turns.borrow_mut().frame(&device, timestamp),
            (Some(device), None) => turns.borrow_mut().tend(&device),
            (None, _) => {}
        },
        move |message| {
            if let Some(shared) = for_messages.upgrade() {
                messages.borrow_mut().receive(&Device(shared), message);
            }
        },
    );
    device.0.listeners.get_or_init(|| listeners);
    device.0.wake();
    Ok((device, driver))
}
