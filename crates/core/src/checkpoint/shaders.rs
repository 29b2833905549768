//! The programs that move content where no upload or read can.

use crate::formats::Class;

/// One triangle over the whole target. Each three vertices further on are for the next bit of the stencil.
const VERTEX: &str = "#version 300 es
flat out int bit;void main(){int i=gl_VertexID%3;bit=1<<gl_VertexID/3;gl_Position=vec4(i==1?3:-1,i==2?3:-1,0,1);}";

macro_rules! fragment {
    ($prefix:literal, $body:literal) => {
        concat!(
            "#version 300 es\nprecision highp float;precision highp int;flat in int bit;uniform highp ",
            $prefix,
            "sampler2D t;out ",
            $prefix,
            "vec4 c;void main(){",
            $prefix,
            "vec4 v=texelFetch(t,ivec2(gl_FragCoord),0);",
            $body,
            "}"
        )
    };
}

/// Turns depth into the four bytes of its float.
pub(super) const READ_DEPTH: [&str; 2] =
    [VERTEX, fragment!("", "c=vec4(uvec4(floatBitsToUint(v.r))>>uvec4(0,8,16,24)&255u)/255.;")];
/// Gives the value of the bit under test, to be added up.
pub(super) const READ_STENCIL: [&str; 2] = [VERTEX, fragment!("", "c=vec4(bit)/255.;")];
pub(super) const PAINT_DEPTH: [&str; 2] = [
    VERTEX,
    fragment!("", "uvec4 b=uvec4(v*255.+.5)<<uvec4(0,8,16,24);gl_FragDepth=uintBitsToFloat(b.r|b.g|b.b|b.a);c=v;"),
];
pub(super) const PAINT_STENCIL: [&str; 2] = [VERTEX, fragment!("", "if((int(v.r*255.+.5)&bit)==0)discard;c=v;")];

/// WebGL 1 has no vertex id, so it needs [`CORNERS`] in a buffer.
macro_rules! webgl1 {
    ($prefix:literal, $body:literal) => {
        [
            "attribute vec2 p;varying vec2 u;void main(){u=p;gl_Position=vec4(p*2.-1.,0,1);}",
            concat!(
                $prefix,
                "precision highp float;varying vec2 u;uniform highp sampler2D t;void main(){vec4 v=texture2D(t,u);",
                $body,
                "}"
            ),
        ]
    };
}

pub(super) const PAINT_WEBGL1: [&str; 2] = webgl1!("", "gl_FragColor=v;");
/// It cannot see a float's bits either, so depth travels as four digits of base 256.
pub(super) const READ_DEPTH_WEBGL1: [&str; 2] =
    webgl1!("", "float d=v.r;for(int i=0;i<4;i++){d*=256.;v[i]=min(floor(d),255.);d-=v[i];}gl_FragColor=v/255.;");
pub(super) const PAINT_DEPTH_WEBGL1: [&str; 2] = webgl1!(
    "#extension GL_EXT_frag_depth:require\n",
    "v=floor(v*255.+.5);gl_FragDepthEXT=(v.r+(v.g+(v.b+v.a/256.)/256.)/256.)/256.;gl_FragColor=v;"
);
pub(super) static CORNERS: [f32; 6] = [0.0, 0.0, 2.0, 0.0, 0.0, 2.0];

pub(super) fn paint_color(class: Class) -> [&'static str; 2] {
    match class {
        Class::Int => [VERTEX, fragment!("i", "c=v;")],
        Class::Uint => [VERTEX, fragment!("u", "c=v;")],
        _ => [VERTEX, fragment!("", "c=v;")],
    }
}
