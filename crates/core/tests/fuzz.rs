//! No stream of words can make the core panic. `FUZZ_STREAMS=1000000` makes a longer run.

use rekindle_core::calls::{Calls, Op, TABLE};
use rekindle_core::gl::*;
use rekindle_core::json::Json;
use rekindle_core::{BlobKind, Keeper, Options, Profile};

/// Words that get calls past their first check, by the name of the argument.
fn likely(name: &str) -> &'static [u32] {
    match name {
        "target" | "from" | "to" | "face" | "renderbuffer_target" => &[
            TEXTURE_2D,
            TEXTURE_2D,
            TEXTURE_3D,
            TEXTURE_2D_ARRAY,
            TEXTURE_CUBE_MAP,
            TEXTURE_CUBE_MAP_POSITIVE_X,
            ARRAY_BUFFER,
            PIXEL_UNPACK_BUFFER,
            PIXEL_PACK_BUFFER,
            TRANSFORM_FEEDBACK_BUFFER,
            FRAMEBUFFER,
            RENDERBUFFER,
            TRANSFORM_FEEDBACK,
        ],
        "internal" => &[RGBA8, RGBA, RGBA32F, DEPTH24_STENCIL8, 0x83F0, 0x93B5],
        "format" => &[RGBA, RGBA, DEPTH_STENCIL, 0x83F0],
        "scalar" => &[UNSIGNED_BYTE, UNSIGNED_BYTE, FLOAT, UNSIGNED_INT_24_8, 0],
        "attachment" => &[COLOR_ATTACHMENT0, DEPTH_STENCIL_ATTACHMENT],
        "usage" => &[STATIC_DRAW],
        "mask" => &[COLOR_BUFFER_BIT, DEPTH_BUFFER_BIT | STENCIL_BUFFER_BIT],
        "name" => &[
            UNPACK_ROW_LENGTH,
            UNPACK_SKIP_ROWS,
            UNPACK_IMAGE_HEIGHT,
            UNPACK_FLIP_Y_WEBGL,
            TEXTURE_BASE_LEVEL,
            TEXTURE_MAX_LEVEL,
        ],
        "width" | "height" | "size" | "length" => &[4, 4, 8, 64],
        _ => &[0, 0, 0, 1, 1, 2, 3, 4],
    }
}

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    fn pick(&mut self, words: &[u32]) -> u32 {
        words[self.below(words.len())]
    }

    fn call(&mut self, keeper: &mut Keeper, ids: &[u32]) -> Vec<u32> {
        let uploads =
            [Op::TexImage, Op::TexSubImage, Op::BufferData, Op::BindTexture, Op::BindBuffer, Op::GenerateMipmap];
        let entry = TABLE
            [if self.below(3) == 0 { uploads[self.below(uploads.len())] as usize } else { self.below(TABLE.len()) }];
        let mut words = vec![0];
        let list = (0..entry.list.map_or(0, |_| self.below(6))).map(|_| ("", ""));
        for (name, kind) in entry.args.iter().copied().chain(list) {
            words.push(match kind {
                _ if self.below(25) == 0 => self.pick(&[u32::MAX, 1 << 31, i32::MAX as u32, 1 << 16, 31, 32, 4096]),
                "Id" | "Location" => self.pick(ids),
                "Blob" if self.below(2) == 0 => {
                    keeper.new_blob(256, [BlobKind::Bytes, BlobKind::Picture][self.below(2)])
                }
                _ => self.pick(likely(name)),
            });
        }
        if self.below(50) == 0 {
            words.truncate(1 + self.below(words.len()));
        }
        words[0] = entry.op as u32 | (words.len() as u32) << 8;
        words
    }
}

#[test]
fn random_streams_fold_and_restore_without_a_panic() {
    let streams = std::env::var("FUZZ_STREAMS").map_or(1500, |count| count.parse().unwrap());
    let mut uploads = 0;
    for seed in 0..streams {
        let mut random = Random(seed);
        let profile = [
            random.pick(&[1, 1, 0]),
            8,
            8,
            1,
            1,
            1,
            random.pick(&[0, 1]),
            4096,
            4096,
            4096,
            8,
            8,
            256,
            256,
            4,
            4,
            8,
            256,
            4,
        ];
        let options = Options {
            journal_bytes: random.pick(&[0, 40_000, 1 << 20]).into(),
            retained_bytes: 4000,
            ..Options::default()
        };
        let mut keeper = Keeper::new(Profile::from_words(&profile), options);
        let mut ids = vec![0];
        for kind in [0, 0, 1, 2, 3, 4, 5, 6, 8, 8, 8, 9, 10] {
            let id = keeper.new_id();
            keeper.record(&[Op::Create as u32 | 4 << 8, kind, id, 0]);
            ids.push(id);
        }
        for step in 0..400 {
            let now = f64::from(step) * 40.0;
            match random.below(60) {
                0 => keeper.restore(now),
                1 => _ = keeper.fill(100),
                2 => _ = keeper.evict(random.pick(&ids)),
                3 => keeper.report(now, &mut Json::default()),
                4 => keeper.submit(&[random.below(1 << 12) as u32, 0, 0, 0]),
                5..12 => {
                    keeper.present(now);
                    keeper.tend(now, true);
                }
                _ => {
                    let words = random.call(&mut keeper, &ids);
                    keeper.submit(&words);
                }
            }
            keeper.executed();
        }
        keeper.restore(1e6);
        keeper.fill(u64::MAX);
        let words = keeper.output();
        let mut calls = Calls(words);
        uploads += calls.by_ref().filter(|call| matches!(call.op, Op::TexImage | Op::BufferData)).count() as u64;
        assert!(calls.0.is_empty(), "seed {seed}: the plan is not a well-formed stream");
    }
    assert!(uploads > streams / 2, "the streams reach the model: {uploads} uploads");
}
