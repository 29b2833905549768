//! A textured triangle that survives a GPU crash. There is no recovery code to write.

use rekindle::{Attribute::Float32x2, *};

const VERTEX: &str = "in vec2 position; out vec2 uv;
    void main() { uv = position * 4.0; gl_Position = vec4(position, 0, 1); }";
const FRAGMENT: &str = "uniform sampler2D picture; in vec2 uv; out vec4 color;
    void main() { color = texture(picture, uv); }";

fn main() {
    run(Config { redraw: Redraw::OnDemand, ..Config::default() }, async |device| {
        let corners = device.buffer(Usage::Vertex, &[[-0.8_f32, -0.7], [0.8, -0.7], [0.0, 0.8]])?;
        let (amber, ember) = ([255_u8, 180, 84, 255], [214, 72, 40, 255]);
        let checks = TextureDesc { sampler: Sampler::NEAREST.wrapped(Wrap::Repeat), ..[2, 2].into() };
        let picture = device.texture(checks, &[amber, ember, ember, amber])?;
        let buffers = &[Layout::vertex(&[("position", Float32x2)])];
        let pipeline = device.pipeline(PipelineDesc { buffers, ..PipelineDesc::new(VERTEX, FRAGMENT) }).await?;

        Ok(move |device: &Device| {
            device.pass(PassDesc::clear([0.05, 0.05, 0.08, 1.0]), |pass| {
                pass.pipeline(&pipeline).geometry(&[&corners], None).texture("picture", &picture).draw(0..3);
            })
        })
    });
}
