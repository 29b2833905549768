//! Which objects others hold. It follows the model by looking only at what has changed, so a large scene costs no more.

use std::rc::Rc;

use super::Model;
use super::bindings::grow;
use super::objects::{Body, IdSet, Life, Object, Objects};
use crate::calls::Id;

#[derive(Default)]
struct Entry {
    /// The object as it was when its holds were counted, if it had any.
    counted: Option<Rc<Object>>,
    /// How many holds there are on it.
    holds: u32,
    is_retired: bool,
}

#[derive(Default)]
pub(crate) struct Holders {
    entries: Vec<Entry>,
    /// The objects that are deleted or abandoned, and still in the model.
    retired: Vec<Id>,
}

impl Holders {
    pub fn is_held(&mut self, objects: &Objects, id: Id) -> bool {
        self.catch_up(objects);
        self.entries.get(id as usize).is_some_and(|entry| entry.holds > 0)
    }

    /// Removes the retired objects that are neither held nor bound, and lists them in `dead`.
    pub fn sweep(&mut self, model: &mut Model, dead: &mut Vec<Id>) {
        let mut bound = None;
        // Twice, for what only the dead held. Nothing that holds can be held.
        for _ in 0..2 {
            self.catch_up(&model.objects);
            self.retired.retain(|&id| {
                let Some(entry) = self.entries.get_mut(id as usize) else { return false };
                entry.is_retired = entry.holds > 0 || bound.get_or_insert_with(|| bound_in(model)).contains(id);
                if !entry.is_retired
                    && model.objects.get(id).is_some_and(|object| object.life != Life::Alive)
                    && let Some(object) = model.objects.remove(id)
                {
                    dead.push(id);
                    if let Body::Program(program) = &object.body {
                        for location in program.uniforms.locations() {
                            model.objects.remove(location);
                            dead.push(location);
                        }
                    }
                }
                entry.is_retired
            });
        }
    }

    fn catch_up(&mut self, objects: &Objects) {
        objects.take_changed(&mut |id, object| {
            let holds_any = object.is_some_and(|object| self.count(object, 1));
            let Some(entry) = grow(&mut self.entries, id) else { return };
            if object.is_some_and(|object| object.life != Life::Alive)
                && !std::mem::replace(&mut entry.is_retired, true)
            {
                self.retired.push(id);
            }
            if let Some(before) = std::mem::replace(&mut entry.counted, object.filter(|_| holds_any).cloned()) {
                self.count(&before, -1);
            }
        });
    }

    /// Says whether it holds anything.
    fn count(&mut self, holder: &Object, change: i32) -> bool {
        let mut holds_any = false;
        holder.each_held(&mut |id| {
            if let Some(entry) = grow(&mut self.entries, id).filter(|_| id != 0) {
                (entry.holds, holds_any) = (entry.holds.wrapping_add_signed(change), true);
            }
        });
        holds_any
    }
}

fn bound_in(model: &Model) -> IdSet {
    let mut bound = IdSet::default();
    model.bindings.each(&mut |id| _ = bound.insert(id));
    bound
}
