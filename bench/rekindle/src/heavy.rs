//! The scene of the restore rows, as `heavyScene` in `workloads/scenes.js` describes it.

use bench_scenes as scenes;
use rekindle::*;

use crate::{Frame, cleared, number};

const VERTEX: &str = "in vec2 position; uniform vec4 cell; out vec2 uv; out vec2 tint;
    void main() {
        uv = position / 64.0;
        tint = vec2(1.0);
        gl_Position = vec4((cell.xy + position) / cell.z * 2.0 - 1.0, 0.0, 1.0);
    }";

pub async fn scene(device: &Device) -> Result<Frame> {
    let (count, side) = (number("count", 45), number("side", 1024));
    let mut pipelines = Vec::new();
    for fragment in (0..scenes::PIPELINES).map(scenes::mixed_fragment) {
        let buffers = &[Layout::vertex(&[("position", Attribute::Float32x2)])];
        pipelines.push(device.pipeline(PipelineDesc { buffers, ..PipelineDesc::new(VERTEX, &fragment) }).await?);
    }
    let mut corners = vec![[0.5_f32; 2]; side * side / 8];
    corners[..6].copy_from_slice(&[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]);
    let meshes = (0..count * 8 / 9).map(|_| device.buffer(Usage::Vertex, &corners)).collect::<Result<Vec<_>>>()?;
    let texture = |seed| device.texture([side as u32; 2], &scenes::noise(side * side * 4, seed as u32));
    let textures = (0..count).map(texture).collect::<Result<Vec<_>>>()?;
    let columns = (count as f32).sqrt().ceil() as usize;
    Ok(Box::new(move |device| {
        device.pass(cleared(), |pass| {
            for (i, texture) in textures.iter().enumerate() {
                pass.pipeline(&pipelines[i % pipelines.len()]).geometry(&[&meshes[i % meshes.len()]], None);
                let cell = [i % columns, i / columns, columns, 0].map(|value| value as f32);
                pass.texture("picture", texture).uniform("cell", cell).draw(0..6);
            }
        })
    }))
}
