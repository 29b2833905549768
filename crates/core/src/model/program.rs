//! Shaders and programs. A program is what it was at its last link, whatever became of its shaders since.

use std::rc::Rc;

use super::Model;
use super::objects::reserved::SCRATCH_SHADER;
use super::objects::{Life, Objects};
use super::uniforms::Uniforms;
use crate::blobs::Kept;
use crate::calls::{Blob, Id, Kind, NO_DATA, Stream};
use crate::gl::*;
use crate::reach::ANY_APP;

pub(crate) const STAGES: [u32; 2] = [VERTEX_SHADER, FRAGMENT_SHADER];

#[derive(Clone, Debug)]
pub(crate) struct Shader {
    pub stage: u32,
    source: Option<Kept>,
    /// The source at its last compile, if it has had one.
    compiled: Option<Option<Kept>>,
}

fn same(a: Option<&Kept>, b: Option<&Kept>) -> bool {
    a.map(|kept| kept.id) == b.map(|kept| kept.id)
}

impl Shader {
    pub fn new(stage: u32) -> Shader {
        Shader { stage, source: None, compiled: None }
    }

    fn compiled_source(&self) -> Option<&Kept> {
        self.compiled.as_ref()?.as_ref()
    }

    pub fn emit(&self, id: Id, out: &mut Stream) {
        if let Some(compiled) = &self.compiled {
            compiled.iter().for_each(|source| out.shader_source(id, source.id));
            out.compile_shader(id);
        }
        if let Some(source) = self.source.as_ref().filter(|source| !same(Some(source), self.compiled_source())) {
            out.shader_source(id, source.id);
        }
    }
}

/// What the next link takes besides shaders.
#[derive(Clone, Debug, Default)]
struct Inputs {
    attributes: Vec<(u32, Kept)>,
    varyings: Option<(Kept, u32)>,
}

impl Inputs {
    fn emit(&self, program: Id, out: &mut Stream) {
        self.attributes.iter().for_each(|(index, name)| out.bind_attrib_location(program, *index, name.id));
        self.varyings.iter().for_each(|(names, mode)| out.transform_feedback_varyings(program, names.id, *mode));
    }
}

#[derive(Clone, Debug)]
struct Link {
    sources: [Option<Kept>; 2],
    inputs: Rc<Inputs>,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Outcome {
    /// Nobody has asked the browser yet.
    #[default]
    Unknown,
    Failed,
    /// With the host's record of its interface.
    Linked(Kept),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub shaders: [Id; 2],
    inputs: Rc<Inputs>,
    link: Option<Link>,
    /// The link that it was made current with. A later one that fails leaves it current, but cannot make it so.
    used_link: Option<Link>,
    pub outcome: Outcome,
    pub uniforms: Uniforms,
}

impl Program {
    pub fn captures_varyings(&self) -> bool {
        self.link.as_ref().is_some_and(|link| link.inputs.varyings.is_some())
    }

    /// Whether each stage was linked from the shader that is attached now, as that is now.
    fn linked_own(&self, objects: &Objects) -> [bool; 2] {
        [0, 1].map(|stage| {
            let linked = self.link.as_ref().and_then(|link| link.sources[stage].as_ref());
            linked.is_some() && same(objects.shader(self.shaders[stage]).and_then(Shader::compiled_source), linked)
        })
    }

    /// Emits its last link. Nothing here waits for the compiler.
    pub fn emit_link(&self, id: Id, objects: &Objects, out: &mut Stream) {
        let Some(link) = &self.link else { return };
        for (stage, own) in self.linked_own(objects).into_iter().enumerate() {
            if own {
                out.attach_shader(id, self.shaders[stage]);
            } else if let Some(source) = &link.sources[stage] {
                emit_attached_shader(id, STAGES[stage], source.id, out);
            }
        }
        link.inputs.emit(id, out);
        out.link_program(id);
    }

    /// Whether `useProgram` may refuse it, although it is current.
    pub fn may_be_refused(&self) -> bool {
        ANY_APP && self.used_link.is_some()
    }

    /// Emits what makes it the current program.
    fn emit_use(&self, id: Id, objects: &Objects, out: &mut Stream) {
        if !self.may_be_refused() {
            return out.use_program(id);
        }
        out.detach_shaders(id);
        Program { link: self.used_link.clone(), ..Program::default() }.emit_link(id, objects, out);
        out.use_program(id);
        out.detach_shaders(id);
        self.emit_link(id, objects, out);
        self.emit_since_link(id, objects, out);
    }

    /// Emits the check of its link, and all that has happened to it since.
    pub fn emit_since_link(&self, id: Id, objects: &Objects, out: &mut Stream) {
        if let Outcome::Linked(interface) = &self.outcome {
            out.linked(id, interface.id, &[]);
        }
        self.uniforms.emit(id, objects, out);
        if self.linked_own(objects) != [true; 2] {
            out.detach_shaders(id);
            self.shaders.into_iter().filter(|&shader| shader != 0).for_each(|shader| out.attach_shader(id, shader));
        }
        if !self.link.as_ref().is_some_and(|link| Rc::ptr_eq(&link.inputs, &self.inputs)) {
            self.inputs.emit(id, out);
        }
    }
}

/// Emits a shader for `program` alone. It is left to the garbage collector, since Firefox cannot detach a deleted one.
pub(crate) fn emit_attached_shader(program: Id, stage: u32, source: Blob, out: &mut Stream) {
    out.create(Kind::Shader, SCRATCH_SHADER, stage);
    out.shader_source(SCRATCH_SHADER, source);
    out.compile_shader(SCRATCH_SHADER);
    out.attach_shader(program, SCRATCH_SHADER);
}

impl Model {
    pub fn emit_current_program(&self, out: &mut Stream) {
        let id = self.bindings.program;
        match self.objects.program(id) {
            Some(program) => program.emit_use(id, &self.objects, out),
            None => out.use_program(0),
        }
    }

    /// As [`Model::emit_current_program`], after another has been current. A deleted program did not outlive that, nor
    /// do deleted shaders outlive their program or a detachment, so those are made again.
    pub fn emit_program_again(&self, out: &mut Stream) {
        let id = self.bindings.program;
        let is_deleted = |id: &Id| self.objects.get(*id).is_some_and(|object| object.life == Life::Deleted);
        let Some(program) = self.objects.program(id).filter(|it| is_deleted(&id) || it.may_be_refused()) else {
            return self.emit_current_program(out);
        };
        let gone =
            || program.shaders.into_iter().filter(is_deleted).filter_map(|id| Some((id, self.objects.shader(id)?)));
        for (id, shader) in gone() {
            out.create(Kind::Shader, id, shader.stage);
            shader.emit(id, out);
        }
        if is_deleted(&id) {
            out.create(Kind::Program, id, 0);
            program.emit_link(id, &self.objects, out);
            program.emit_since_link(id, &self.objects, out);
        }
        self.emit_current_program(out);
        gone().for_each(|(id, _)| out.delete(Kind::Shader, id));
        if is_deleted(&id) {
            out.delete(Kind::Program, id);
        }
    }

    pub(super) fn shader_source(&mut self, id: Id, source: Option<Kept>) -> Option<()> {
        self.objects.shader_mut(id)?.source = Some(source?);
        Some(())
    }

    pub(super) fn compile_shader(&mut self, id: Id) -> Option<()> {
        let shader = self.objects.shader_mut(id)?;
        shader.compiled = Some(shader.source.clone());
        Some(())
    }

    pub(super) fn attach_shader(&mut self, program: Id, shader: Id, attach: bool) -> Option<()> {
        let stage = usize::from(self.objects.shader(shader)?.stage == FRAGMENT_SHADER);
        if attach {
            self.objects.usable(shader)?;
        }
        let slot = &mut self.objects.program_mut(program)?.shaders[stage];
        let (from, to) = if attach { (0, shader) } else { (shader, 0) };
        (*slot == from).then(|| *slot = to)
    }

    pub(super) fn bind_attribute(&mut self, program: Id, index: u32, name: Option<Kept>) -> Option<()> {
        let name = name.filter(|_| index < self.profile.vertex_attribs)?;
        let attributes = &mut Rc::make_mut(&mut self.objects.program_mut(program)?.inputs).attributes;
        attributes.retain(|(_, other)| other.id != name.id);
        attributes.push((index, name));
        Some(())
    }

    pub(super) fn feedback_varyings(&mut self, program: Id, names: Option<Kept>, mode: u32) -> Option<()> {
        let names = names.filter(|_| matches!(mode, INTERLEAVED_ATTRIBS | SEPARATE_ATTRIBS))?;
        Rc::make_mut(&mut self.objects.program_mut(program)?.inputs).varyings = Some((names, mode));
        Some(())
    }

    pub(super) fn link_program(&mut self, id: Id) -> Option<()> {
        if self.feedback()?.begun.is_some_and(|(_, program)| program == id) {
            return None;
        }
        let sources =
            self.objects.program(id)?.shaders.map(|shader| self.objects.shader(shader)?.compiled_source().cloned());
        let is_current = id == self.bindings.program;
        let program = self.objects.program_mut(id)?;
        let earlier = program.link.replace(Link { sources, inputs: program.inputs.clone() });
        if is_current && (matches!(program.outcome, Outcome::Linked(_)) || program.used_link.is_none()) {
            program.used_link = earlier;
        }
        program.outcome = Outcome::Unknown;
        for location in std::mem::take(&mut program.uniforms).locations() {
            self.retire(location, Life::Deleted);
        }
        Some(())
    }

    pub(super) fn linked(&mut self, id: Id, blob: u32, interface: Option<Kept>, uniforms: &[u32]) -> Option<()> {
        let program = self.objects.program_mut(id).filter(|program| !matches!(program.outcome, Outcome::Linked(_)))?;
        program.outcome = if blob == NO_DATA { Outcome::Failed } else { Outcome::Linked(interface?) };
        program.used_link.take_if(|_| blob != NO_DATA);
        program.uniforms.declare(uniforms);
        Some(())
    }

    pub(super) fn use_program(&mut self, id: Id) -> Option<()> {
        if id != 0 {
            let program = self.objects.usable(id).and(self.objects.program(id))?;
            (program.link.is_some() && !matches!(program.outcome, Outcome::Failed)).then_some(())?;
        }
        (self.active_feedbacks == 0 || !self.feedback()?.is_capturing()).then(|| self.bindings.program = id)
    }
}
