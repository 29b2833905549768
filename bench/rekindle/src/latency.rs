//! Scenes that are timed from a request to its answer.

use rekindle::*;
use wasm_bindgen::prelude::*;

use crate::{Frame, draws};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = bench, js_name = takeRequest)]
    fn take_request() -> bool;
    #[wasm_bindgen(js_namespace = bench)]
    fn answer();
}

/// Reads the canvas back whenever the probe asks.
pub async fn readback(device: &Device) -> Result<Frame> {
    let mut draw = draws::objects(device).await?;
    Ok(Box::new(move |device| {
        if take_request() {
            let pixels = device.screenshot();
            spawn(device, async |_| pixels.await.map(|_| answer()));
        }
        draw(device)
    }))
}

/// Draws at the start and for each pointer event, and tells the page each time.
struct Echo(Frame);

impl App for Echo {
    fn event(&mut self, device: &Device, event: Event) -> Result {
        if matches!(event, Event::Pointer(_)) {
            device.request_redraw();
        }
        Ok(())
    }

    fn draw(&mut self, device: &Device) -> Result {
        self.0(device)?;
        device.emit("drawn", JsValue::NULL);
        Ok(())
    }
}

pub fn run_echo(config: Config) {
    let thread = if query("thread").as_deref() == Some("worker") { Thread::Worker } else { Thread::Page };
    run(Config { thread, redraw: Redraw::OnDemand, ..config }, async |device| draws::objects(device).await.map(Echo));
}
