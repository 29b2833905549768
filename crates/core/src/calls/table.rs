//! The one definition of every call. It yields the encoder and decoder here, and through
//! `cargo xtask codegen` the executor's cases and the guard's stubs.

use super::stream::Word;
use super::{Blob, Id, Kind, Location, Reply, Shape, Size, Stream};

/// How a call's JavaScript comes about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// The WebGL method of the same name, which touches no content. Case and stub are generated.
    Set,
    /// As `Set`, but it reads or writes the content of what is bound.
    Use,
    /// As `Set`, but it draws.
    Draw,
    /// As `Set`, but the stub is written by hand, mostly to leave out a call that changes nothing.
    Repeat,
    /// The case is generated; the stub is written by hand, to sort out overloads or take notes.
    Noted,
    /// Case and stub are both written by hand.
    Own,
    /// Works on the store alone, and is never replayed.
    Store,
}

/// One row of the table, for code generators.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// The call.
    pub op: Op,
    /// How its JavaScript comes about.
    pub flow: Flow,
    /// The name and type of each fixed argument.
    pub args: &'static [(&'static str, &'static str)],
    /// The name of the list that ends it, if one does.
    pub list: Option<&'static str>,
}

macro_rules! calls {
    ($($flow:ident { $($(#[$doc:meta])* $op:ident $method:ident($($arg:ident: $type:ident),* $(; $list:ident)?);)* })*) => {
        /// Which call a header starts.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs)]
        #[repr(u8)]
        pub enum Op { $($($(#[$doc])* $op,)*)* }

        /// Every call, in the order of its code.
        pub const TABLE: &[Entry] = &[$($(Entry {
            op: Op::$op,
            flow: Flow::$flow,
            args: &[$((stringify!($arg), stringify!($type))),*],
            list: calls!(@name $($list)?),
        },)*)*];

        impl Op {
            /// The call with this code, if there is one.
            #[inline(always)]
            pub fn from_code(code: u8) -> Option<Op> {
                [$($(Op::$op,)*)*].get(usize::from(code)).copied()
            }

            /// A bit for each argument that is an [`Id`], from the first.
            pub fn id_args(self) -> u16 {
                const MASKS: &[u16] = &[$($(calls!(@ids $($type)*),)*)*];
                MASKS.get(self as usize).copied().unwrap_or(0)
            }

            /// How this call's JavaScript comes about.
            #[inline(always)]
            pub fn flow(self) -> Flow {
                match self { $($(Op::$op)|* => Flow::$flow,)* }
            }
        }

        #[allow(missing_docs, clippy::too_many_arguments)]
        impl Stream {
            $($($(#[$doc])* #[inline]
            pub fn $method(&mut self $(, $arg: $type)* $(, $list: &[u32])?) {
                calls!(@push self, Op::$op, &[$($arg.word()),*] $(, $list)?);
            })*)*
        }
    };
    (@ids) => { 0 };
    (@ids Id $($rest:ident)*) => { calls!(@ids $($rest)*) << 1 | 1 };
    (@ids $other:ident $($rest:ident)*) => { calls!(@ids $($rest)*) << 1 };
    (@name) => { None };
    (@name $list:ident) => { Some(stringify!($list)) };
    (@push $stream:ident, $op:expr, $args:expr) => { $stream.push_fixed($op, $args, &[]) };
    (@push $stream:ident, $op:expr, $args:expr, $list:ident) => { $stream.push_fixed($op, $args, $list) };
}

// A method of an extension is the call named like it without its suffix: `drawBuffersWEBGL` is `DrawBuffers`.
calls! {
    Draw {
        DrawArrays draw_arrays(mode: u32, first: i32, count: i32);
        DrawArraysInstanced draw_arrays_instanced(mode: u32, first: i32, count: i32, instances: i32);
        DrawElements draw_elements(mode: u32, count: i32, index_type: u32, offset: Size);
        DrawElementsInstanced draw_elements_instanced(mode: u32, count: i32, index_type: u32, offset: Size, instances: i32);
        DrawRangeElements draw_range_elements(mode: u32, start: u32, end: u32, count: i32, index_type: u32, offset: Size);
        DrawArraysInstancedBaseInstance draw_arrays_instanced_base_instance(mode: u32, first: i32, count: i32, instances: i32, base_instance: u32);
        DrawElementsInstancedBaseVertexBaseInstance draw_elements_instanced_base_vertex_base_instance(mode: u32, count: i32, index_type: u32, offset: Size, instances: i32, base_vertex: i32, base_instance: u32);
    }
    Use {
        BlitFramebuffer blit_framebuffer(x0: i32, y0: i32, x1: i32, y1: i32, to_x0: i32, to_y0: i32, to_x1: i32, to_y1: i32, mask: u32, filter: u32);
        Clear clear(mask: u32);
        ClearBufferfi clear_bufferfi(buffer: u32, index: i32, depth: f32, stencil: i32);
        CopyBufferSubData copy_buffer_sub_data(from: u32, to: u32, from_offset: Size, to_offset: Size, size: Size);
        CopyTexImage2D copy_tex_image_2d(target: u32, level: i32, internal: u32, x: i32, y: i32, width: i32, height: i32, border: i32);
        CopyTexSubImage2D copy_tex_sub_image_2d(target: u32, level: i32, to_x: i32, to_y: i32, x: i32, y: i32, width: i32, height: i32);
        CopyTexSubImage3D copy_tex_sub_image_3d(target: u32, level: i32, to_x: i32, to_y: i32, to_z: i32, x: i32, y: i32, width: i32, height: i32);
        GenerateMipmap generate_mipmap(target: u32);
        InvalidateFramebuffer invalidate_framebuffer(target: u32; attachments);
        TexStorage2D tex_storage_2d(target: u32, levels: i32, internal: u32, width: i32, height: i32);
        TexStorage3D tex_storage_3d(target: u32, levels: i32, internal: u32, width: i32, height: i32, depth: i32);
        BeginTransformFeedback begin_transform_feedback(mode: u32);
    }
    Set {
        AttachShader attach_shader(program: Id, shader: Id);
        BindBuffer bind_buffer(target: u32, buffer: Id);
        BindBufferBase bind_buffer_base(target: u32, index: u32, buffer: Id);
        BindBufferRange bind_buffer_range(target: u32, index: u32, buffer: Id, offset: Size, size: Size);
        BindFramebuffer bind_framebuffer(target: u32, framebuffer: Id);
        BindRenderbuffer bind_renderbuffer(target: u32, renderbuffer: Id);
        BindTransformFeedback bind_transform_feedback(target: u32, feedback: Id);
        BindVertexArray bind_vertex_array(array: Id);
        BlendColor blend_color(red: f32, green: f32, blue: f32, alpha: f32);
        BlendEquation blend_equation(mode: u32);
        BlendEquationSeparate blend_equation_separate(color: u32, alpha: u32);
        BlendEquationSeparatei blend_equation_separatei(buffer: u32, color: u32, alpha: u32);
        BlendEquationi blend_equationi(buffer: u32, mode: u32);
        BlendFunc blend_func(source: u32, target: u32);
        BlendFuncSeparate blend_func_separate(source: u32, target: u32, source_alpha: u32, target_alpha: u32);
        BlendFuncSeparatei blend_func_separatei(buffer: u32, source: u32, target: u32, source_alpha: u32, target_alpha: u32);
        BlendFunci blend_funci(buffer: u32, source: u32, target: u32);
        ClearColor clear_color(red: f32, green: f32, blue: f32, alpha: f32);
        ClearDepth clear_depth(depth: f32);
        ClearStencil clear_stencil(stencil: i32);
        ClipControl clip_control(origin: u32, depth: u32);
        ColorMask color_mask(red: bool, green: bool, blue: bool, alpha: bool);
        ColorMaski color_maski(buffer: u32, red: bool, green: bool, blue: bool, alpha: bool);
        CompileShader compile_shader(shader: Id);
        CullFace cull_face(face: u32);
        DepthFunc depth_func(test: u32);
        DepthMask depth_mask(write: bool);
        DepthRange depth_range(near: f32, far: f32);
        DetachShader detach_shader(program: Id, shader: Id);
        DisableVertexAttribArray disable_vertex_attrib_array(index: u32);
        Disablei disablei(capability: u32, buffer: u32);
        DrawBuffers draw_buffers(; buffers);
        DrawingBufferStorage drawing_buffer_storage(internal: u32, width: u32, height: u32);
        EnableVertexAttribArray enable_vertex_attrib_array(index: u32);
        Enablei enablei(capability: u32, buffer: u32);
        EndQuery end_query(target: u32);
        EndTransformFeedback end_transform_feedback();
        Flush flush();
        FramebufferRenderbuffer framebuffer_renderbuffer(target: u32, attachment: u32, renderbuffer_target: u32, renderbuffer: Id);
        FramebufferTexture2D framebuffer_texture_2d(target: u32, attachment: u32, face: u32, texture: Id, level: i32);
        FramebufferTextureLayer framebuffer_texture_layer(target: u32, attachment: u32, texture: Id, level: i32, layer: i32);
        FramebufferTextureMultiview framebuffer_texture_multiview(target: u32, attachment: u32, texture: Id, level: i32, layer: i32, views: i32);
        FrontFace front_face(winding: u32);
        Hint hint(target: u32, mode: u32);
        LineWidth line_width(width: f32);
        PauseTransformFeedback pause_transform_feedback();
        PolygonMode polygon_mode(face: u32, mode: u32);
        PolygonOffset polygon_offset(factor: f32, units: f32);
        PolygonOffsetClamp polygon_offset_clamp(factor: f32, units: f32, clamp: f32);
        ProvokingVertex provoking_vertex(mode: u32);
        ReadBuffer read_buffer(source: u32);
        RenderbufferStorage renderbuffer_storage(target: u32, internal: u32, width: i32, height: i32);
        RenderbufferStorageMultisample renderbuffer_storage_multisample(target: u32, samples: i32, internal: u32, width: i32, height: i32);
        ResumeTransformFeedback resume_transform_feedback();
        SampleCoverage sample_coverage(value: f32, invert: bool);
        SamplerParameterf sampler_parameterf(sampler: Id, name: u32, value: f32);
        SamplerParameteri sampler_parameteri(sampler: Id, name: u32, value: i32);
        Scissor scissor(x: i32, y: i32, width: i32, height: i32);
        StencilFunc stencil_func(test: u32, reference: i32, mask: u32);
        StencilFuncSeparate stencil_func_separate(face: u32, test: u32, reference: i32, mask: u32);
        StencilMask stencil_mask(mask: u32);
        StencilMaskSeparate stencil_mask_separate(face: u32, mask: u32);
        StencilOp stencil_op(fail: u32, depth_fail: u32, pass: u32);
        StencilOpSeparate stencil_op_separate(face: u32, fail: u32, depth_fail: u32, pass: u32);
        UniformBlockBinding uniform_block_binding(program: Id, block: u32, binding: u32);
        VertexAttrib4f vertex_attrib_4f(index: u32, x: f32, y: f32, z: f32, w: f32);
        VertexAttribDivisor vertex_attrib_divisor(index: u32, divisor: u32);
        VertexAttribI4i vertex_attrib_i4i(index: u32, x: i32, y: i32, z: i32, w: i32);
        VertexAttribI4ui vertex_attrib_i4ui(index: u32, x: u32, y: u32, z: u32, w: u32);
        VertexAttribIPointer vertex_attrib_i_pointer(index: u32, size: i32, scalar: u32, stride: i32, offset: Size);
        VertexAttribPointer vertex_attrib_pointer(index: u32, size: i32, scalar: u32, normalized: bool, stride: i32, offset: Size);
        Viewport viewport(x: i32, y: i32, width: i32, height: i32);
    }
    Repeat {
        ActiveTexture active_texture(unit: u32);
        BindTexture bind_texture(target: u32, texture: Id);
        BindSampler bind_sampler(unit: u32, sampler: Id);
        Disable disable(capability: u32);
        Enable enable(capability: u32);
        TexParameterf tex_parameterf(target: u32, name: u32, value: f32);
        TexParameteri tex_parameteri(target: u32, name: u32, value: i32);
        UseProgram use_program(program: Id);
    }
    Noted {
        BeginQuery begin_query(target: u32, query: Id);
        BindAttribLocation bind_attrib_location(program: Id, index: u32, name: Blob);
        ClearBufferfv clear_bufferfv(buffer: u32, index: i32; floats);
        ClearBufferiv clear_bufferiv(buffer: u32, index: i32; ints);
        ClearBufferuiv clear_bufferuiv(buffer: u32, index: i32; values);
        LinkProgram link_program(program: Id);
        QueryCounter query_counter(query: Id, target: u32);
        ShaderSource shader_source(shader: Id, source: Blob);
        TransformFeedbackVaryings transform_feedback_varyings(program: Id, names: Blob, mode: u32);
    }
    Own {
        /// `detail` is a shader's stage. A `Sync` is a fence.
        Create create(kind: Kind, id: Id, detail: u32);
        Delete delete(kind: Kind, id: Id);
        /// The app dropped its handle: the object lives for as long as something refers to it.
        Abandon abandon(id: Id);
        /// The object's owner remakes its content, so the content is neither read back nor missed.
        Volatile volatile(id: Id);
        /// Turns on the extension at this index of [`crate::extensions::KNOWN`]; others have a `name`.
        Extension extension(index: u32, name: Blob);
        PixelStorei pixel_storei(name: u32, value: i32);
        /// The drawing buffer has this size now, and is blank.
        Resize resize(width: u32, height: u32);
        /// How the last link came out. `interface` is what the host's `reflect` gave, or `NO_DATA` after a
        /// failure. `uniforms` has the GL type and array size of each, with -1 for an array of one.
        /// Run again, it checks that the link still holds.
        Linked linked(program: Id, interface: Blob; uniforms);
        /// Detaches whatever shaders the program has.
        DetachShaders detach_shaders(program: Id);
        /// Finds `name`, which is this `element` of the `uniform` at that index in `Linked`.
        Locate locate(location: Location, program: Id, name: Blob, uniform: u32, element: u32);
        Uniform uniform(location: Location, shape: Shape; values);
        BufferData buffer_data(target: u32, size: Size, usage: u32, data: Blob, at: u32);
        BufferSubData buffer_sub_data(target: u32, offset: Size, data: Blob, at: u32, length: u32);
        /// Two or three dimensions, by `target`; compressed if `scalar` is zero. Bytes are tightly packed.
        TexImage tex_image(target: u32, level: i32, internal: u32, width: i32, height: i32, depth: i32, format: u32, scalar: u32, data: Blob, at: u32, length: u32);
        /// As [`Op::TexImage`], for a part.
        TexSubImage tex_sub_image(target: u32, level: i32, x: i32, y: i32, z: i32, width: i32, height: i32, depth: i32, format: u32, scalar: u32, data: Blob, at: u32, length: u32);
        /// Reads into the bound pixel buffer, or into a blob or the heap at the price of a stall.
        ReadPixels read_pixels(x: i32, y: i32, width: i32, height: i32, format: u32, scalar: u32, into: Blob, at: u32);
        GetBufferSubData get_buffer_sub_data(target: u32, offset: Size, into: Blob, at: u32, length: u32);
        /// A draw whose method and argument lists are in the store.
        MultiDraw multi_draw(call: Blob);
        /// Replies 1 once the fence has signalled.
        Poll poll(signalled: Reply, fence: Id);
        /// Replies with the first pending GL error, and clears the rest. It stalls.
        /// With `foreign`, they are the app's errors and are handed back to it.
        Check check(error: Reply, foreign: bool);
    }
    Store {
        /// Copies the bytes at `address` to `at` in `blob`. If that is its start, the entry is first made, of `size` bytes.
        Keep keep(blob: Blob, at: u32, size: u32, address: u32, length: u32);
        /// Makes `blob` hold `length` bytes, which are arbitrary unless `zeroed`. Replies 1 if their memory is fresh.
        Reserve reserve(blob: Blob, length: u32, zeroed: bool, fresh: Reply);
        /// Zeroes a part of an entry.
        Zero zero(blob: Blob, at: u32, length: u32);
        /// Makes `blob` hold the UTF-8 text at `address`.
        Text text(blob: Blob, address: u32, length: u32);
        /// Copies `rows` runs of `length` bytes. A stride may be negative.
        Copy copy(to: Blob, to_at: u32, to_stride: i32, from: Blob, from_at: u32, from_stride: i32, length: u32, rows: u32);
        /// Copies an entry up to `end` out of the page's memory, and lets go of it there once that is all of it.
        Spill spill(blob: Blob, end: u32);
        /// A restore needs this entry in memory.
        Want want(blob: Blob);
        Free free(blob: Blob);
        /// The object is gone for good, and its id may come to name another.
        Forget forget(id: Id);
    }
}
