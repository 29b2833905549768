//! For development: loses the context at seeded random calls.

use fastrand::Rng;
use rekindle_core::calls::Calls;

/// The most calls between two losses, not counting those of a restore.
const MOST_CALLS: u32 = 4000;

pub(crate) struct Chaos {
    random: Rng,
    calls_left: u32,
}

impl Chaos {
    pub fn new(seed: &str) -> Chaos {
        let seed = seed.bytes().fold(1, |state: u64, byte| state.wrapping_mul(31).wrapping_add(byte.into()));
        let mut chaos = Chaos { random: Rng::with_seed(seed), calls_left: 0 };
        chaos.draw();
        chaos
    }

    /// Evenly over the orders of magnitude, so that both start-up and the steady state get their share.
    fn draw(&mut self) {
        self.calls_left = self.random.u32(..MOST_CALLS) >> self.random.u32(..8);
    }

    /// How many of these words are to run before the next loss, if it comes among them.
    pub fn words_before_loss(&mut self, words: &[u32]) -> Option<usize> {
        let mut calls = Calls(words);
        while self.calls_left > 0 {
            calls.next()?;
            self.calls_left -= 1;
        }
        self.draw();
        Some(words.len() - calls.0.len())
    }
}
