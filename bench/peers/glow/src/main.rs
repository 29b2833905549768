//! The mixed scene in glow: four calls a draw, and nothing else.

use bench_scenes::{MIXED_DRAWS, PIPELINES, QUAD_VERTEX, TEXTURES, TILE, mixed_fragment, objects, tile};
use glow::HasContext;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = bench)]
    fn context() -> web_sys::WebGl2RenderingContext;
    #[wasm_bindgen(js_namespace = bench)]
    fn animate(frame: JsValue);
}

fn program(gl: &glow::Context, index: usize) -> (glow::Program, Option<glow::UniformLocation>) {
    let vertex = format!("uniform vec4 object;{QUAD_VERTEX}");
    unsafe {
        let program = gl.create_program().unwrap();
        for (stage, source) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, mixed_fragment(index))] {
            let shader = gl.create_shader(stage).unwrap();
            gl.shader_source(shader, &format!("#version 300 es\n{source}"));
            gl.compile_shader(shader);
            gl.attach_shader(program, shader);
        }
        gl.link_program(program);
        (program, gl.get_uniform_location(program, "object"))
    }
}

fn texture(gl: &glow::Context, index: usize) -> glow::Texture {
    let (target, side, pixels) = (glow::TEXTURE_2D, TILE as i32, tile(index));
    unsafe {
        let texture = gl.create_texture().unwrap();
        gl.bind_texture(target, Some(texture));
        gl.tex_storage_2d(target, 1, glow::RGBA8, side, side);
        let pixels = glow::PixelUnpackData::Slice(Some(&pixels));
        gl.tex_sub_image_2d(target, 0, 0, 0, side, side, glow::RGBA, glow::UNSIGNED_BYTE, pixels);
        gl.tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER, glow::LINEAR as i32);
        for wrap in [glow::TEXTURE_WRAP_S, glow::TEXTURE_WRAP_T] {
            gl.tex_parameter_i32(target, wrap, glow::CLAMP_TO_EDGE as i32);
        }
        texture
    }
}

fn main() {
    let gl = glow::Context::from_webgl2_context(context());
    let programs: Vec<_> = (0..PIPELINES).map(|index| program(&gl, index)).collect();
    let textures: Vec<_> = (0..TEXTURES).map(|index| texture(&gl, index)).collect();
    let objects = objects(MIXED_DRAWS);
    let frame = move || unsafe {
        gl.clear(glow::COLOR_BUFFER_BIT);
        for (i, &[x, y, z, w]) in objects.iter().enumerate() {
            let (program, location) = &programs[i % PIPELINES];
            gl.use_program(Some(*program));
            gl.bind_texture(glow::TEXTURE_2D, Some(textures[i % TEXTURES]));
            gl.uniform_4_f32(location.as_ref(), x, y, z, w);
            gl.draw_arrays(glow::TRIANGLE_STRIP, 0, 4);
        }
    };
    animate(Closure::<dyn FnMut()>::new(frame).into_js_value());
}
