//! State that is no more than "the last call of its kind": context settings and sampling parameters.

use crate::calls::{Op, Stream};

const MAX_ARGS: usize = 5;

#[derive(Clone, Copy, Debug)]
struct Setting {
    /// `None` once a later call has replaced it. Taking it out at once would move all those after it.
    op: Option<Op>,
    key: u32,
    count: u8,
    args: [u32; MAX_ARGS],
}

/// Calls in the order that they were last made, so that ones which overlap, such as `blendFunc` and
/// `blendFuncSeparate`, come out right with no knowledge of how they overlap.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings(Vec<Setting>);

impl Settings {
    /// Replaces the last `op` with the same `key`.
    pub fn set(&mut self, op: Op, key: u32, args: &[u32]) {
        let (op, count) = (Some(op), args.len().min(MAX_ARGS) as u8);
        if let Some(replaced) = self.0.iter_mut().rfind(|other| other.op == op && other.key == key) {
            replaced.op = None;
        }
        if self.0.len() == self.0.capacity() {
            self.0.retain(|setting| setting.op.is_some());
            self.0.reserve(self.0.len());
        }
        let arg = |index: usize| args.get(index).copied().unwrap_or(0);
        self.0.push(Setting { op, key, count, args: [arg(0), arg(1), arg(2), arg(3), arg(4)] });
    }

    /// Whether this is the last call with its `key`, whatever the `op`.
    pub fn ends_with(&self, op: Op, key: u32, args: [u32; 3]) -> bool {
        let last = self.0.iter().rfind(|setting| setting.key == key);
        last.is_some_and(|last| last.op == Some(op) && last.args.first_chunk() == Some(&args))
    }

    /// Each call, oldest first.
    pub fn each(&self) -> impl DoubleEndedIterator<Item = (Op, &[u32])> {
        self.0.iter().filter_map(|setting| Some((setting.op?, setting.args.get(..setting.count.into())?)))
    }

    pub fn emit(&self, out: &mut Stream) {
        self.each().for_each(|(op, args)| out.push(op, args));
    }
}
