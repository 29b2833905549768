//! Work on a few words at a time. For these, wasm's `memory.copy` costs several times what a loop does, and `==` calls
//! `memcmp`, which goes byte by byte.

#[inline]
pub(crate) fn same(one: &[u32], other: &[u32]) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(one, other)| one == other)
}

/// Makes `old` as much of `data` as it has room for, followed by zeros. Says whether it differed.
#[inline]
pub(crate) fn overwrite(old: &mut [u32], data: &[u32]) -> bool {
    let (start, rest) = old.split_at_mut(old.len().min(data.len()));
    let differs =
        start.iter_mut().zip(data).fold(0, |differs, (old, &new)| differs | (std::mem::replace(old, new) ^ new));
    rest.iter_mut().fold(differs, |differs, old| differs | std::mem::take(old)) != 0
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
