//! The game itself: keep a flame alive by catching embers and dodging rain.

pub const FIELD: [f32; 2] = [800.0, 600.0];
pub const FLAME_HEIGHT: f32 = 540.0;
const REACH: f32 = 36.0;
const SPEED: f32 = 900.0;
const LIVES: u32 = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Ember,
    Rain,
    /// Only for show.
    Spark,
}

pub struct Thing {
    pub kind: Kind,
    pub position: [f32; 2],
    velocity: [f32; 2],
    pub age: f32,
}

pub struct Round {
    pub flame: f32,
    pub things: Vec<Thing>,
    pub score: u32,
    pub lives: u32,
    pub time: f32,
    next_fall: f32,
    random: fastrand::Rng,
}

impl Round {
    pub fn new(seed: u64) -> Round {
        let random = fastrand::Rng::with_seed(seed);
        Round { flame: FIELD[0] / 2.0, things: Vec::new(), score: 0, lives: LIVES, time: 0.0, next_fall: 0.0, random }
    }

    /// Moves the flame towards `goal`, and gives what it touched.
    pub fn step(&mut self, seconds: f32, goal: f32) -> Option<Kind> {
        self.time += seconds;
        let stride = (goal - self.flame).clamp(-SPEED * seconds, SPEED * seconds);
        self.flame = (self.flame + stride).clamp(REACH, FIELD[0] - REACH);
        self.emit_spark(40.0, -160.0);
        if self.time >= self.next_fall {
            self.next_fall = self.time + 0.15 + 8.0 / (self.time + 20.0);
            let kind = if self.random.bool() { Kind::Ember } else { Kind::Rain };
            let position = [REACH + self.random.f32() * (FIELD[0] - 2.0 * REACH), -REACH];
            let velocity = [0.0, 160.0 + self.time * 4.0 + self.random.f32() * 120.0];
            self.things.push(Thing { kind, position, velocity, age: 0.0 });
        }
        for Thing { position, velocity, age, .. } in &mut self.things {
            *position = [0, 1].map(|axis| position[axis] + velocity[axis] * seconds);
            *age += seconds;
        }
        self.things.retain(|it| if it.kind == Kind::Spark { it.age < 1.0 } else { it.position[1] < FIELD[1] + REACH });

        let touches = |it: &Thing| (it.position[0] - self.flame).hypot(it.position[1] - FLAME_HEIGHT) < REACH;
        let touched = self.things.iter().position(|it| it.kind != Kind::Spark && touches(it))?;
        let kind = self.things.remove(touched).kind;
        if kind == Kind::Ember {
            self.score += 1;
            (0..40).for_each(|_| self.emit_spark(300.0, -80.0));
        } else {
            self.lives = self.lives.saturating_sub(1);
        }
        Some(kind)
    }

    fn emit_spark(&mut self, spread: f32, rise: f32) {
        let [x, y] = [(); 2].map(|()| (self.random.f32() * 2.0 - 1.0) * spread);
        self.things.push(Thing {
            kind: Kind::Spark,
            position: [self.flame, FLAME_HEIGHT],
            velocity: [x, y + rise],
            age: 0.0,
        });
    }
}
