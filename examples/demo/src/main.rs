//! A galaxy of up to a million sprites, each moved by the CPU in every frame. Drop images on it to make them the
//! sprites, drag to stir it, and scroll to zoom.

use std::cell::RefCell;
use std::f32::consts::TAU;
use std::rc::Rc;

use rekindle::*;

const FIRST_COUNT: usize = 100_000;
const MOST: f64 = 1_000_000.0;
const RADIUS: f32 = 1000.0;
/// How much the view from the side flattens it.
const SLANT: f32 = 0.62;
const ARMS: u32 = 3;
const STATS_PERIOD: f32 = 0.25;

struct Star {
    /// Where its orbit has it, and how far the pointer has pushed it from there.
    orbit: [f32; 2],
    push: [f32; 2],
    /// Radians a second, around the centre and around itself.
    speed: f32,
    spin: f32,
    rotation: f32,
    size: f32,
    tint: [u8; 4],
}

impl Star {
    fn new(random: &mut fastrand::Rng) -> Star {
        let mut bell = || random.f32() + random.f32() + random.f32() - 1.5;
        let (spread, x, y) = (bell(), bell(), bell());
        let out = random.f32().powf(0.85);
        let arm = (random.u32(..ARMS) as f32 / ARMS as f32) * TAU;
        let (sin, cos) = (arm - out * 6.0 + spread * spread.abs() * 1.25).sin_cos();
        let scatter = 30.0 + 50.0 * out;
        let heat = (out + spread.abs() * 0.25).min(1.0) * 3.0;
        let palette = [[255.0, 214.0, 150.0], [255.0, 120.0, 40.0], [215.0, 50.0, 110.0], [70.0, 90.0, 255.0]];
        let (from, mix) = (heat.min(2.0) as usize, heat - heat.min(2.0).floor());
        let [red, green, blue] = [0, 1, 2].map(|c| (palette[from][c] * (1.0 - mix) + palette[from + 1][c] * mix) as u8);
        Star {
            orbit: [cos * out * RADIUS + x * scatter, sin * out * RADIUS + y * scatter],
            push: [0.0; 2],
            speed: 0.12 + 0.004 * spread,
            spin: x * 3.0,
            rotation: y * TAU,
            size: 4.5 + 5.0 * random.f32() + 70.0 * random.f32().powi(900),
            tint: [red, green, blue, random.u8(110..)],
        }
    }
}

struct Demo {
    stars: Vec<Star>,
    random: fastrand::Rng,
    glowing: Sprites,
    solid: Sprites,
    sparks: Vec<Region>,
    /// The user's images, which a task fills in as they are decoded.
    dropped: Rc<RefCell<Vec<Region>>>,
    zoom: f32,
    pointer: Option<[f32; 2]>,
    since_stats: f32,
}

impl Demo {
    async fn new(device: &Device) -> Result<Demo> {
        let mut demo = Demo {
            stars: Vec::new(),
            random: fastrand::Rng::with_seed(7),
            glowing: Sprites::with_blend(device, Blend::ADDITIVE).await?,
            solid: Sprites::new(device).await?,
            sparks: vec![Region::of(&spark(device)?)],
            dropped: Rc::default(),
            zoom: 1.0,
            pointer: None,
            since_stats: STATS_PERIOD,
        };
        demo.set_count(FIRST_COUNT);
        Ok(demo)
    }

    fn set_count(&mut self, count: usize) {
        self.stars.resize_with(count, || Star::new(&mut self.random));
    }

    fn camera(&self, device: &Device) -> Camera {
        let [width, height] = device.size().map(|side| side as f32);
        Camera { center: [-190.0, -60.0], zoom: self.zoom * (width * height).sqrt() / RADIUS * 0.58, rotation: 0.3 }
    }

    fn load(&self, device: &Device, files: Vec<File>) {
        let dropped = self.dropped.clone();
        spawn(device, async move |device| {
            let (mut regions, mut result) = (Vec::new(), Ok(()));
            for file in &files {
                let smooth = TextureDesc { mips: Mips::Generated, premultiplied: true, ..Default::default() };
                match device.load_texture(file, smooth).await {
                    Ok(texture) => regions.push(Region::of(&texture)),
                    Err(error) => result = Err(error),
                }
            }
            if !regions.is_empty() {
                device.emit("images", regions.len());
                dropped.replace(regions);
            }
            result
        });
    }

    fn tell_stats(&self, device: &Device) {
        let Stats { simulation, gl, frame, last, .. } = device.stats();
        let timings = [simulation, gl, frame].map(|timing| [timing.p50, timing.p95].map(f64::from));
        let counts = [last.draws.into(), last.instances as f64, last.uploaded_bytes as f64];
        device.emit("stats", [timings.as_flattened(), &counts].concat());
    }
}

impl App for Demo {
    fn event(&mut self, device: &Device, event: Event) -> Result {
        match event {
            Event::Message { name, value } if name == "count" => {
                self.set_count(value.as_f64().unwrap_or(0.0).min(MOST) as usize);
            }
            Event::Files(files) => self.load(device, files),
            Event::Wheel([_, down]) => self.zoom = (self.zoom * (-down * 0.002).exp()).clamp(0.5, 30.0),
            Event::Pointer(pointer) => {
                let [x, y] = self.camera(device).to_world(pointer.position, device.size());
                self.pointer = (pointer.buttons != 0).then_some([x, y / SLANT]);
            }
            _ => {}
        }
        Ok(())
    }

    fn step(&mut self, device: &Device, seconds: f32) -> Result {
        let ([pointer_x, pointer_y], force) = self.pointer.map_or(([0.0; 2], 0.0), |at| (at, 90_000.0 * seconds));
        let relax = 1.0 - seconds * 1.2;
        for star in &mut self.stars {
            // Two shears turn it without drifting outwards, and without a sine.
            let (turn, [x, y]) = (star.speed * seconds, &mut star.orbit);
            *x -= *y * turn;
            *y += *x * turn;
            let (away_x, away_y) = (*x + star.push[0] - pointer_x, *y + star.push[1] - pointer_y);
            let push = force / (away_x * away_x + away_y * away_y + 4000.0);
            star.push = [star.push[0] * relax + away_x * push, star.push[1] * relax + away_y * push];
            star.rotation += star.spin * seconds;
        }
        self.since_stats += seconds;
        if self.since_stats >= STATS_PERIOD {
            self.since_stats = 0.0;
            self.tell_stats(device);
        }
        Ok(())
    }

    fn draw(&mut self, device: &Device) -> Result {
        let (camera, dropped) = (self.camera(device), self.dropped.borrow());
        let own = !dropped.is_empty();
        let (sprites, regions) = if own { (&mut self.solid, &*dropped) } else { (&mut self.glowing, &self.sparks) };
        // Fewer stars are larger, so that the galaxy keeps its brightness.
        let size = (FIRST_COUNT as f32 / self.stars.len() as f32).powf(0.4).min(8.0) * if own { 2.5 } else { 1.0 };
        sprites.clear();
        for (region, stars) in regions.iter().zip(self.stars.chunks(self.stars.len().div_ceil(regions.len()).max(1))) {
            let scale = size / region.size()[0].max(region.size()[1]);
            for star in stars {
                let position = [star.orbit[0] + star.push[0], (star.orbit[1] + star.push[1]) * SLANT];
                let (scale, tint) = ([star.size * scale; 2], if own { [255; 4] } else { star.tint });
                sprites.push(region, Sprite { position, scale, rotation: star.rotation, tint, layer: 0 });
            }
        }
        device.pass(PassDesc::clear([0.027, 0.024, 0.055, 1.0]), |pass| sprites.draw(pass, &camera))
    }
}

/// A glow with four rays. It is cheaper to compute again than to keep.
fn spark(device: &Device) -> Result<Texture> {
    const SIDE: u32 = 64;
    let recovery = Recovery::regenerate(|_, texture: &Texture| {
        let texels = (0..SIDE * SIDE).map(|at| {
            let [x, y] = [at % SIDE, at / SIDE].map(|texel| ((texel as f32 + 0.5) / SIDE as f32 * 2.0 - 1.0).abs());
            let fade = (1.0 - x.hypot(y)).max(0.0);
            [((fade.powi(3) * 1.3 + fade * (-x * y * 90.0).exp()).min(1.0) * 255.0) as u8; 4]
        });
        texture.write(&texels.collect::<Vec<_>>())
    });
    device.blank_texture(TextureDesc { mips: Mips::Generated, premultiplied: true, recovery, ..[SIDE; 2].into() })
}

fn main() {
    let thread = if query("thread").as_deref() == Some("page") { Thread::Page } else { Thread::Worker };
    run(Config { thread, dev_tools: true, max_pixel_ratio: 2.0, ..Config::default() }, Demo::new);
}
