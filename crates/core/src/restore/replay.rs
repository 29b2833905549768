//! Rebuilds the journal's oldest snapshot, and replays what followed.

use super::fill::{Filling, can_wait, put, regenerate};
use super::structure::emit_rebuild;
use crate::blobs::BlobKind;
use crate::calls::{BAD_ID, Calls, Flow, Id, Kind, Op, Stream};
use crate::checkpoint::Workbench;
use crate::content::{Effects, Fidelity, Unpack};
use crate::gl::{ARRAY_BUFFER, RGBA, UNSIGNED_BYTE};
use crate::journal::{Epoch, Journal};
use crate::model::Model;
use crate::model::objects::IdSet;
use crate::model::objects::reserved::{DEFAULT_FEEDBACK, DEFAULT_VERTEX_ARRAY, SCRATCH_BUFFER};

/// Works out how true each content will be after a replay, and which versions that replay has to get right.
pub(crate) fn assess(journal: &Journal, head: &Model) {
    let start = journal.start(head);
    for (id, object) in start.objects.iter() {
        object.each_content(id, &mut |_, _, content| {
            content.unsaved().iter().for_each(|version| version.degrade(content.fallback_fidelity()));
        });
    }
    for version in journal.versions() {
        if !version.is_saved() {
            version.degrade(version.replayed.get());
        }
        version.imports.borrow().iter().for_each(|import| version.degrade(import.fidelity.get()));
    }
    journal.mark_required(head);
    // What an owner remakes is no longer tainted by what it was.
    for (id, object) in head.objects.iter().filter(|(_, object)| object.volatile) {
        object.each_content(id, &mut |_, _, content| {
            content.drawn.iter().for_each(|version| version.fidelity.set(Fidelity::EXACT))
        });
    }
}

/// The objects of the oldest snapshot that are filled before the replay, and those that are left for later.
fn split(journal: &Journal, head: &Model) -> (Vec<Id>, IdSet) {
    let start = journal.start(head);
    let touched = touched_by_replay(journal, start);
    let (mut now, mut later) = (Vec::new(), IdSet::default());
    for (id, object) in start.objects.iter().filter(|(_, object)| !object.images.is_empty()) {
        match head.objects.get(id) {
            _ if touched.contains(id) => now.push(id),
            Some(newest) if can_wait(newest) && can_wait(object) => _ = later.insert(id),
            Some(_) => now.push(id),
            None => {}
        }
    }
    (now, later)
}

/// Emits a `Want` of each store entry, but for the bytes of objects that are left for later.
pub(crate) fn emit_wants(journal: &Journal, head: &Model, fx: &mut Effects) {
    let (_, later) = split(journal, head);
    let count = fx.blobs.new_count();
    // With no last frame to go by, any buffer may be in the next; textures can have stand-ins.
    let can_wait = |id| later.contains(id) && (head.keeps_canvas() || head.objects.texture(id).is_some());
    for (id, object) in head.objects.iter().filter(|(id, _)| can_wait(*id)) {
        object.each_content(id, &mut |_, _, content| {
            content
                .best_patches()
                .iter()
                .filter(|patch| !patch.data.is_picture())
                .for_each(|patch| _ = patch.data.count_once(count));
        });
    }
    for kept in fx.blobs.each(0).filter(|kept| kept.kind != BlobKind::Value && kept.counted.get() != count) {
        fx.out.want(kept.id);
    }
}

/// Emits the restore of a journal whose open epoch is empty. Returns the objects that are left to fill.
pub(crate) fn emit_restore(journal: &Journal, head: &Model, fx: &mut Effects) -> IdSet {
    let start = journal.start(head);
    let (now, later) = split(journal, head);
    emit_rebuild(start, head, &now, Filling::Whole, fx);
    // The errors that the app has not asked for yet are those of the calls since it last did.
    fx.out.check(0, false);
    let mut checks = journal
        .epochs()
        .iter()
        .flat_map(|epoch| Calls(epoch.calls.words()))
        .filter(|call| call.op == Op::Check)
        .count();
    let ends = journal.epochs().iter().skip(1).map(|epoch| &epoch.start).chain([head]);
    for (epoch, end) in journal.epochs().iter().zip(ends) {
        emit_calls(epoch, epoch.number >= journal.lost_in, &mut checks, fx);
        emit_checkpoints(epoch, end, &later, fx);
    }
    later
}

/// Everything that the replayed calls can reach: what they bind, and what was bound before them.
fn touched_by_replay(journal: &Journal, start: &Model) -> IdSet {
    let mut touched = IdSet::default();
    let mut note = |id: Id| {
        if start.objects.get(id).is_some() {
            touched.insert(id);
        }
    };
    if !journal.epochs().is_empty() {
        start.bindings.each(&mut note);
    }
    for call in journal.epochs().iter().flat_map(|epoch| Calls(epoch.calls.words())) {
        match (call.op, call.args) {
            // Deleting the one that is bound binds the default.
            (Op::Delete, &[kind, _]) if kind == Kind::VertexArray as u32 => note(DEFAULT_VERTEX_ARRAY),
            (Op::Delete, &[kind, _]) if kind == Kind::TransformFeedback as u32 => note(DEFAULT_FEEDBACK),
            (Op::BindVertexArray, [0]) => note(DEFAULT_VERTEX_ARRAY),
            (Op::BindTransformFeedback, [_, 0]) => note(DEFAULT_FEEDBACK),
            (Op::BindVertexArray, &[id])
            | (Op::BindBuffer | Op::BindTexture | Op::BindFramebuffer | Op::BindTransformFeedback, &[_, id])
            | (Op::BindBufferBase | Op::BindBufferRange, &[_, _, id, ..])
            | (Op::FramebufferTextureLayer | Op::FramebufferTextureMultiview, &[_, _, id, ..])
            | (Op::FramebufferTexture2D | Op::FramebufferRenderbuffer, &[_, _, _, id, ..]) => note(id),
            _ => {}
        }
    }
    start.add_held(&mut touched);
    touched
}

/// Emits an epoch's calls: without its draws if nothing that is left depends on them, and with only the last check.
fn emit_calls(epoch: &Epoch, never_ran: bool, checks_left: &mut usize, fx: &mut Effects) {
    let draws = never_ran || epoch.versions.iter().any(|version| version.required.get() && !version.is_saved());
    let mut pixel_store = epoch.start.pixel_store;
    for call in Calls(epoch.calls.words()) {
        let wanted = match call.op {
            Op::Check => {
                *checks_left -= 1;
                *checks_left == 0
            }
            // WebGL rejected it, but a replay would pass `null` and might not be.
            op if (0..16).zip(call.args).any(|(index, &arg)| arg == BAD_ID && op.id_args() >> index & 1 != 0) => {
                emit_invalid_operation(&mut fx.out);
                false
            }
            Op::MultiDraw | Op::BlitFramebuffer => draws,
            op => draws || op.flow() != Flow::Draw,
        };
        if wanted {
            fx.out.push(call.op, call.args);
        }
        match (call.op, call.args) {
            (Op::PixelStorei, &[name, value]) => pixel_store.set(name, value, epoch.start.features.webgl2()),
            (Op::TexImage | Op::TexSubImage, &[target, level, .., width, height, _, _, _, data, _, _]) => {
                // The last frame of a stream is put right, so that what was drawn from it is too.
                if let Some(real) = fx.blobs.get(data).and_then(|picture| picture.real.get().cloned()) {
                    pixel_store.unpack.change_to(&Unpack::TIGHT, &mut fx.out);
                    fx.out.push(
                        Op::TexSubImage,
                        &[target, level, 0, 0, 0, width, height, 1, RGBA, UNSIGNED_BYTE, real.id, 0, real.bytes],
                    );
                    Unpack::TIGHT.change_to(&pixel_store.unpack, &mut fx.out);
                }
            }
            _ => {}
        }
    }
}

/// Raises the error of a call that names a deleted object, and changes nothing.
fn emit_invalid_operation(out: &mut Stream) {
    out.create(Kind::Buffer, SCRATCH_BUFFER, 0);
    out.delete(Kind::Buffer, SCRATCH_BUFFER);
    out.bind_buffer(ARRAY_BUFFER, SCRATCH_BUFFER);
}

/// Puts back the checkpoints of an epoch's versions, over whatever the replay made of them.
fn emit_checkpoints(epoch: &Epoch, end: &Model, unfilled: &IdSet, fx: &mut Effects) {
    let mut saved = epoch
        .versions
        .iter()
        .filter(|version| version.required.get() && version.is_saved() && !unfilled.contains(version.place.id))
        .peekable();
    if saved.peek().is_none() {
        return;
    }
    // Running queries would count our draws, but their results are not used after a loss.
    let mut bench = Workbench::borrow(end, fx);
    for version in saved {
        if let Some((image, patch)) = end.objects.image(version.place).zip(version.saved.get()) {
            put(&mut bench, version.place, image, patch);
            regenerate(&mut bench, version.place.id);
        }
    }
    bench.give_back();
}
