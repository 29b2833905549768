//! An app with no target, which needs no journal: a stripe for each texture. A message names one more thing to do.

use rekindle::*;

use crate::common::*;

pub struct Uploads {
    /// Show the second mip level of a 2D and a cube texture.
    pipelines: [Pipeline; 2],
    mipped: Texture,
    cube: Texture,
    extra: Texture,
    writes: u8,
}

impl Uploads {
    pub async fn new(device: &Device) -> Result<Uploads> {
        let flat = fill(device, "uniform sampler2D t;", "vec4(textureLod(t, uv, 1.0).rgb, 1)").await?;
        let sky = fill(device, "uniform samplerCube t;", "textureLod(t, vec3(uv - 0.5, -1), 1.0)").await?;
        let desc = || TextureDesc { mips: Mips::Generated, ..[4, 4].into() };
        let mut uploads = Uploads {
            pipelines: [flat, sky],
            mipped: device.blank_texture(desc())?,
            cube: device.blank_texture(TextureDesc { dimension: Dimension::Cube, ..desc() })?,
            extra: device.load_texture("kept.png", desc()).await?,
            writes: 0,
        };
        uploads.write().map(|()| uploads)
    }

    fn write(&mut self) -> Result {
        self.writes += 1;
        let texels: Vec<_> = (0..6 * 16).map(|index| [index * 2, self.writes * 80, 255 - index, 255]).collect();
        self.mipped.write(&texels[..16])?;
        self.cube.write(&texels)
    }
}

impl App for Uploads {
    fn event(&mut self, device: &Device, event: Event) -> Result {
        let Event::Message { name, .. } = event else { return Ok(()) };
        device.request_redraw();
        match name.as_str() {
            "level" => self.mipped.view(1, 0).write(Rect::of([1, 1]), &[255_u8; 4]),
            "target" => device.pass(PassDesc::default().to(&self.extra.target()?), |pass| {
                pass.viewport(Rect::of([64, 64])).pipeline(&self.pipelines[1]).texture("t", &self.cube).draw(0..3);
            }),
            "depth" => {
                let desc = TextureDesc { format: Format::DEPTH24_STENCIL8, ..[1, 1].into() };
                device.texture(desc, &[0xC000_0000_u32]).map(|depth| self.extra = depth)
            }
            _ => self.write(),
        }
    }

    fn draw(&mut self, device: &Device) -> Result {
        device.emit("drawn", true);
        device.pass(BLACK, |pass| {
            for (index, (texture, pipeline)) in (0..).zip([(&self.mipped, 0), (&self.cube, 1), (&self.extra, 0)]) {
                pass.viewport(Rect::new(index * 100, 0, 100, 100));
                pass.pipeline(&self.pipelines[pipeline]).texture("t", texture).draw(0..3);
            }
        })
    }
}
