//! Writing and reading the words of a stream.

use super::{Kind, Op, Shape};

/// A growing list of calls. The table gives it one method for each.
#[derive(Clone, Debug, Default)]
pub struct Stream {
    words: Vec<u32>,
}

impl Stream {
    /// Appends a call.
    #[inline(never)]
    pub fn push(&mut self, op: Op, args: &[u32]) {
        self.push_with_list(op, args, &[]);
    }

    /// As [`Stream::push_with_list`]. Most calls are short, and passing those as numbers makes each caller smaller.
    #[inline(always)]
    pub(super) fn push_fixed<const N: usize>(&mut self, op: Op, args: &[u32; N], list: &[u32]) {
        let (header, arg) = (header(op, N + list.len()), |index: usize| if index < N { args[index] } else { 0 });
        match (N, list) {
            (..=3, []) => self.push_short(header, arg(0), arg(1), arg(2)),
            (2, &[x, y, z, w]) if op == Op::Uniform => self.words.extend([header, arg(0), arg(1), x, y, z, w]),
            (2, _)
                if op == Op::Uniform
                    && let Some(&matrix) = list.as_array::<16>() =>
            {
                self.words.extend([header, arg(0), arg(1)]);
                self.words.extend(matrix);
            }
            (_, []) => self.push(op, args),
            _ => self.push_with_list(op, args, list),
        }
    }

    #[inline(never)]
    fn push_short(&mut self, header: u32, first: u32, second: u32, third: u32) {
        let end = self.words.len() + (header >> 8) as usize;
        self.words.extend([header, first, second, third]);
        self.words.truncate(end);
    }

    /// Appends a call that ends in a list.
    pub fn push_with_list(&mut self, op: Op, args: &[u32], list: &[u32]) {
        self.words.push(header(op, args.len() + list.len()));
        self.extend(args);
        self.extend(list);
    }

    /// Appends calls that are already encoded.
    pub fn extend(&mut self, words: &[u32]) {
        if words.len() > 32 {
            return self.words.extend_from_slice(words);
        }
        // For so few words, wasm's `memory.copy` costs several times what these loops do.
        let (fours, rest) = words.as_chunks::<4>();
        fours.iter().for_each(|&four| self.words.extend(four));
        rest.iter().for_each(|&word| self.words.push(word));
    }

    /// The encoded calls.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The encoded calls, for an executor to run and write its replies into.
    pub fn words_mut(&mut self) -> &mut [u32] {
        &mut self.words
    }

    /// Forgets the calls and keeps the allocation.
    pub fn reset(&mut self) {
        self.words.clear();
    }
}

#[inline(always)]
fn header(op: Op, args: usize) -> u32 {
    op as u32 | (args as u32 + 1) << 8
}

/// One decoded call.
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    /// Which call it is.
    pub op: Op,
    /// Its arguments, in the table's order. Their number is not checked.
    pub args: &'a [u32],
}

/// Reads calls from words. It ends at the first malformed header.
#[derive(Clone, Debug)]
pub struct Calls<'a>(pub &'a [u32]);

impl<'a> Iterator for Calls<'a> {
    type Item = Call<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Call<'a>> {
        let header = *self.0.first()?;
        let (call, rest) = self.0.split_at_checked((header >> 8) as usize)?;
        let call = Call { op: Op::from_code(header as u8)?, args: call.get(1..)? };
        self.0 = rest;
        Some(call)
    }
}

/// A value that travels as one word.
pub(super) trait Word {
    fn word(self) -> u32;
}

macro_rules! words {
    ($($type:ty => |$value:ident| $word:expr;)*) => {
        $(impl Word for $type {
            fn word(self) -> u32 {
                let $value = self;
                $word
            }
        })*
    };
}

words! {
    u32 => |value| value;
    i32 => |value| value as u32;
    f32 => |value| value.to_bits();
    bool => |value| value as u32;
    Kind => |kind| kind as u32;
    Shape => |shape| shape.0;
}
