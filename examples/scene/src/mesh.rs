//! Meshes from parametric surfaces.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, vec2, vec3};
use rekindle::{Attribute::*, Buffer, Device, Layout, Pass, Result, Usage};

pub const LAYOUT: Layout = Layout::vertex(&[("position", Float32x3), ("normal", Float32x3), ("uv", Float32x2)]);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex(Vec3, Vec3, Vec2);

#[derive(Clone)]
pub struct Mesh {
    vertices: Buffer,
    indices: Buffer,
}

impl Mesh {
    /// `surface` gives the position and normal at each point of the unit square.
    fn new(device: &Device, side: u16, surface: impl Fn(f32, f32) -> (Vec3, Vec3)) -> Result<Mesh> {
        let row = side + 1;
        let vertices = (0..row * row).map(|index| {
            let uv = vec2((index % row).into(), (index / row).into()) / f32::from(side);
            let (position, normal) = surface(uv.x, uv.y);
            Vertex(position, normal, uv)
        });
        let corners = (0..side * side).map(|cell| cell + cell / side);
        let indices = corners.flat_map(|at| [at, at + row, at + 1, at + 1, at + row, at + row + 1]);
        Ok(Mesh {
            vertices: device.buffer(Usage::Vertex, &vertices.collect::<Vec<_>>())?,
            indices: device.buffer(Usage::Index, &indices.collect::<Vec<_>>())?,
        })
    }

    pub fn floor(device: &Device) -> Result<Mesh> {
        Mesh::new(device, 1, |u, v| (vec3(u - 0.5, 0.0, v - 0.5), Vec3::Y))
    }

    pub fn sphere(device: &Device) -> Result<Mesh> {
        Mesh::new(device, 20, |u, v| {
            let (around, (ring, up)) = (Vec2::from_angle(-u * TAU), (v * PI).sin_cos());
            let point = vec3(around.x * ring, up, around.y * ring);
            (point, point)
        })
    }

    pub fn torus(device: &Device) -> Result<Mesh> {
        Mesh::new(device, 32, |u, v| {
            let (around, tube) = (Vec2::from_angle(u * TAU), Vec2::from_angle(v * TAU));
            let normal = vec3(around.x * tube.x, tube.y, around.y * tube.x);
            (vec3(around.x, 0.0, around.y) + normal * 0.35, normal)
        })
    }

    pub fn draw(&self, pass: &mut Pass, object: &impl Pod) {
        pass.geometry(&[&self.vertices], Some(&self.indices)).draw_object(0..self.indices.capacity(), object);
    }
}
