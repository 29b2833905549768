//! Pipelines: a program, its layouts and its fixed-function state.

use std::cell::Cell;
use std::rc::Rc;

use rekindle_core::calls::{Id, Kind};
use rekindle_core::gl;
use rekindle_host::Link;

use super::interface::Interface;
use super::object::Object;
use super::shader;
use crate::device::{Device, until, upgrade};
use crate::error::{Result, Stage, require, within};
use crate::gpu::arrays::MAX_BUFFERS;
use crate::layout::{Attribute, Layout};
use crate::state::{Blend, Depth, Face, RenderState, Stencil, Topology};

/// Describes a [`Pipeline`].
#[derive(Clone, Copy, Debug)]
pub struct PipelineDesc<'a> {
    /// Names it in errors.
    pub label: &'a str,
    /// GLSL ES 3.00. Without a `#version` line it gets one, and `highp` as the default precision.
    pub vertex: &'a str,
    /// Likewise.
    pub fragment: &'a str,
    /// The layout of each buffer that [`Pass::geometry`](crate::Pass::geometry) will bind.
    pub buffers: &'a [Layout<'a>],
    /// The attributes in the value that [`Pass::draw_object`](crate::Pass::draw_object) will take.
    pub object: &'a [(&'a str, Attribute)],
    /// Triangles by default.
    pub topology: Topology,
    /// Without it, fragments replace what is there.
    pub blend: Option<Blend>,
    /// The depth test, if any.
    pub depth: Option<Depth>,
    /// The stencil test, if any.
    pub stencil: Option<Stencil>,
    /// The side of triangles that is not drawn.
    pub cull: Option<Face>,
    /// Which of red, green, blue and alpha are written; all by default.
    pub color_write: [bool; 4],
}

impl<'a> PipelineDesc<'a> {
    /// These shaders, and the defaults.
    pub const fn new(vertex: &'a str, fragment: &'a str) -> Self {
        PipelineDesc {
            label: "",
            vertex,
            fragment,
            buffers: &[],
            object: &[],
            topology: Topology::Triangles,
            blend: None,
            depth: None,
            stencil: None,
            cull: None,
            color_write: [true; 4],
        }
    }
}

/// A linked program with the state that it draws in.
#[derive(Clone)]
pub struct Pipeline(pub(crate) Rc<Program>);

pub(crate) struct Program {
    pub object: Rc<Object>,
    pub interface: Interface,
    /// Names its inputs among the device's vertex arrays.
    pub layout: u32,
    pub state: RenderState,
    /// What the device knows that state by.
    pub state_name: usize,
    pub topology: Topology,
    /// The size of the per-object data, or zero.
    pub object_bytes: u32,
    /// It reads `gl_InstanceID`, which merging or splitting draws would change.
    pub counts_instances: bool,
    /// It samples as a picture what it is given, so a smaller picture will do.
    pub takes_stand_ins: bool,
    /// Where the pass that last used it listed it.
    pub listed_at: Cell<u32>,
    /// While a pass is encoded: the last of its states that used it.
    pub applied: Cell<u32>,
}

impl Device {
    /// Compiles a pipeline. Compiling starts at the call, so make several before awaiting any and the browser can
    /// work on them in parallel. During an outage the future waits for the context.
    pub fn pipeline<'a>(&self, desc: PipelineDesc<'a>) -> impl Future<Output = Result<Pipeline>> + use<'a> {
        let object = self.start_link(&desc);
        async move {
            let link = until(&object.device, true, |device| device.poll_link(object.id).map(Ok)).await?;
            upgrade(&object.device)?.finish_pipeline(object, link, &desc)
        }
    }

    fn start_link(&self, desc: &PipelineDesc) -> Rc<Object> {
        let object = Object::new(self, Kind::Program, desc.label, false);
        let queue = &mut self.gpu().queue;
        let shaders =
            [(gl::VERTEX_SHADER, desc.vertex), (gl::FRAGMENT_SHADER, desc.fragment)].map(|(stage, source)| {
                let id = queue.create(Kind::Shader, stage, false);
                queue.text(&shader::complete(source), &|calls, text| calls.shader_source(id, text));
                queue.calls.compile_shader(id);
                queue.calls.attach_shader(object.id, id);
                id
            });
        queue.calls.link_program(object.id);
        // They live on for as long as they are attached.
        shaders.into_iter().for_each(|id| queue.delete(Kind::Shader, id));
        object
    }

    fn poll_link(&self, program: Id) -> Option<Link> {
        self.0.flush();
        if self.is_lost() { None } else { self.0.surface.link(program) }
    }

    fn finish_pipeline(&self, object: Rc<Object>, link: Link, desc: &PipelineDesc) -> Result<Pipeline> {
        let reflection = match link {
            Link::Linked(reflection) => reflection,
            Link::Failed { stage, line, log } => {
                let (stage, source) = match stage {
                    gl::VERTEX_SHADER => (Stage::Vertex, desc.vertex),
                    gl::FRAGMENT_SHADER => (Stage::Fragment, desc.fragment),
                    _ => (Stage::Link, ""),
                };
                return Err(shader::error(desc.label, stage, source, line, log));
            }
        };
        let mut layouts = desc.buffers.to_vec();
        if !desc.object.is_empty() {
            let alone = layouts.iter().all(|layout| !layout.per_instance);
            require(alone, desc.label, "per-object data or instance buffers, but not both")?;
            layouts.push(Layout::instance(desc.object));
        }
        within("the number of layouts", layouts.len() as u64, 0, MAX_BUFFERS as u32)?;
        let interface = Interface::new(&mut self.gpu(), object.id, &reflection, &layouts)?;
        self.validate("Device::pipeline", desc.label)?;
        let PipelineDesc { blend, depth, stencil, cull, color_write, vertex, fragment, .. } = *desc;
        let state = RenderState { blend, depth, stencil, cull, color_write };
        let state_name = self.gpu().bound.name_state(state);
        Ok(Pipeline(Rc::new(Program {
            object,
            object_bytes: interface.inputs.get(desc.buffers.len()).map_or(0, |input| input.stride),
            layout: self.gpu().arrays.layout(&interface.inputs, desc.buffers.len()),
            interface,
            state,
            state_name,
            topology: desc.topology,
            counts_instances: shader::mentions(vertex, "gl_InstanceID"),
            takes_stand_ins: !shader::mentions(vertex, "sampler")
                && !shader::mentions(fragment, "texelFetch")
                && !shader::mentions(fragment, "textureSize"),
            listed_at: Cell::new(0),
            applied: Cell::new(0),
        })))
    }
}
