//! The Rust API's side of the benchmarks, on its default settings. The page's query string picks the scene.

mod allocations;
mod draws;
mod heavy;
mod latency;
mod uploads;

use rekindle::{Config, Device, PassDesc, Result, query, run};
use wasm_bindgen::prelude::*;

/// Draws one frame.
type Frame = Box<dyn FnMut(&Device) -> Result>;

#[wasm_bindgen]
extern "C" {
    /// Tells the probe that frames count from here, and how to read the number of allocations.
    #[wasm_bindgen(js_namespace = bench)]
    fn begin(allocations: JsValue);
}

fn number(name: &str, default: usize) -> usize {
    query(name).and_then(|text| text.parse().ok()).unwrap_or(default)
}

fn cleared() -> PassDesc<'static> {
    PassDesc::clear([0.0, 0.0, 0.0, 1.0])
}

fn main() {
    let config = Config { element: query("element").map_or("canvas", |selector| selector.leak()), ..Config::default() };
    let scene = query("scene");
    if scene.as_deref() == Some("echo") {
        return latency::run_echo(config);
    }
    run(config, async move |device| {
        let frame = match scene.as_deref() {
            Some("readback") => latency::readback(device).await?,
            Some("sprites") => draws::sprites(device).await?,
            Some("objects") => draws::objects(device).await?,
            Some("meshes") => draws::meshes(device).await?,
            Some("models") => draws::models(device).await?,
            Some("mixed") => draws::mixed(device).await?,
            Some("buffer") => uploads::to_buffer(device).await?,
            Some("texture") => uploads::to_texture(device).await?,
            Some("heavy") => heavy::scene(device).await?,
            other => panic!("no scene is named {other:?}"),
        };
        begin(Closure::<dyn Fn() -> usize>::new(allocations::count).into_js_value());
        Ok(frame)
    });
}
