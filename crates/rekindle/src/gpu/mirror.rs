//! A copy of what a GPU buffer holds. Each frame is written over the last, to see how much of it needs uploading.

use std::ops::Range;

use bytemuck::Pod;

/// Values are compared only up to the first that has changed, so what moves pays for one comparison a frame.
#[derive(Default)]
pub(crate) struct Mirror {
    bytes: Vec<u8>,
    /// How many bytes from the start are as they were last uploaded.
    unchanged: usize,
}

impl Mirror {
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// For writing anything from `start` on.
    pub fn bytes_from(&mut self, start: usize) -> &mut [u8] {
        self.unchanged = self.unchanged.min(start);
        &mut self.bytes[start..]
    }

    /// Makes it at least this long.
    pub fn lengthen(&mut self, length: usize) {
        if length > self.bytes.len() {
            self.bytes.resize(length + (length / 8).clamp(256, 1 << 20), 0);
        }
    }

    /// Slices would call `memcpy` in a build that is optimised for size, which costs more than all the rest of a draw.
    ///
    /// # Safety
    /// The value must end within [`Mirror::bytes`].
    #[inline(always)]
    pub unsafe fn put<T: Pod>(&mut self, start: usize, value: &T) {
        // SAFETY: the place is in bounds and initialised, and a `Pod` has no padding and takes any bits.
        unsafe {
            let place = self.bytes.as_mut_ptr().add(start).cast::<T>();
            if start < self.unchanged {
                if is_same(&place.read_unaligned(), value) {
                    return;
                }
                self.unchanged = start;
            }
            place.write_unaligned(*value);
        }
    }

    /// Has `change` edit each of the first `count` values, with the next of `inputs`, until either runs out.
    #[inline(always)]
    pub fn update<T: Pod, I>(
        &mut self,
        count: usize,
        inputs: impl IntoIterator<Item = I>,
        mut change: impl FnMut(&mut T, I),
    ) {
        let places = self.bytes_from(0)[..count * size_of::<T>()].chunks_exact_mut(size_of::<T>().max(1));
        for (place, input) in places.zip(inputs) {
            let place = place.as_mut_ptr().cast::<T>();
            // SAFETY: the place has the size of a `T`, which as a `Pod` has no padding and takes any bits.
            unsafe {
                let mut value = place.read_unaligned();
                change(&mut value, input);
                place.write_unaligned(value);
            }
        }
    }

    /// What the caller has to upload now, of the first `length` bytes. `is_intact` says whether the GPU still has the
    /// earlier uploads.
    pub fn take_changes(&mut self, length: usize, is_intact: bool) -> Range<usize> {
        let unchanged = std::mem::replace(&mut self.unchanged, length);
        if is_intact { unchanged.min(length)..length } else { 0..length }
    }
}

/// As `==` on their bytes, which would call `memcmp` and go byte by byte.
#[inline(always)]
fn is_same<T: Pod>(one: &T, other: &T) -> bool {
    let ((words, rest), (other_words, other_rest)) =
        (bytemuck::bytes_of(one).as_chunks::<8>(), bytemuck::bytes_of(other).as_chunks::<8>());
    let mut index = 0;
    while index < words.len() {
        if u64::from_ne_bytes(words[index]) != u64::from_ne_bytes(other_words[index]) {
            return false;
        }
        index += 1;
    }
    rest == other_rest
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Writes values of two sizes, most of them as in the frame before, and gives their bytes.
    fn record(mirror: &mut Mirror, random: &mut fastrand::Rng) -> Vec<u8> {
        let mut written = Vec::new();
        for _ in 0..random.usize(..12) {
            let (start, way) = (written.len(), random.u8(..30));
            let long @ [_, short @ ..] = [0, 0, u32::from(random.u8(..20) == 0)];
            written.extend(bytemuck::cast_slice(if way == 0 { &short[..] } else { &long }));
            mirror.lengthen(written.len());
            // SAFETY: it has just been made long enough.
            match way {
                0 => unsafe { mirror.put(start, &short) },
                1 => mirror.bytes_from(start)[..12].copy_from_slice(&written[start..]),
                _ => unsafe { mirror.put(start, &long) },
            }
        }
        written
    }

    #[test]
    fn the_changes_alone_bring_the_gpu_up_to_date() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut mirror, mut gpu) = (Mirror::default(), [9; 200]);
        let (mut uploaded, mut recorded) = (0, 0);
        for _ in 0..5000 {
            let written = record(&mut mirror, &mut random);
            let (is_mistake, is_intact) = (random.u8(..20) == 0, random.u8(..20) != 0);
            if is_mistake {
                continue;
            }
            if !is_intact {
                gpu.fill(9);
            }
            let changes = mirror.take_changes(written.len(), is_intact);
            gpu[changes.clone()].copy_from_slice(&mirror.bytes()[changes.clone()]);
            assert_eq!(gpu[..written.len()], written);
            (uploaded, recorded) = (uploaded + changes.len(), recorded + written.len());
        }
        assert!(uploaded < recorded * 3 / 4, "{uploaded} of {recorded}");
    }
}
