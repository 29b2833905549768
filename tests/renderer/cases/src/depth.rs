//! Draws a near green quad and then a far red one, after reading a texture that has no depth buffer.

use rekindle::*;

use crate::common::*;

pub async fn start(device: &Device) -> Result<impl App + use<>> {
    let vertex = "in vec4 quad; out vec3 tint; void main() {
        tint = quad.rgb; gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, quad.w, 1); }";
    let desc = PipelineDesc::new(vertex, "in vec3 tint; out vec4 color; void main() { color = vec4(tint, 1); }");
    let object = &[("quad", Attribute::Float32x4)];
    let pipeline = device.pipeline(PipelineDesc { object, depth: Some(Depth::LESS), ..desc }).await?;
    let draw = move |device: &Device| {
        let quads: [[f32; 4]; 2] = [[0.0, 1.0, 0.0, -0.5], [1.0, 0.0, 0.0, 0.5]];
        device.pass(BLACK, |pass| pass.pipeline(&pipeline).draw_objects(0..3, &quads))
    };
    draw(device)?;
    plain(device, [0; 3])?.read().await?;
    device.emit("read", true);
    Ok(draw)
}
