//! What a context was made with, and its limits.

/// The facts about a context that decide which calls it accepts.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs)]
pub struct Profile {
    pub webgl2: bool,
    pub width: u32,
    pub height: u32,
    pub alpha: bool,
    pub depth: bool,
    pub stencil: bool,
    pub preserve: bool,
    pub max_texture_size: u32,
    pub max_cube_size: u32,
    pub max_renderbuffer_size: u32,
    pub texture_units: u32,
    pub vertex_attribs: u32,
    pub max_3d_size: u32,
    pub max_layers: u32,
    pub max_samples: u32,
    pub draw_buffers: u32,
    pub uniform_bindings: u32,
    pub uniform_alignment: u32,
    pub feedback_bindings: u32,
}

impl Profile {
    /// The names of the limits, in the order of their fields. WebGL 1 has the first five.
    pub const LIMITS: [u32; 12] =
        [0x0D33, 0x851C, 0x84E8, 0x8B4D, 0x8869, 0x8073, 0x88FF, 0x8D57, 0x8824, 0x8A2F, 0x8A34, 0x8C8B];
    /// Which word is `texture_units`.
    pub const TEXTURE_UNITS_WORD: usize = 10;

    /// Reads the words that the host's `profile` gives, which are in the order of the fields.
    pub fn from_words(words: &[u32]) -> Profile {
        let word = |index: usize| words.get(index).copied().unwrap_or(0);
        Profile {
            webgl2: word(0) != 0,
            width: word(1),
            height: word(2),
            alpha: word(3) != 0,
            depth: word(4) != 0,
            stencil: word(5) != 0,
            preserve: word(6) != 0,
            max_texture_size: word(7),
            max_cube_size: word(8),
            max_renderbuffer_size: word(9),
            texture_units: word(Profile::TEXTURE_UNITS_WORD),
            vertex_attribs: word(11),
            max_3d_size: word(12),
            max_layers: word(13),
            max_samples: word(14),
            draw_buffers: word(15),
            uniform_bindings: word(16),
            uniform_alignment: word(17),
            feedback_bindings: word(18),
        }
    }
}
