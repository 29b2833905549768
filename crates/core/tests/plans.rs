//! Calls in, restore plans out.

use rekindle_core::calls::{Blob, Calls, HEAP, Id, Kind, NO_DATA, Op, PIXEL_BUFFER, Stream};
use rekindle_core::gl::*;
use rekindle_core::{BlobKind, Fidelity, Keeper, Options, Profile};

const SIDE: i32 = 16;
const FRAME_MS: f64 = 16.0;

/// A keeper with a host that runs nothing, and whose fences signal at once, and whose memory is always fresh.
struct Bench {
    keeper: Keeper,
    now: f64,
}

impl Bench {
    fn new(options: Options) -> Bench {
        let profile =
            Profile::from_words(&[1, 64, 64, 1, 1, 0, 0, 4096, 4096, 4096, 16, 16, 256, 256, 4, 4, 24, 256, 4]);
        let mut bench = Bench { keeper: Keeper::new(profile, options), now: 0.0 };
        let program = bench.create(Kind::Program);
        let interface = bench.keeper.new_blob(0, BlobKind::Value);
        bench.run(|calls| {
            calls.link_program(program);
            calls.linked(program, interface, &[SAMPLER_2D, 1]);
            calls.use_program(program);
        });
        bench
    }

    fn run(&mut self, write: impl FnOnce(&mut Stream)) -> Vec<(Op, Vec<u32>)> {
        let mut calls = Stream::default();
        write(&mut calls);
        self.keeper.submit(calls.words());
        self.output()
    }

    fn output(&mut self) -> Vec<(Op, Vec<u32>)> {
        let words = self.keeper.output();
        let calls: Vec<_> = Calls(words).map(|call| (call.op, call.args.to_vec())).collect();
        let mut at = 0;
        for (op, args) in &calls {
            match op {
                Op::Poll => words[at + 1] = 1,
                Op::Reserve => words[at + 4] = 1,
                _ => {}
            }
            at += 1 + args.len();
        }
        self.keeper.executed();
        calls
    }

    fn create(&mut self, kind: Kind) -> Id {
        let id = self.keeper.new_id();
        self.run(|calls| calls.create(kind, id, 0));
        id
    }

    fn bytes(&mut self, length: u32) -> Blob {
        self.keeper.new_blob(length, BlobKind::Bytes)
    }

    fn texture(&mut self, data: Blob) -> Id {
        let id = self.create(Kind::Texture);
        self.run(|calls| {
            calls.bind_texture(TEXTURE_2D, id);
            calls.tex_image(TEXTURE_2D, 0, RGBA8, SIDE, SIDE, 1, RGBA, UNSIGNED_BYTE, data, 0, 1024);
            calls.bind_texture(TEXTURE_2D, 0);
        });
        id
    }

    /// A texture and its framebuffer.
    fn target(&mut self) -> (Id, Id) {
        let (texture, framebuffer) = (self.texture(NO_DATA), self.create(Kind::Framebuffer));
        self.run(|calls| {
            calls.bind_framebuffer(FRAMEBUFFER, framebuffer);
            calls.framebuffer_texture_2d(FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, texture, 0);
        });
        (texture, framebuffer)
    }

    /// The framebuffer of a larger target.
    fn painting(&mut self, side: i32) -> Id {
        let (color, framebuffer) = self.target();
        self.run(|calls| {
            calls.bind_texture(TEXTURE_2D, color);
            calls.tex_image(TEXTURE_2D, 0, RGBA8, side, side, 1, RGBA, UNSIGNED_BYTE, NO_DATA, 0, 0);
        });
        framebuffer
    }

    fn draw(&mut self, from: Id, into: Id, clear: bool) -> Vec<(Op, Vec<u32>)> {
        self.run(|calls| {
            calls.bind_framebuffer(FRAMEBUFFER, into);
            calls.bind_texture(TEXTURE_2D, from);
            if clear {
                calls.clear(COLOR_BUFFER_BIT);
            }
            calls.draw_arrays(TRIANGLES, 0, 3);
        })
    }

    /// Ends a frame, and returns the upkeep that follows it.
    fn frame(&mut self) -> Vec<(Op, Vec<u32>)> {
        self.now += FRAME_MS;
        self.keeper.present(self.now);
        self.keeper.tend(self.now, true);
        self.output()
    }

    fn restore(&mut self) -> Vec<(Op, Vec<u32>)> {
        self.keeper.lose(self.now);
        self.keeper.restore(self.now);
        self.output()
    }
}

fn count(calls: &[(Op, Vec<u32>)], op: Op) -> usize {
    calls.iter().filter(|call| call.0 == op).count()
}

#[test]
fn a_scene_that_is_redrawn_replays_one_frame_and_reads_nothing_back() {
    let mut bench = Bench::new(Options::default());
    let (color, framebuffer) = bench.target();
    for _ in 0..1000 {
        bench.draw(0, framebuffer, true);
        bench.draw(color, 0, false);
        assert_eq!(count(&bench.frame(), Op::ReadPixels), 0);
    }
    assert_eq!(count(&bench.restore(), Op::DrawArrays), 2);
}

#[test]
fn content_that_builds_on_itself_replays_only_from_its_checkpoint() {
    let mut bench = Bench::new(Options::default());
    let mut pair = [bench.target(), bench.target()];
    let mut reads = 0;
    for _ in 0..1000 {
        pair.reverse();
        bench.draw(pair[0].0, pair[1].1, true);
        reads += count(&bench.frame(), Op::ReadPixels);
    }
    assert!((4..=20).contains(&reads), "{reads} reads in 16 seconds");
    let draws = count(&bench.restore(), Op::DrawArrays);
    assert!(draws < 200, "{draws} draws");
    assert_eq!(pair.map(|(color, _)| bench.keeper.fidelity(color)), [Fidelity::EXACT; 2]);
}

#[test]
fn a_checkpoint_is_spilled_only_once_no_other_is_about_to_replace_it() {
    let mut bench = Bench::new(Options { resident_bytes: 0, ..Options::default() });
    let framebuffer = bench.painting(128);
    let mut spills = |is_painting: bool| -> usize {
        let frame = |_| {
            is_painting.then(|| bench.draw(0, framebuffer, false));
            count(&bench.frame(), Op::Spill)
        };
        (0..1000).map(frame).sum()
    };
    assert_eq!(spills(true), 0);
    assert!(spills(false) > 0);
}

#[test]
fn a_large_upload_is_spilled_a_slice_at_a_time() {
    let mut bench = Bench::new(Options::default());
    let (buffer, data) = (bench.create(Kind::Buffer), bench.bytes(20 << 20));
    bench.run(|calls| {
        calls.bind_buffer(ARRAY_BUFFER, buffer);
        calls.buffer_data(ARRAY_BUFFER, 20 << 20, STATIC_DRAW, data, 0);
    });
    let mut ends = Vec::new();
    for _ in 0..300 {
        assert_eq!(bench.keeper.ledger().resident, if ends.len() < 20 { 20 << 20 } else { 0 });
        bench.draw(0, 0, true);
        ends.extend(bench.frame().into_iter().filter(|call| call.0 == Op::Spill).map(|call| call.1[1] >> 20));
    }
    assert_eq!(ends, Vec::from_iter(1..=20));
}

#[test]
fn a_slow_frame_pays_for_one_slice_of_a_checkpoint_and_never_for_a_read_into_fresh_memory() {
    let mut bench = Bench::new(Options::default());
    let framebuffer = bench.painting(1024);
    let (mut warmed, mut fetched) = (0, 0);
    for _ in 0..200 {
        bench.draw(0, framebuffer, false);
        let upkeep = [(); 4].map(|()| bench.frame()).concat();
        assert!(count(&upkeep, Op::Zero) + count(&upkeep, Op::GetBufferSubData) <= 1);
        for (op, args) in upkeep {
            match (op, args.as_slice()) {
                (Op::Zero, [.., length]) => warmed += length,
                (Op::GetBufferSubData, [.., length]) => fetched += length,
                _ => {}
            }
            assert!(fetched <= warmed);
        }
    }
    assert!(fetched >= 8 << 20, "{fetched} bytes");
}

#[test]
fn many_small_targets_are_read_a_few_at_a_time_and_share_their_fetches() {
    let mut bench = Bench::new(Options::default());
    let tiles = [(); 200].map(|()| bench.target());
    tiles.iter().for_each(|&(_, framebuffer)| _ = bench.draw(0, framebuffer, true));
    let mut reads = 0;
    for _ in 0..300 {
        tiles.iter().for_each(|&(color, _)| _ = bench.draw(color, 0, false));
        let upkeep = bench.frame();
        assert!(count(&upkeep, Op::ReadPixels) <= 32 && count(&upkeep, Op::GetBufferSubData) <= 1);
        reads += count(&upkeep, Op::ReadPixels);
    }
    assert_eq!(reads, tiles.len());
    assert_eq!(count(&bench.restore(), Op::DrawArrays), tiles.len());
    assert!(tiles.iter().all(|&(color, _)| bench.keeper.fidelity(color) == Fidelity::EXACT));
}

#[test]
fn many_targets_that_are_painted_now_and_then_all_get_their_checkpoints() {
    let mut bench = Bench::new(Options::default());
    let tiles = [(); 80].map(|()| bench.target());
    let mut reads = 0;
    for frame in 0..600 {
        tiles.iter().skip(frame % 8).step_by(8).for_each(|&(_, framebuffer)| _ = bench.draw(0, framebuffer, false));
        reads += count(&bench.frame(), Op::ReadPixels);
    }
    let draws = count(&bench.restore(), Op::DrawArrays);
    assert!(reads <= 10 * tiles.len() && draws <= 2000, "{reads} reads, and {draws} draws to replay");
}

#[test]
fn a_painting_holds_no_more_than_its_checkpoint_and_the_next() {
    let mut bench = Bench::new(Options::default());
    let framebuffer = bench.painting(1024);
    let mut most = 0;
    for _ in 0..1000 {
        bench.draw(0, framebuffer, false);
        bench.frame();
        most = most.max(bench.keeper.ledger().retained);
    }
    assert_eq!(most, 8 << 20);
}

#[test]
fn past_the_journals_bound_content_is_stale_and_reading_it_is_noticed() {
    let mut bench = Bench::new(Options { journal_bytes: 0, ..Options::default() });
    let (color, framebuffer) = bench.target();
    for _ in 0..60 {
        bench.draw(0, framebuffer, false);
        bench.frame();
    }
    bench.restore();
    assert!(bench.keeper.fidelity(color).stale_since().is_some_and(|time| time > 0.0 && time < bench.now));
    assert!(!bench.keeper.has_misled());
    bench.run(|calls| calls.read_pixels(0, 0, 1, 1, RGBA, UNSIGNED_BYTE, HEAP, 0));
    assert!(bench.keeper.has_misled());
}

#[test]
fn a_texture_is_filled_before_its_first_use_and_after_each_eviction() {
    let mut bench = Bench::new(Options::default());
    let data = bench.bytes(1024);
    let texture = bench.texture(data);
    bench.frame();
    assert_eq!(count(&bench.restore(), Op::TexSubImage), 0);
    for _ in 0..2 {
        let calls = bench.draw(texture, 0, false);
        let position = |op| calls.iter().position(|call| call.0 == op).unwrap();
        assert!(position(Op::TexSubImage) < position(Op::DrawArrays));
        assert_eq!(count(&bench.draw(texture, 0, false), Op::TexSubImage), 0);
        assert!(bench.keeper.evict(texture));
    }
}

#[test]
fn a_texture_that_a_frame_waits_for_is_loaded_and_filled_first_and_alone() {
    let mut bench = Bench::new(Options { keep_canvas: false, ..Options::default() });
    let blobs = [(); 3].map(|()| bench.bytes(1024));
    let textures = blobs.map(|blob| bench.texture(blob));
    bench.frame();
    bench.restore();
    let uploads = |calls: Vec<(Op, Vec<u32>)>| -> Vec<Blob> {
        calls.into_iter().filter(|(op, _)| *op == Op::TexSubImage).map(|(_, args)| args[10]).collect()
    };

    assert!(bench.keeper.hasten(textures[2]) && bench.keeper.hasten(textures[2]));
    assert_eq!(bench.output(), [(Op::Want, vec![blobs[2]])]);
    assert!(bench.keeper.fill(u64::MAX));
    assert_eq!(uploads(bench.output()), [blobs[2]]);
    assert!(!bench.keeper.hasten(textures[2]) && !bench.keeper.has_hastened());
    assert!(!bench.keeper.fill(u64::MAX));
    assert_eq!(uploads(bench.output()), blobs[..2]);
}

#[test]
fn a_rejected_call_changes_nothing() {
    let plan = |spoil: fn(&mut Stream, Id)| {
        let mut bench = Bench::new(Options::default());
        let texture = bench.texture(NO_DATA);
        bench.run(|calls| calls.bind_texture(TEXTURE_2D, texture));
        bench.run(|calls| spoil(calls, texture));
        bench.frame();
        let mut plan = bench.restore();
        bench.keeper.fill(u64::MAX);
        plan.extend(bench.output());
        plan
    };
    let spoiled = plan(|calls, texture| {
        calls.bind_texture(TEXTURE_CUBE_MAP, texture);
        calls.tex_image(TEXTURE_2D, 0, RGBA8, 5000, 1, 1, RGBA, UNSIGNED_BYTE, NO_DATA, 0, 0);
        calls.tex_image(TEXTURE_2D, 0, RGBA8, 1, 1, 1, RGBA, FLOAT, NO_DATA, 0, 0);
        calls.tex_storage_2d(TEXTURE_2D, 9, RGBA8, 4, 4);
        calls.tex_parameteri(TEXTURE_2D, TEXTURE_MAG_FILTER, LINEAR_MIPMAP_LINEAR as i32);
        calls.blend_func(CONSTANT_COLOR, CONSTANT_ALPHA);
        calls.viewport(0, 0, -1, 1);
        calls.active_texture(TEXTURE0 + 16);
        calls.pixel_storei(UNPACK_ALIGNMENT, 3);
    });
    assert_eq!(spoiled, plan(|_, _| {}));
}

#[test]
fn a_deleted_texture_lives_while_a_framebuffer_holds_it() {
    let mut bench = Bench::new(Options::default());
    let (color, framebuffer) = bench.target();
    let is_made = |bench: &mut Bench| {
        (0..30).for_each(|_| _ = bench.frame());
        bench.restore().contains(&(Op::Create, vec![Kind::Texture as u32, color, 0]))
    };
    bench.run(|calls| {
        calls.bind_framebuffer(FRAMEBUFFER, 0);
        calls.delete(Kind::Texture, color);
    });
    assert!(is_made(&mut bench));
    bench.run(|calls| calls.delete(Kind::Framebuffer, framebuffer));
    assert!(!is_made(&mut bench));
}

#[test]
fn many_small_uploads_end_in_one_mirror() {
    let mut bench = Bench::new(Options::default());
    let buffer = bench.create(Kind::Buffer);
    bench.run(|calls| {
        calls.bind_buffer(ARRAY_BUFFER, buffer);
        calls.buffer_data(ARRAY_BUFFER, 1 << 16, DYNAMIC_DRAW, NO_DATA, 0);
    });
    for index in 0..5000 {
        let (page, at, _) = bench.keeper.room(100);
        bench.run(|calls| calls.buffer_sub_data(ARRAY_BUFFER, index * 37 % 60_000, page, at, 100));
        bench.frame();
        assert!(bench.keeper.ledger().retained <= 3 << 16);
    }
}

#[test]
fn small_uploads_leave_their_page_once_they_are_no_longer_rewritten() {
    let mut bench = Bench::new(Options::default());
    let texture = bench.texture(NO_DATA);
    let mut copies = 0;
    for _ in 0..100 {
        let (page, at, _) = bench.keeper.room(1024);
        bench.run(|calls| {
            calls.bind_texture(TEXTURE_2D, texture);
            calls.tex_sub_image(TEXTURE_2D, 0, 0, 0, 0, SIDE, SIDE, 1, RGBA, UNSIGNED_BYTE, page, at, 1024);
        });
        copies += count(&bench.frame(), Op::Copy);
    }
    assert_eq!(copies, 0);
    assert_eq!((0..100).map(|_| count(&bench.frame(), Op::Copy)).sum::<usize>(), 1);
}

#[test]
fn a_draw_depends_on_pixels_that_were_read_into_its_buffer() {
    let mut bench = Bench::new(Options::default());
    let ((_, source), (_, shown), buffer) = (bench.target(), bench.target(), bench.create(Kind::Buffer));
    bench.draw(0, source, true);
    bench.run(|calls| {
        calls.bind_buffer(PIXEL_PACK_BUFFER, buffer);
        calls.buffer_data(PIXEL_PACK_BUFFER, 1024, STREAM_DRAW, NO_DATA, 0);
        calls.read_pixels(0, 0, SIDE, SIDE, RGBA, UNSIGNED_BYTE, PIXEL_BUFFER, 0);
    });
    bench.frame();
    bench.run(|calls| {
        calls.bind_buffer(ARRAY_BUFFER, buffer);
        calls.vertex_attrib_pointer(0, 4, FLOAT, false, 0, 0);
        calls.enable_vertex_attrib_array(0);
    });
    bench.draw(0, shown, true);
    // Now only the second draw needs the first.
    bench.run(|calls| {
        calls.buffer_data(ARRAY_BUFFER, 1024, STREAM_DRAW, NO_DATA, 0);
        calls.bind_framebuffer(FRAMEBUFFER, source);
        calls.clear(COLOR_BUFFER_BIT);
    });
    bench.frame();
    assert_eq!(count(&bench.restore(), Op::DrawArrays), 2);
}

#[test]
fn a_canvas_of_any_size_can_be_weighed() {
    let mut bench = Bench::new(Options::default());
    bench.run(|calls| calls.resize(u32::MAX, u32::MAX));
    assert!(bench.keeper.ledger().gpu <= 1 << 36);
}

#[test]
fn a_smaller_gpu_is_named() {
    let mut bench = Bench::new(Options::default());
    bench.texture(NO_DATA);
    let small = Profile { max_texture_size: 8, texture_units: 16, ..Profile::default() };
    assert_eq!(bench.keeper.shortfall(&small).unwrap(), "the new GPU falls short in MAX_TEXTURE_SIZE: 16 is over 8");
}

#[test]
fn losses_that_come_faster_than_checkpoints_do_not_lengthen_the_replay() {
    let mut bench = Bench::new(Options::default());
    let (_, painting) = bench.target();
    for _ in 0..200 {
        bench.draw(0, painting, false);
        assert!(count(&bench.restore(), Op::DrawArrays) <= 20);
        bench.frame();
    }
}

#[test]
fn the_end_of_a_long_chain_of_passes_keeps_the_history_of_every_link() {
    let mut bench = Bench::new(Options::default());
    let links = [(); 30].map(|()| bench.target());
    for (_, framebuffer) in links {
        bench.draw(0, framebuffer, true);
        bench.frame();
    }
    links.windows(2).for_each(|pair| _ = bench.draw(pair[0].0, pair[1].1, false));
    bench.frame();
    links[..29].iter().for_each(|&(_, framebuffer)| _ = bench.draw(0, framebuffer, true));
    bench.frame();
    assert_eq!(count(&bench.restore(), Op::DrawArrays), 30 + 29 + 29);
    assert_eq!(bench.keeper.fidelity(links[29].0), Fidelity::EXACT);
}

#[test]
fn a_saved_target_that_is_painted_again_is_followed_again() {
    let mut bench = Bench::new(Options::default());
    let [(baked, bakery), (_, result)] = [(); 2].map(|()| bench.target());
    bench.draw(0, bakery, true);
    for _ in 0..600 {
        bench.draw(baked, 0, false);
        bench.frame();
    }
    assert_eq!(count(&bench.restore(), Op::DrawArrays), 1);
    for (from, into) in [(0, bakery), (baked, result), (0, bakery), (0, 0)] {
        bench.draw(from, into, true);
        bench.frame();
    }
    assert_eq!(count(&bench.restore(), Op::DrawArrays), 4);
}

#[test]
fn a_flood_of_small_writes_is_merged_a_few_frames_at_a_time() {
    let mut bench = Bench::new(Options::default());
    let buffer = bench.create(Kind::Buffer);
    bench.run(|calls| {
        calls.bind_buffer(ARRAY_BUFFER, buffer);
        calls.buffer_data(ARRAY_BUFFER, 1 << 20, DYNAMIC_DRAW, NO_DATA, 0);
    });
    let mut merged = Vec::new();
    for frame in 0..40 {
        for write in 0..1000 {
            let (data, at, _) = bench.keeper.room(16);
            bench.run(|calls| calls.buffer_sub_data(ARRAY_BUFFER, (frame * 1000 + write) * 16, data, at, 16));
        }
        merged.push(count(&bench.frame(), Op::Copy));
    }
    assert!(merged.iter().all(|&copies| copies <= 2000) && merged.iter().sum::<usize>() >= 38_000, "{merged:?}");
}
