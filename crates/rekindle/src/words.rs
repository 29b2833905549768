//! Work on a few words at a time. For these, wasm's `memory.copy` costs several times what a loop does, and `==` calls
//! `memcmp`, which goes byte by byte.

#[inline]
pub(crate) fn same(one: &[u32], other: &[u32]) -> bool {
    let ((fours, rest), (other_fours, other_rest)) = (one.as_chunks(), other.as_chunks());
    one.len() == other.len()
        && fours.iter().zip(other_fours).all(|(&one, &other)| wide(one) == wide(other))
        && rest.iter().zip(other_rest).all(|(one, other)| one == other)
}

/// Uniforms are mostly vectors and matrices, and as one number a vector takes a quarter of the steps.
#[inline(always)]
fn wide(four: [u32; 4]) -> u128 {
    bytemuck::cast(four)
}

/// Makes `old` as much of `data` as it has room for, followed by zeros. Says whether it differed.
#[inline]
pub(crate) fn overwrite(old: &mut [u32], data: &[u32]) -> bool {
    let (fours, rest) = old.split_at_mut(old.len().min(data.len()) / 4 * 4);
    let mut differs = false;
    for (old, &new) in fours.as_chunks_mut().0.iter_mut().zip(data.as_chunks().0) {
        differs |= wide(std::mem::replace(old, new)) != wide(new);
    }
    for (old, index) in rest.iter_mut().zip(fours.len()..) {
        let new = data.get(index).copied().unwrap_or(0);
        differs |= std::mem::replace(old, new) != new;
    }
    differs
}

/// Copies the whole words of `from` over the start of `to`.
#[inline]
pub(crate) fn copy(to: &mut [u8], from: &[u8]) {
    to.as_chunks_mut::<4>().0.iter_mut().zip(from.as_chunks::<4>().0).for_each(|(to, from)| *to = *from);
}

/// Adds words to a hash. They are ids and an app's own numbers, so it need not withstand an adversary.
#[inline]
pub(crate) fn hash(hash: u64, words: &[u32]) -> u64 {
    words.iter().fold(hash, |hash, &word| (hash ^ u64::from(word)).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comparing_and_overwriting_agree_with_slices_at_any_length() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut words = || -> Vec<u32> { (0..random.usize(..11)).map(|_| u32::from(random.u8(..10) == 0)).collect() };
        for _ in 0..5000 {
            let (old, data) = (words(), words());
            assert_eq!(same(&old, &data), old == data);
            let (mut written, mut expected) = (old.clone(), data.clone());
            expected.resize(old.len(), 0);
            assert_eq!(overwrite(&mut written, &data), old != expected);
            assert_eq!(written, expected);
        }
    }
}
