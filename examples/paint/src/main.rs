//! A painting app. The picture exists only in a render target, and still survives a GPU crash in mid-stroke.

use rekindle::*;

const SIZE: [u32; 2] = [1600, 1000];
const PAPER: [f32; 4] = [0.97, 0.95, 0.9, 1.0];
const TIP_SIDE: u32 = 128;

struct Paint {
    picture: Texture,
    target: Target,
    tip: Region,
    sprites: Sprites,
    color: [u8; 4],
    width: f32,
    /// Each pointer that is down, and its last dab.
    strokes: Vec<(i32, [f32; 2])>,
}

impl Paint {
    async fn new(device: &Device) -> Result<Paint> {
        let picture = device.blank_texture(TextureDesc { premultiplied: true, ..SIZE.into() })?;
        let target = picture.target()?;
        device.pass(PassDesc::clear(PAPER).to(&target), |_| {})?;
        let texels = (0..TIP_SIDE * TIP_SIDE).map(|at| {
            let [x, y] = [at % TIP_SIDE, at / TIP_SIDE].map(|texel| (texel as f32 + 0.5) / TIP_SIDE as f32 * 2.0 - 1.0);
            [(((1.0 - x.hypot(y)) * 3.0).clamp(0.0, 1.0) * 255.0) as u8; 4]
        });
        let smooth = TextureDesc { mips: Mips::Generated, premultiplied: true, ..[TIP_SIDE; 2].into() };
        let tip = Region::of(&device.texture(smooth, &texels.collect::<Vec<_>>())?);
        let sprites = Sprites::new(device).await?;
        Ok(Paint { picture, target, tip, sprites, color: [214, 72, 40, 90], width: 30.0, strokes: Vec::new() })
    }

    fn camera(device: &Device) -> Camera {
        let [across, down] = [0, 1].map(|axis| device.size()[axis] as f32 / SIZE[axis] as f32);
        Camera { zoom: across.min(down) * 0.94, ..Camera::pixels(SIZE) }
    }

    fn stroke(&mut self, device: &Device, pointer: Pointer) -> Result {
        let to = Paint::camera(device).to_world(pointer.position, device.size());
        match pointer.action {
            PointerAction::Down => self.strokes.push((pointer.id, to)),
            PointerAction::Up => self.strokes.retain(|(id, _)| *id != pointer.id),
            PointerAction::Move => {}
        }
        let Some((_, last)) = self.strokes.iter_mut().find(|(id, _)| *id == pointer.id) else { return Ok(()) };
        let width = self.width * (0.25 + 1.5 * pointer.pressure);
        let (from, spacing) = (*last, (width * 0.08).max(0.5));
        let length = (to[0] - from[0]).hypot(to[1] - from[1]).max(spacing / 2.0);
        self.sprites.clear();
        for dab in u32::from(pointer.action != PointerAction::Down)..=(length / spacing) as u32 {
            *last = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * dab as f32 * spacing / length);
            let scale = [width / TIP_SIDE as f32; 2];
            self.sprites.push(&self.tip, Sprite { scale, tint: self.color, ..Sprite::at(*last) });
        }
        device.request_redraw();
        device.pass(PassDesc::default().to(&self.target), |pass| self.sprites.draw(pass, &Camera::pixels(SIZE)))
    }

    fn obey(&mut self, device: &Device, name: &str, number: f64) -> Result {
        match name {
            "color" => self.color[..3].copy_from_slice(&(number as u32).to_be_bytes()[1..]),
            "width" => self.width = number as f32,
            "clear" => device.pass(PassDesc::clear(PAPER).to(&self.target), |_| {})?,
            "save" => {
                let pixels = self.picture.read();
                spawn(device, async |device| {
                    device.emit("pixels", pixels.await?.bytes().to_vec());
                    Ok(())
                });
            }
            _ => {}
        }
        device.request_redraw();
        Ok(())
    }
}

impl App for Paint {
    fn event(&mut self, device: &Device, event: Event) -> Result {
        match event {
            Event::Pointer(pointer) => self.stroke(device, pointer),
            Event::Message { name, value } => self.obey(device, &name, value.as_f64().unwrap_or(0.0)),
            _ => Ok(()),
        }
    }

    fn draw(&mut self, device: &Device) -> Result {
        let camera = Paint::camera(device);
        self.sprites.clear();
        self.sprites.push(&Region::of(&self.picture), Sprite::at(camera.center));
        device.pass(PassDesc::clear([0.027, 0.024, 0.055, 1.0]), |pass| self.sprites.draw(pass, &camera))
    }
}

fn main() {
    run(Config { redraw: Redraw::OnDemand, dev_tools: true, ..Config::default() }, Paint::new);
}
