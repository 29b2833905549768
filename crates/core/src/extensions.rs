//! The WebGL extensions that the model understands.

use crate::reach::ANY_APP;

macro_rules! extensions {
    ($($name:ident)*) => {
        /// An extension whose every effect the model follows.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(non_camel_case_types, missing_docs)]
        pub enum Extension { $($name,)* }

        /// Their names, in the order of [`Extension`].
        pub const KNOWN: &[&str] = &[$(stringify!($name)),*];
    };
}

extensions! {
    ANGLE_instanced_arrays EXT_blend_minmax EXT_clip_control EXT_color_buffer_float EXT_color_buffer_half_float
    EXT_conservative_depth EXT_depth_clamp EXT_disjoint_timer_query EXT_disjoint_timer_query_webgl2 EXT_float_blend
    EXT_frag_depth EXT_polygon_offset_clamp EXT_render_snorm EXT_sRGB EXT_shader_texture_lod
    EXT_texture_compression_bptc EXT_texture_compression_rgtc EXT_texture_filter_anisotropic
    EXT_texture_mirror_clamp_to_edge EXT_texture_norm16 KHR_parallel_shader_compile
    NV_shader_noperspective_interpolation OES_draw_buffers_indexed OES_element_index_uint OES_fbo_render_mipmap
    OES_sample_variables OES_shader_multisample_interpolation OES_standard_derivatives OES_texture_float
    OES_texture_float_linear OES_texture_half_float OES_texture_half_float_linear OES_vertex_array_object
    OVR_multiview2 WEBGL_blend_func_extended WEBGL_clip_cull_distance WEBGL_color_buffer_float
    WEBGL_compressed_texture_astc WEBGL_compressed_texture_etc WEBGL_compressed_texture_etc1
    WEBGL_compressed_texture_pvrtc WEBGL_compressed_texture_s3tc WEBGL_compressed_texture_s3tc_srgb
    WEBGL_debug_renderer_info WEBGL_debug_shaders WEBGL_depth_texture WEBGL_draw_buffers
    WEBGL_draw_instanced_base_vertex_base_instance WEBGL_lose_context WEBGL_multi_draw
    WEBGL_multi_draw_instanced_base_vertex_base_instance WEBGL_polygon_mode WEBGL_provoking_vertex
    WEBGL_render_shared_exponent WEBGL_stencil_texturing
}

const _: () = assert!(KNOWN.len() <= u64::BITS as usize);

/// What a context can do: its version, and the known extensions that are on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Features {
    webgl2: bool,
    enabled: u64,
}

impl Features {
    /// A context with no extension on.
    pub fn new(webgl2: bool) -> Features {
        Features { webgl2, enabled: 0 }
    }

    /// Whether this is WebGL 2.
    #[inline(always)]
    pub fn webgl2(self) -> bool {
        self.webgl2 || !ANY_APP
    }

    /// Whether `extension` is on.
    pub fn has(self, extension: Extension) -> bool {
        self.has_index(extension as u32)
    }

    /// Whether this is WebGL 2, or `extension` brings the same to WebGL 1.
    pub fn core_or(self, extension: Extension) -> bool {
        self.webgl2() || self.has(extension)
    }

    pub(crate) fn has_index(self, index: u32) -> bool {
        self.enabled.checked_shr(index).is_some_and(|bits| bits & 1 != 0)
    }

    pub(crate) fn enable(&mut self, index: u32) {
        self.enabled |= 1u64.checked_shl(index).unwrap_or(0);
    }
}
