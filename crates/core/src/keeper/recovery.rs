//! A loss, the restore, and the filling that follows it.

use super::Keeper;
use crate::Profile;
use crate::calls::{Id, Kind};
use crate::content::{Fidelity, Place};
use crate::gl::TEXTURE0;
use crate::json::Json;
use crate::model::objects::reserved::{CANVAS, DEFAULT_FRAMEBUFFER};
use crate::restore::{self, Filling};

impl Keeper {
    /// The context is gone. Calls can still be recorded.
    pub fn lose(&mut self, now: f64) {
        self.fx.now = now;
        if std::mem::take(&mut self.live) {
            self.journal.lost_in = self.fx.epoch;
        }
        self.end_round();
        self.forget_unfilled();
    }

    fn forget_unfilled(&mut self) {
        (self.unfilled, self.queued, self.hastened, self.ghost_frame) = Default::default();
    }

    /// Takes an object out of the background fill, and says whether it had no storage yet.
    pub(super) fn dequeue(&mut self, id: Id) -> bool {
        self.queued.remove(id);
        self.hastened.remove(id);
        self.unfilled.remove(id)
    }

    /// What a context with this profile lacks to take the model, in words.
    pub fn shortfall(&self, gpu: &Profile) -> Option<String> {
        let (name, needed, limit) = restore::shortfall(&self.model, gpu)?;
        let mut text = Json::default();
        text.raw("the new GPU falls short in ")
            .raw(name)
            .raw(": ")
            .number(needed.into())
            .raw(" is over ")
            .number(limit.into());
        Some(text.finish())
    }

    /// Tells the store what a restore and its first frame would need in memory, as things stand.
    pub fn want(&mut self) {
        self.seal();
        restore::emit_wants(&self.journal, &self.model, &mut self.fx);
    }

    /// Emits the rebuild of everything on a blank context. The store should have what [`Keeper::want`] asks for.
    ///
    /// Buffers and textures that no replayed call uses are left for later: see [`Keeper::prepare`] and [`Keeper::fill`].
    pub fn restore(&mut self, now: f64) {
        let last_restore = self.restored_in;
        self.rehearse(now);
        self.live = true;
        self.fx.blobs.each(0).for_each(|kept| {
            kept.set_spilled(0);
            kept.used.set(now);
        });
        self.schedule.note_activity(now);
        self.save_replayed(last_restore);
    }

    /// As [`Keeper::restore`], on a spare context that stands in until the real one is back.
    pub fn rehearse(&mut self, now: f64) {
        self.lose(now);
        self.seal();
        restore::assess(&self.journal, &self.model);
        self.unfilled = restore::emit_restore(&self.journal, &self.model, &mut self.fx);
        self.queued = self.unfilled.clone();
        self.restored_in = self.fx.epoch;
        self.just_restored = true;
        self.ghost_frame = self.model.presented && self.model.keeps_canvas();
    }

    /// As [`Keeper::rehearse`] but with no content, which is enough for any query but a read.
    pub fn rehearse_structure(&mut self) {
        self.forget_unfilled();
        let all: Vec<Id> =
            self.model.objects.iter().filter(|(_, object)| !object.images.is_empty()).map(|(id, _)| id).collect();
        restore::emit_rebuild(&self.model, &self.model, &all, Filling::StorageOnly, &mut self.fx);
        self.fx.out.check(0, false);
    }

    /// Whether calls that touch content have to be preceded by [`Keeper::prepare`].
    pub fn is_careful(&self) -> bool {
        self.ghost_frame || !self.unfilled.is_empty()
    }

    /// If an object is still without its storage and content: says so, has the store load that, and has
    /// [`Keeper::fill`] take it before the others.
    pub fn hasten(&mut self, id: Id) -> bool {
        let Some(object) = self.model.objects.get(id).filter(|_| self.unfilled.contains(id)) else { return false };
        self.queued.insert(id);
        if self.hastened.insert(id) {
            object.each_content(id, &mut |_, _, content| {
                content.best_patches().iter().for_each(|patch| self.fx.out.want(patch.data.id));
            });
        }
        true
    }

    /// Whether the next [`Keeper::fill`] takes only objects that have been hastened.
    pub fn has_hastened(&self) -> bool {
        !self.hastened.is_empty()
    }

    /// Emits the fills that the next call needs: a draw, or else any other call that touches content.
    /// [`Keeper::submit`] does this by itself.
    pub fn prepare(&mut self, draw: bool) {
        let mut ids = Vec::new();
        restore::each_reachable(&self.model, draw, &mut |id| ids.extend(self.unfilled.remove(id).then_some(id)));
        self.fill_now(&ids);
    }

    /// Emits a clear of the replayed last frame, if the next call writes to the canvas and takes it to be blank.
    pub fn prepare_canvas(&mut self) {
        if self.ghost_frame && self.model.bindings.draw_framebuffer == DEFAULT_FRAMEBUFFER {
            self.ghost_frame = false;
            self.model.emit_wipe(&mut self.fx.out);
        }
    }

    /// Before an object is deleted: if another holds it, it lives on, and this is the last chance to fill it.
    pub fn prepare_delete(&mut self, id: Id) {
        if self.dequeue(id) && self.holders.is_held(&self.model.objects, id) {
            self.fill_now(&[id]);
        }
    }

    fn fill_now(&mut self, ids: &[Id]) {
        ids.iter().for_each(|&id| _ = self.dequeue(id));
        restore::emit_fills(&self.model, ids, Filling::Whole, &mut self.fx);
    }

    /// Emits the fills of about `bytes` more, and at least one. Says whether any are left after that.
    pub fn fill(&mut self, bytes: u64) -> bool {
        let (mut ids, mut taken) = (Vec::new(), 0);
        let due = if self.has_hastened() { &mut self.hastened } else { &mut self.queued };
        while let Some(id) = due.first().filter(|_| taken < bytes.max(1)) {
            due.remove(id);
            taken += self.model.objects.get(id).map_or(0, |object| object.gpu_bytes()).max(4096);
            ids.push(id);
        }
        self.fill_now(&ids);
        self.is_filling()
    }

    /// Whether [`Keeper::fill`] has anything left to do.
    pub fn is_filling(&self) -> bool {
        !self.queued.is_empty()
    }

    /// Frees a texture's storage on the GPU until its next use. Says whether it could:
    /// its content must be retained, and no framebuffer may hold it.
    pub fn evict(&mut self, id: Id) -> bool {
        let model = &self.model;
        let Some(object) = model.objects.get(id).filter(|_| model.objects.texture(id).is_some()) else { return false };
        if self.holders.is_held(&model.objects, id)
            || !self.live
            || !restore::can_wait(object)
            || object.any_content(&|content| content.unsaved().is_some())
        {
            return false;
        }
        let was_filled = !self.dequeue(id);
        self.unfilled.insert(id);
        if was_filled {
            let (model, out) = (&self.model, &mut self.fx.out);
            out.delete(Kind::Texture, id);
            out.create(Kind::Texture, id, 0);
            out.active_texture(TEXTURE0);
            restore::emit_texture(model, id, out);
            let units = (0..).zip(&model.bindings.units).filter(|(_, unit)| unit.textures.contains(&id));
            units.for_each(|(index, _)| model.bindings.emit_unit(index, out));
            model.bindings.emit_for_uploads(out);
        }
        true
    }

    /// Whether the app has shown lost content, or read back content that is not exact.
    pub fn has_misled(&self) -> bool {
        self.fx.misled
    }

    /// Whether the canvas has been drawn to since it was last presented.
    pub fn has_new_frame(&self) -> bool {
        !self.model.presented
            && self.model.objects.content(Place::of(CANVAS)).is_some_and(|content| content.drawn.is_some())
    }

    /// A number that changes whenever the canvas is drawn to. Zero if it never was.
    pub fn frame_number(&self) -> u32 {
        self.model
            .objects
            .content(Place::of(CANVAS))
            .and_then(|content| content.drawn.as_ref())
            .map_or(0, |version| version.epoch)
    }

    /// Whether the canvas shows a frame that could not be brought back.
    pub fn shows_lost_frame(&self) -> bool {
        self.model.objects.content(Place::of(CANVAS)).is_some_and(|content| content.fidelity() == Fidelity::LOST)
    }
}
