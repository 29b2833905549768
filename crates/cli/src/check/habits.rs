//! Warns of what makes a loss likelier, or a frame slower.

use super::probe::{Facts, FrameCounts};
use crate::report::Warning;

/// Chromium's caps on live contexts.
const PAGE_CAP: usize = 16;
const WORKER_CAP: usize = 4;
const MANY_DRAWS: u32 = 1000;
/// Memory that grows in this many frames, and never shrinks, is not just a level being loaded.
const GROWING_FRAMES: usize = 6;

/// Something that a frame should not do every time.
struct Habit {
    id: &'static str,
    count: fn(&FrameCounts) -> u32,
    from: u32,
    what: &'static str,
    cure: &'static str,
}

const HABITS: &[Habit] = &[
    Habit {
        id: "get-error",
        count: |frame| frame.get_error,
        from: 1,
        what: "calls of `getError`",
        cure: "each one waits for the GPU process: keep them to debug builds",
    },
    Habit {
        id: "read-pixels",
        count: |frame| frame.read_pixels,
        from: 1,
        what: "blocking calls of `readPixels`",
        cure: "read into a pixel buffer, and fetch it once a fence has signalled",
    },
    Habit {
        id: "finish",
        count: |frame| frame.finish,
        from: 1,
        what: "calls of `finish`",
        cure: "remove them, or poll a fence",
    },
    Habit {
        id: "buffer-reallocation",
        count: |frame| frame.reallocations,
        from: 1,
        what: "buffers reallocated with `bufferData`",
        cure: "allocate once, and update with `bufferSubData`",
    },
    Habit {
        id: "mergeable-draws",
        count: |frame| frame.mergeable_draws,
        from: MANY_DRAWS,
        what: "draws that differ from the last only in uniforms or range",
        cure: "draw them as instances, or from one buffer",
    },
];

/// `realms` holds the last frames of each page, frame or worker.
pub fn warnings(facts: &Facts, realms: &[Vec<FrameCounts>]) -> Vec<Warning> {
    let habits = HABITS.iter().filter_map(|habit| realms.iter().find_map(|frames| in_most_frames(habit, frames)));
    near_cap(facts).into_iter().chain(realms.iter().find_map(|frames| growth(frames))).chain(habits).collect()
}

fn near_cap(facts: &Facts) -> Option<Warning> {
    let live = || facts.contexts.iter().filter(|context| !context.lost);
    let on_page = (live().filter(|context| !context.in_worker).count(), PAGE_CAP, "on the page");
    let in_workers = live()
        .filter(|context| context.in_worker)
        .map(|first| (live().filter(|context| context.id.0 == first.id.0).count(), WORKER_CAP, "in one worker"));
    let (count, cap, place) =
        std::iter::once(on_page).chain(in_workers).find(|(count, cap, _)| count * 4 >= cap * 3)?;
    Some(Warning {
        id: "context-cap",
        evidence: format!("{count} contexts {place}; past {cap}, Chromium takes one away"),
        cure: "share one context between canvases, or release those out of view with `loseContext()`",
    })
}

fn growth(frames: &[FrameCounts]) -> Option<Warning> {
    let changes: Vec<_> = frames.windows(2).map(|pair| pair[1].gpu_bytes - pair[0].gpu_bytes).collect();
    let only_grows = changes.iter().all(|change| *change >= 0.0)
        && changes.iter().filter(|change| **change > 0.0).count() >= GROWING_FRAMES;
    only_grows.then(|| Warning {
        id: "memory-growth",
        evidence: format!(
            "GPU memory only grew, by about {:.0} KiB in {} frames",
            changes.iter().sum::<f64>() / 1024.0,
            changes.len()
        ),
        cure: "delete buffers and textures when they are replaced; running out of memory loses the context",
    })
}

fn in_most_frames(habit: &Habit, frames: &[FrameCounts]) -> Option<Warning> {
    let counts: Vec<_> = frames.iter().map(habit.count).filter(|count| *count >= habit.from).collect();
    // A third, since an app may draw at half our rate.
    let typical = counts.get(counts.len() / 2).filter(|_| counts.len() * 3 >= frames.len())?;
    Some(Warning { id: habit.id, evidence: format!("{}: {typical} a frame", habit.what), cure: habit.cure })
}
