//! Records draws, and merges neighbours that differ only in per-object data.

use std::ops::Range;

use bytemuck::Pod;

use super::recorder::Pass;
use super::recording::{Batch, Objects};
use crate::error::{Result, require, same_length, within};
use crate::gpu::arrays::Array;
use crate::gpu::queue::WORTH_A_CROSSING;
use crate::resources::list::{List, Parts};
use crate::resources::pipeline::Program;

/// From this many bytes on, a list's own buffer costs less than joining its parts in the pass's.
const WORTH_A_BUFFER: usize = 16 << 10;

/// No [`batch_key`] has this.
pub(super) const CLOSED: u64 = u64::MAX;

/// A draw's range and the size of its object as one number, which is quicker to compare, if they fit.
#[inline(always)]
fn batch_key(range: &Range<u32>, size: usize) -> Option<u64> {
    let fits = (range.start | range.end) < 1 << 27 && size < 256;
    fits.then(|| u64::from(range.start) << 35 | u64::from(range.end) << 8 | size as u64)
}

impl<'a> Pass<'a> {
    /// Draws a range of vertices, or of indices.
    pub fn draw(&mut self, range: Range<u32>) {
        self.draw_instances(range, 0..1);
    }

    /// Draws a range once for each of these elements of the instance buffers. `gl_InstanceID` counts from zero.
    pub fn draw_instances(&mut self, range: Range<u32>, instances: Range<u32>) {
        self.add(range, instances, 0, Objects::None);
    }

    /// Draws a range with the pipeline's per-object attributes taken from `object`.
    ///
    /// Neighbouring calls that differ in nothing else become one instanced draw.
    #[inline(always)]
    pub fn draw_object<T: Pod>(&mut self, range: Range<u32>, object: &T) {
        if !(self.is_open_for(&range, size_of::<T>()) && self.recording.objects.push_within_capacity(object)) {
            self.draw_first_object(range, *object);
        }
    }

    /// All that is rare is in this one call, since a browser saves the loop's registers around each.
    #[inline(never)]
    fn draw_first_object<T: Pod>(&mut self, range: Range<u32>, object: T) {
        if self.join(range, size_of::<T>()) {
            self.recording.objects.reserve(size_of::<T>());
            self.recording.objects.push_within_capacity(&object);
        }
    }

    /// Draws a range once for each object. A large slice is uploaded from where it is, with no copy.
    pub fn draw_objects<T: Pod>(&mut self, range: Range<u32>, objects: &'a [T]) {
        let (bytes, size): (&[u8], _) = (bytemuck::cast_slice(objects), size_of::<T>());
        if let Err(error) = self.recording.object_bytes_with(bytes.len()) {
            self.fail(error);
        } else if bytes.len() >= WORTH_A_CROSSING && !self.is_lasting() {
            if self.add(range, 0..objects.len() as u32, size, Objects::Borrowed(self.recording.slice_bytes as u32)) {
                self.recording.slices.push(bytes);
                self.recording.slice_bytes += bytes.len() as u64;
            }
        } else if !bytes.is_empty() && self.join(range, size) {
            self.recording.objects.extend(bytes);
        }
    }

    /// Draws a range once for each of these objects of a list. Its two parts hold the pipeline's per-object attributes
    /// in turn.
    pub fn draw_list<A: Pod, B: Pod>(&mut self, range: Range<u32>, list: &'a List<A, B>, objects: Range<u32>) {
        if !objects.is_empty()
            && let Err(error) = self.add_list(range, &mut list.parts.borrow_mut(), objects)
        {
            self.fail(error);
        }
    }

    fn add_list(&mut self, range: Range<u32>, list: &mut Parts, objects: Range<u32>) -> Result {
        within("the end of the draw's objects", objects.end.into(), 0, list.count)?;
        if let Some(Program { interface, object, .. }) = self.program.as_deref() {
            let may_split = interface.inputs.last().is_none_or(|input| input.may_split(list.moving_bytes()));
            require(may_split, &object.label, "a list whose parts each hold whole attributes")?;
        }
        let size = list.object_bytes();
        if self.is_lasting() || list.count as usize * size < WORTH_A_BUFFER {
            if self.join(range, size) {
                list.copy_to(objects, &mut self.recording.objects);
            }
        } else {
            let (instances, has_uploads) = list.upload(&self.device)?;
            self.recording.borrows |= has_uploads;
            self.recording.lists.push(instances);
            self.add(range, objects, size, Objects::Listed(self.recording.lists.len() as u32 - 1));
        }
        Ok(())
    }

    /// The journal has to keep what goes into lasting content, so it is all copied.
    fn is_lasting(&self) -> bool {
        self.target.as_ref().is_some_and(|target| target.lasting)
    }

    /// Makes the last batch one that such an object can be appended to, unless the draw is a mistake or empty.
    fn join(&mut self, range: Range<u32>, size: usize) -> bool {
        if self.is_open_for(&range, size) {
            return true;
        }
        let added = self.add(range.clone(), 0..1, size, Objects::Copied(self.recording.objects.len() as u32));
        if added && self.program.as_ref().is_some_and(|program| !program.counts_instances) {
            self.open = batch_key(&range, size).unwrap_or(CLOSED);
        }
        added
    }

    #[inline(always)]
    fn is_open_for(&self, range: &Range<u32>, size: usize) -> bool {
        batch_key(range, size) == Some(self.open)
    }

    fn add(&mut self, range: Range<u32>, instances: Range<u32>, object_size: usize, objects: Objects) -> bool {
        self.close_batch();
        let added = self.error.is_none() && !range.is_empty() && !instances.is_empty();
        added && self.try_add(range, instances, object_size, objects).map_err(|error| self.fail(error)).is_ok()
    }

    #[inline(always)]
    fn try_add(&mut self, range: Range<u32>, instances: Range<u32>, object_size: usize, objects: Objects) -> Result {
        let (state, Array { limits, .. }, program) = self.capture_state()?;
        same_length("bytes of per-object data", program.object_bytes.into(), object_size as u64)?;
        require(object_size > 0 || matches!(objects, Objects::None), &program.object.label, "per-object attributes")?;
        within("the end of the draw's range", range.end.into(), 0, limits[0])?;
        within("the end of the draw's instances", instances.end.into(), 0, limits[1])?;
        let (first, count) = (range.start, range.end - range.start);
        let batch =
            Batch { state, first, count, first_instance: instances.start, instances: instances.len() as u32, objects };
        let recording = &mut self.recording;
        if object_size == 0 || !recording.batches.last().is_some_and(|last| recording.may_merge(last, &batch)) {
            recording.most_vertices = recording.most_vertices.max(batch.vertices());
            recording.batches.push(batch);
        }
        Ok(())
    }

    /// Counts the objects that have been appended to the last batch.
    #[inline]
    pub(super) fn close_batch(&mut self) {
        self.open = CLOSED;
        let recording = &mut self.recording;
        if let Some(&last @ Batch { objects: Objects::Copied(at), .. }) = recording.batches.last() {
            let size = recording.program(recording.state(last.state)).object_bytes;
            let closed = Batch { instances: (recording.objects.len() as u32 - at) / size, ..last };
            recording.most_vertices = recording.most_vertices.max(closed.vertices());
            recording.batches.last_mut().into_iter().for_each(|last| *last = closed);
        }
    }
}
