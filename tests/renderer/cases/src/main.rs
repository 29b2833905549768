//! The apps that the tests beside this folder drive. `?case=NAME` picks one.

mod batching;
mod bindings;
mod changes;
mod common;
mod depth;
mod errors;
mod features;
mod heavy;
mod probe;
mod random;
mod simulation;
mod uploads;

use rekindle::*;

fn main() {
    let number = |name| query(name).and_then(|text| text.parse::<u32>().ok());
    let defaults = Config::default();
    let config = Config {
        thread: if query("worker").is_some() { Thread::Worker } else { Thread::Page },
        redraw: if query("continuous").is_some() { Redraw::Continuous } else { Redraw::OnDemand },
        depth: true,
        stencil: true,
        validate: query("release").is_none(),
        dev_tools: true,
        deadline_ms: number("deadline").map_or(defaults.deadline_ms, |ms| ms as f32),
        gpu_budget: number("budget").map_or(defaults.gpu_budget, u64::from),
        journal_bytes: number("journal").map_or(defaults.journal_bytes, u64::from),
        max_draw_vertices: number("split").unwrap_or(defaults.max_draw_vertices),
        ..defaults
    };
    match query("case").unwrap_or_default().as_str() {
        "batching" => run(config, batching::start),
        "bindings" => run(config, bindings::start),
        "changes" => run(config, changes::start),
        "depth" => run(config, depth::start),
        "errors" => run(config, errors::start),
        "heavy" => run(config, heavy::Heavy::new),
        "probe" => run(config, probe::Probe::new),
        "random" => run(config, random::start),
        "simulation" => run(config, simulation::Simulation::new),
        "uploads" => run(config, uploads::Uploads::new),
        _ => run(config, features::Features::new),
    }
}
