//! A small game in a worker. The page plays its sounds and talks to the portal; rekindle pauses both during a loss.

mod rules;

use rekindle::*;
use rules::{FIELD, FLAME_HEIGHT, Kind, Round};

#[derive(Clone, Copy, PartialEq)]
enum State {
    Ready,
    Playing,
    Paused,
    Over,
}

struct Game {
    round: Round,
    state: State,
    goal: f32,
    sprites: Sprites,
    spark: Region,
    ember: Region,
    disc: Region,
}

impl Game {
    async fn new(device: &Device) -> Result<Game> {
        let smooth = TextureDesc { mips: Mips::Generated, premultiplied: true, ..Default::default() };
        let atlas = device.load_texture("atlas.png", smooth).await?;
        let [spark, ember, disc] = [0, 2, 3].map(|index| Region::new(&atlas, Rect::new(index * 64, 0, 64, 64)));
        let sprites = Sprites::with_blend(device, Blend::ADDITIVE).await?;
        let mut game =
            Game { round: Round::new(1), state: State::Ready, goal: FIELD[0] / 2.0, sprites, spark, ember, disc };
        game.enter(device, State::Ready);
        Ok(game)
    }

    fn enter(&mut self, device: &Device, state: State) {
        if self.state == State::Over {
            self.round = Round::new(self.round.time.to_bits().into());
        }
        self.state = state;
        device.set_redraw(if state == State::Playing { Redraw::Continuous } else { Redraw::OnDemand });
        device.emit("state", ["ready", "playing", "paused", "over"][state as usize]);
        self.tell_score(device);
    }

    fn tell_score(&self, device: &Device) {
        device.emit("score", vec![self.round.score, self.round.lives]);
    }

    fn camera(device: &Device) -> Camera {
        let [across, down] = [0, 1].map(|axis| device.size()[axis] as f32 / FIELD[axis]);
        Camera { center: FIELD.map(|side| side / 2.0), zoom: across.min(down), rotation: 0.0 }
    }
}

impl App for Game {
    fn event(&mut self, device: &Device, event: Event) -> Result {
        let playing = self.state == State::Playing;
        match event {
            Event::Pointer(Pointer { action: PointerAction::Down, .. }) if !playing => {
                self.enter(device, State::Playing)
            }
            Event::Pointer(pointer) => self.goal = Game::camera(device).to_world(pointer.position, device.size())[0],
            Event::Key { code, pressed, repeat: false, .. } => match (code.as_str(), pressed) {
                ("Space" | "KeyP", true) => self.enter(device, if playing { State::Paused } else { State::Playing }),
                ("ArrowLeft", true) => self.goal = 0.0,
                ("ArrowRight", true) => self.goal = FIELD[0],
                ("ArrowLeft" | "ArrowRight", false) => self.goal = self.round.flame,
                _ => {}
            },
            Event::Visible(false) if playing => self.enter(device, State::Paused),
            _ => {}
        }
        Ok(())
    }

    fn step(&mut self, device: &Device, seconds: f32) -> Result {
        if self.state == State::Playing
            && let Some(kind) = self.round.step(seconds, self.goal)
        {
            device.emit("sound", if kind == Kind::Ember { "ember" } else { "rain" });
            self.tell_score(device);
            if self.round.lives == 0 {
                self.enter(device, State::Over);
            }
        }
        Ok(())
    }

    fn draw(&mut self, device: &Device) -> Result {
        self.sprites.clear();
        for thing in &self.round.things {
            let (region, scale, rotation, tint) = match thing.kind {
                Kind::Ember => (&self.ember, [0.6; 2], thing.age * 3.0, [255, 190, 80, 255]),
                Kind::Rain => (&self.disc, [0.35, 0.9], 0.0, [70, 140, 255, 255]),
                Kind::Spark => (&self.spark, [0.7 * (1.0 - thing.age); 2], thing.age * 5.0, [255, 110, 30, 170]),
            };
            self.sprites.push(region, Sprite { position: thing.position, scale, rotation, tint, layer: 0 });
        }
        for ring in 1..=self.round.lives + 1 {
            let scale = [ring as f32 * (0.42 + 0.02 * (self.round.time * 11.0).sin()); 2];
            let flame = Sprite { scale, tint: [255, 120, 40, 110], ..Sprite::at([self.round.flame, FLAME_HEIGHT]) };
            self.sprites.push(&self.disc, flame);
        }
        let camera = Game::camera(device);
        device.pass(PassDesc::clear([0.04, 0.035, 0.09, 1.0]), |pass| self.sprites.draw(pass, &camera))
    }
}

fn main() {
    run(Config { thread: Thread::Worker, redraw: Redraw::OnDemand, dev_tools: true, ..Config::default() }, Game::new);
}
