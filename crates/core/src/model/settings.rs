//! State that is no more than "the last call of its kind": context settings and sampling parameters.

use crate::calls::{Op, Stream};

const MAX_ARGS: usize = 5;

#[derive(Clone, Copy, Debug)]
struct Setting {
    op: Op,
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
        let mut setting = Setting { op, key, count: args.len().min(MAX_ARGS) as u8, args: [0; MAX_ARGS] };
        setting.args.iter_mut().zip(args).for_each(|(slot, arg)| *slot = *arg);
        if let Some(index) = self.0.iter().rposition(|other| other.op == op && other.key == key) {
            self.0.remove(index);
        }
        self.0.push(setting);
    }

    /// Whether this is the last call with its `key`, whatever the `op`.
    pub fn ends_with(&self, op: Op, key: u32, args: [u32; 3]) -> bool {
        let last = self.0.iter().rfind(|setting| setting.key == key);
        last.is_some_and(|last| last.op == op && last.args.first_chunk() == Some(&args))
    }

    /// Each call, oldest first.
    pub fn each(&self) -> impl DoubleEndedIterator<Item = (Op, &[u32])> {
        self.0.iter().map(|setting| (setting.op, setting.args.get(..setting.count.into()).unwrap_or_default()))
    }

    pub fn emit(&self, out: &mut Stream) {
        self.each().for_each(|(op, args)| out.push(op, args));
    }
}
