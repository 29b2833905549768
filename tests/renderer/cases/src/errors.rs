//! Makes each mistake, tells the page what came of it, and then draws.

use rekindle::{Attribute::*, *};

use crate::common::*;

pub async fn start(device: &Device) -> Result<impl App + use<>> {
    let tell = |name: &str, result: Result| {
        let outcome = result.map_or_else(|error| format!("{}: {error}", error.kind()), |()| "no error".into());
        device.emit("mistake", vec![name.to_string(), outcome]);
    };
    let pipeline = async |desc| device.pipeline(desc).await.map(drop);
    let broken = "out vec4 color;\nvoid main() {\n  color = missing;\n}";
    tell("fragment", pipeline(PipelineDesc { label: "broken", ..PipelineDesc::new(FILL, broken) }).await);
    tell("vertex", pipeline(PipelineDesc::new("\u{feff}\r\n#version 300 es\r\nnonsense", broken)).await);
    tell("link", pipeline(PipelineDesc::new(FILL, "in vec3 uv; out vec4 c; void main() { c.rgb = uv; }")).await);
    tell("missing attribute", pipeline(PipelineDesc { object: &[("place", Float32x4)], ..QUADS }).await);
    tell(
        "attribute type",
        pipeline(PipelineDesc { object: &[("place", Uint32x4), ("tint", Float32x4)], ..QUADS }).await,
    );

    tell("data length", device.texture([3, 2], &[0_u8; 23]).map(drop));
    tell("texture size", device.blank_texture([device.max_texture_size() + 1, 1]).map(drop));
    tell("empty texture", device.blank_texture([0, 1]).map(drop));
    tell("broken image", device.load_texture("block.bin", Default::default()).await.map(drop));
    tell("missing image", device.load_texture("nowhere.png", Default::default()).await.map(drop));
    let (buffer, green) = (device.buffer(Usage::Vertex, &[0.0_f32; 6])?, plain(device, [0, 255, 0])?);
    tell("buffer write", buffer.write(5, &[0.0_f32; 2]));
    tell("huge offset", buffer.write(usize::MAX, &[0.0_f32; 2]));
    tell("texture write", green.view(0, 0).write(Rect::new(u32::MAX, 0, 1, 1), &[0_u32]));
    tell("mip level", green.view(40, 0).read(Rect::of([1, 1])).await.map(drop));

    let (show, quads, own) = (show(device).await?, device.pipeline(QUADS).await?, green.target()?);
    let tinted = fill(device, "uniform vec4 tint;", "tint").await?;
    let points = PipelineDesc::new(
        "in vec2 p; void main() { gl_Position = p.xyxy; }",
        "out vec4 c; void main() { c = vec4(1); }",
    );
    let points = device.pipeline(PipelineDesc { buffers: &[Layout::vertex(&[("p", Float32x2)])], ..points }).await?;
    tell("no pipeline", device.pass(BLACK, |pass| pass.draw(0..3)));
    tell("no texture", device.pass(BLACK, |pass| pass.pipeline(&show).draw(0..3)));
    tell("uniform length", device.pass(BLACK, |pass| pass.pipeline(&tinted).uniform("tint", [1.0; 3]).draw(0..3)));
    tell("uniform type", device.pass(BLACK, |pass| pass.pipeline(&tinted).uniform("tint", [1; 4]).draw(0..3)));
    tell(
        "object size",
        device.pass(BLACK, |pass| pass.pipeline(&quads).texture("t", &green).draw_object(0..4, &0_u32)),
    );
    let mut list = List::default();
    list.push([0_u32; 3], [0_u32; 5]);
    tell(
        "list range",
        device.pass(BLACK, |pass| pass.pipeline(&quads).texture("t", &green).draw_list(0..4, &list, 0..2)),
    );
    tell(
        "list parts",
        device.pass(BLACK, |pass| pass.pipeline(&quads).texture("t", &green).draw_list(0..4, &list, 0..1)),
    );
    tell("vertex range", device.pass(BLACK, |pass| pass.pipeline(&points).geometry(&[&buffer], None).draw(0..4)));
    let endless = |pass: &mut Pass| pass.pipeline(&show).texture("t", &green).draw_instances(0..1 << 30, 0..1 << 30);
    tell("endless draw", device.pass(BLACK, endless));
    tell("feedback", device.pass(BLACK.to(&own), |pass| pass.pipeline(&show).texture("t", &green).draw(0..3)));
    let integers = device.blank_texture(TextureDesc { format: Format::R32UI, ..[1, 1].into() })?.target()?;
    let wrong_output = PassDesc { label: "floats into integers", ..BLACK.to(&integers) };
    tell("webgl", device.pass(wrong_output, |pass| pass.pipeline(&show).texture("t", &green).draw(0..3)));

    tell("no element", Device::open(Config { element: "#nowhere", ..Config::default() }).await.map(drop));
    let other = Device::open(Config { element: "#other", ..Config::default() }).await?;
    let foreign = other.blank_texture(TextureDesc { label: "theirs", ..[1, 1].into() })?;
    tell("foreign handle", device.pass(BLACK, |pass| pass.pipeline(&show).texture("t", &foreign).draw(0..3)));
    let pending = foreign.read();
    drop(other);
    tell("dropped device", foreign.write(&[0_u32]));
    tell("dropped during a read", pending.await.map(drop));

    Ok(move |device: &Device| {
        device.pass(BLACK, |pass| pass.pipeline(&show).texture("t", &green).draw(0..3))?;
        device.emit("drawn", true);
        Ok(())
    })
}
