//! Scenes that upload `side` × `side` × 4 bytes in each frame.

use bench_scenes as scenes;
use rekindle::*;

use crate::draws::{OBJECT, TINT_FRAGMENT, strip};
use crate::{Frame, cleared, number};

/// What is rewritten every frame should be transient; `kept` shows the cost of not saying so.
fn recovery<T>() -> Recovery<T> {
    if query("kept").is_some() { Recovery::Kept } else { Recovery::Transient }
}

pub async fn to_buffer(device: &Device) -> Result<Frame> {
    let mut objects = scenes::objects(number("side", 0).pow(2) / 4);
    let buffer = device.buffer(BufferDesc { recovery: recovery(), ..Usage::Vertex.into() }, &objects)?;
    let vertex = format!("in vec4 object;{}", scenes::QUAD_VERTEX);
    let buffers = &[Layout::instance(OBJECT)];
    let pipeline = device.pipeline(PipelineDesc { buffers, ..strip(&vertex, TINT_FRAGMENT) }).await?;
    Ok(Box::new(move |device| {
        objects[0][0] += 1.0 / 1024.0;
        buffer.write(0, &objects)?;
        device.pass(cleared(), |pass| pass.pipeline(&pipeline).geometry(&[&buffer], None).draw_instances(0..4, 0..1000))
    }))
}

pub async fn to_texture(device: &Device) -> Result<Frame> {
    const VERTEX: &str = "out vec2 uv;
        void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1); gl_Position = vec4(uv * 2.0 - 1.0, 0, 1); }";
    const FRAGMENT: &str = "uniform sampler2D picture; in vec2 uv; out vec4 color;
        void main() { color = texture(picture, uv); }";
    let side = number("side", 0);
    let mut pixels = scenes::noise(side * side * 4, 0);
    let texture = device.blank_texture(TextureDesc { recovery: recovery(), ..[side as u32; 2].into() })?;
    let pipeline = device.pipeline(strip(VERTEX, FRAGMENT)).await?;
    Ok(Box::new(move |device| {
        pixels[0] = pixels[0].wrapping_add(1);
        texture.write(&pixels)?;
        device.pass(cleared(), |pass| pass.pipeline(&pipeline).texture("picture", &texture).draw(0..4))
    }))
}
