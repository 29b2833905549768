//! Sprites from an atlas, in two layers.

use rekindle::*;

const COUNT: u32 = 2000;

/// Optional: it is a smaller download than the default.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

struct Swarm {
    sprites: Sprites,
    regions: [Region; 4],
    time: f32,
}

impl App for Swarm {
    fn step(&mut self, _: &Device, seconds: f32) -> Result {
        self.time += seconds;
        Ok(())
    }

    fn draw(&mut self, device: &Device) -> Result {
        let [width, height] = device.size().map(|side| side as f32);
        self.sprites.clear();
        for index in 0..COUNT {
            let random = |salt: u32| ((index * index + index).wrapping_mul(salt) >> 8) as f32 / (1 << 24) as f32;
            let bounce = |start: f32, speed: f32| ((start + self.time * speed * 0.05).fract() * 2.0 - 1.0).abs();
            let (x, y, depth) = (random(0x9E37_79B1), random(0x85EB_CA6B), random(0xC2B2_AE35));
            let sprite = Sprite {
                position: [bounce(x, depth) * width, bounce(y, x) * height],
                scale: [(0.15 + depth * depth * 0.35) * device.pixel_ratio(); 2],
                rotation: self.time * (y - 0.5) * 4.0,
                tint: [255, 90 + (y * 140.0) as u8, 40 + (x * 120.0) as u8, 120 + (depth * 135.0) as u8],
                layer: (depth > 0.8).into(),
            };
            self.sprites.push(&self.regions[index as usize % 4], sprite);
        }
        let camera = Camera::pixels(device.size());
        device.pass(PassDesc::clear([0.05, 0.05, 0.08, 1.0]), |pass| self.sprites.draw(pass, &camera))
    }
}

fn main() {
    run(Config::default(), async |device| {
        let smooth = TextureDesc { mips: Mips::Generated, premultiplied: true, ..Default::default() };
        let atlas = device.load_texture("atlas.png", smooth).await?;
        let regions = [0, 1, 2, 3].map(|index| Region::new(&atlas, Rect::new(index * 64, 0, 64, 64)));
        Ok(Swarm { sprites: Sprites::new(device).await?, regions, time: 0.0 })
    });
}
