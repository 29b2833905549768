//! Everything that the module holds, and the two places where it meets JavaScript.

use std::cell::{Cell, RefCell};

use rekindle_core::Keeper;
use rekindle_core::lifecycle::Lifecycle;
use rekindle_core::parking::{Parking, Tenant};

pub const INBOX_WORDS: usize = 1 << 16;
pub const MAILBOX_WORDS: usize = 32;

/// One guarded context.
pub struct Context {
    pub keeper: Keeper,
    pub lifecycle: Lifecycle,
    pub tenant: Tenant,
    /// The keeper's number for the frame that the canvas or its poster shows.
    pub shown: u32,
}

#[derive(Default)]
pub struct State {
    pub contexts: Vec<Option<Box<Context>>>,
    pub parking: Parking,
    /// JavaScript writes calls here.
    pub inbox: Vec<u32>,
    /// The last text that was handed out.
    pub text: String,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
    /// Arguments and results that do not fit in a signature.
    static MAILBOX: Cell<[u32; MAILBOX_WORDS]> = const { Cell::new([0; MAILBOX_WORDS]) };
}

impl State {
    pub fn context(&mut self, slot: u32) -> Option<&mut Context> {
        self.contexts.get_mut(slot as usize)?.as_deref_mut()
    }

    pub fn tenants(&self) -> Vec<Tenant> {
        self.contexts
            .iter()
            .flatten()
            .map(|context| Tenant { phase: context.lifecycle.phase(), ..context.tenant })
            .collect()
    }

    /// Posts the address and length of `text`.
    pub fn hand_out(&mut self, text: String) {
        self.text = text;
        post(&[self.text.as_ptr() as u32, self.text.len() as u32]);
    }
}

pub fn with_state<T>(work: impl FnOnce(&mut State) -> T) -> T {
    STATE.with_borrow_mut(work)
}

/// Works on a context; for a slot that is not in use, gives the default.
pub fn with_context<T: Default>(slot: u32, work: impl FnOnce(&mut Context) -> T) -> T {
    with_state(|state| state.context(slot).map_or_default(work))
}

pub fn mailbox_address() -> u32 {
    MAILBOX.with(|mailbox| mailbox.as_ptr() as u32)
}

pub fn mail() -> [u32; MAILBOX_WORDS] {
    MAILBOX.get()
}

/// The words after these stay as they were.
pub fn post(words: &[u32]) {
    MAILBOX.with(|mailbox| mailbox.as_array_of_cells().iter().zip(words).for_each(|(cell, &word)| cell.set(word)));
}
