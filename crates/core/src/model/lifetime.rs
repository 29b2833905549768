//! Making and deleting objects. A deleted object lives on for as long as another holds it.

use super::Model;
use super::buffer::Buffer;
use super::feedback::Feedback;
use super::framebuffer::Framebuffer;
use super::objects::reserved::FIRST;
use super::objects::{Body, IdSet, Life, Object};
use super::program::{Program, Shader};
use super::settings::Settings;
use super::texture::Texture;
use super::vertex_array::VertexArray;
use crate::calls::{Id, Kind};

impl Object {
    /// Visits the objects that this one holds.
    pub fn each_held(&self, visit: &mut dyn FnMut(Id)) {
        match &self.body {
            Body::Framebuffer(framebuffer) => {
                framebuffer.attachments.iter().for_each(|attachment| visit(attachment.place.id))
            }
            Body::Program(program) => program.shaders.into_iter().for_each(visit),
            Body::Feedback(feedback) => feedback.ranges.iter().for_each(|range| visit(range.buffer)),
            Body::VertexArray(array) => {
                visit(array.indices);
                array.attributes.iter().for_each(|attribute| visit(attribute.buffer));
            }
            _ => {}
        }
    }
}

impl Model {
    pub(super) fn create(&mut self, kind: Kind, id: Id, detail: u32) {
        let body = match kind {
            Kind::Buffer => Body::Buffer(Buffer::default()),
            Kind::Framebuffer => Body::Framebuffer(Framebuffer::new()),
            Kind::Program => Body::Program(Program::default()),
            Kind::Query => Body::Query(0),
            Kind::Renderbuffer => Body::Renderbuffer,
            Kind::Sampler => Body::Sampler(Settings::default()),
            Kind::Shader => Body::Shader(Shader::new(detail)),
            Kind::Sync => Body::Sync,
            Kind::Texture => Body::Texture(Texture::new()),
            Kind::TransformFeedback => Body::Feedback(Feedback::default()),
            Kind::VertexArray => Body::VertexArray(VertexArray::default()),
        };
        self.objects.insert(id, Object::new(body));
    }

    /// Notes the binding of an object, unless it is deleted.
    pub(super) fn mark_bound(&mut self, id: Id) -> Option<()> {
        if !self.objects.usable(id)?.bound {
            self.objects.get_mut(id)?.bound = true;
        }
        Some(())
    }

    pub(super) fn retire(&mut self, id: Id, life: Life) -> Option<()> {
        self.objects.usable(id).filter(|_| id >= FIRST)?;
        self.objects.get_mut(id)?.life = life;
        Some(())
    }

    pub(super) fn delete(&mut self, id: Id) -> Option<()> {
        if self.objects.feedback(id).is_some_and(Feedback::is_active) {
            return None;
        }
        self.retire(id, Life::Deleted)?;
        let bindings = &self.bindings;
        for holder in [bindings.draw_framebuffer, bindings.read_framebuffer, bindings.vertex_array, bindings.feedback] {
            let mut holds = false;
            self.objects.get(holder)?.each_held(&mut |held| holds |= held == id);
            match holds.then(|| self.objects.get_mut(holder)).flatten().map(|object| &mut object.body) {
                Some(Body::Framebuffer(framebuffer)) => {
                    framebuffer.attachments.retain(|attachment| attachment.place.id != id)
                }
                Some(Body::VertexArray(array)) => array.unbind(id),
                Some(Body::Feedback(feedback)) => {
                    feedback.ranges.iter_mut().filter(|range| range.buffer == id).for_each(|range| range.buffer = 0);
                }
                _ => {}
            }
        }
        self.bindings.unbind(id);
        Some(())
    }

    /// Adds to `ids` what they hold.
    pub fn add_held(&self, ids: &mut IdSet) {
        for (id, object) in self.objects.iter() {
            if ids.contains(id) {
                object.each_held(&mut |held| _ = ids.insert(held));
            }
        }
    }
}
