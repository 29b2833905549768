//! Pipelines and helpers that several cases use.

use rekindle::*;

pub const BLACK: PassDesc = PassDesc::clear([0.0, 0.0, 0.0, 1.0]);

/// Covers the viewport with three vertices.
pub const FILL: &str = "out vec2 uv; void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0; gl_Position = vec4(uv * 2.0 - 1.0, 0, 1); }";

/// Fills the viewport with `color`, an expression that may use `uv` and what `declarations` declare.
pub async fn fill(device: &Device, declarations: &str, color: &str) -> Result<Pipeline> {
    let fragment = format!("{declarations} in vec2 uv; out vec4 color; void main() {{ color = {color}; }}");
    device.pipeline(PipelineDesc::new(FILL, &fragment)).await
}

/// Fills the viewport with the texture `t`.
pub async fn show(device: &Device) -> Result<Pipeline> {
    fill(device, "uniform sampler2D t;", "texture(t, uv)").await
}

/// A quad for each object: its corner and size in clip space, and its colour.
pub type Quad = [[f32; 4]; 2];

pub const QUADS: PipelineDesc = PipelineDesc {
    object: &[("place", Attribute::Float32x4), ("tint", Attribute::Float32x4)],
    topology: Topology::TriangleStrip,
    ..PipelineDesc::new(
        "in vec4 place, tint; out vec4 v; out vec2 uv; void main() {
            uv = vec2(gl_VertexID & 1, gl_VertexID >> 1); v = tint; gl_Position = vec4(place.xy + uv * place.zw, 0, 1); }",
        "uniform sampler2D t; in vec4 v; in vec2 uv; out vec4 color; void main() { color = v * texture(t, uv); }",
    )
};

pub fn plain(device: &Device, [red, green, blue]: [u8; 3]) -> Result<Texture> {
    device.texture([1, 1], &[red, green, blue, 255])
}

pub fn hash(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811C_9DC5, |hash: u32, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// The hash of what was read, or the kind of the error.
pub fn outcome(read: Result<Pixels>) -> JsValue {
    read.map_or_else(|error| error.kind().into(), |pixels| hash(pixels.bytes()).into())
}

pub fn idle(device: &Device) -> Result {
    device.pass(BLACK, |_| {})
}
