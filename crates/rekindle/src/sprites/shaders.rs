//! The shaders of sprites, and what they expect.

use std::fmt::Write;

/// How many textures one draw can mix: all that WebGL 2 promises a fragment shader.
pub const SLOTS: [&str; 16] =
    ["t0", "t1", "t2", "t3", "t4", "t5", "t6", "t7", "t8", "t9", "t10", "t11", "t12", "t13", "t14", "t15"];
/// How many slots each pipeline has. A shader with fewer is quicker to run.
pub const WIDTHS: [usize; 3] = [1, 8, SLOTS.len()];
/// The lowest bits of the rotation hold the slot, and whether its texture is premultiplied.
pub const FLAGS: u32 = 31;
pub const PREMULTIPLIED: u32 = 16;

/// The flags travel in `uv.z`. A `flat` output has to be emulated on Metal and Direct3D, at a cost for every draw.
pub const VERTEX: &str = "\
in uvec3 motion;in uvec4 shape;in vec4 tint;uniform mat3x2 view;out vec3 uv;out vec4 color;
void main(){
vec2 corner=vec2(gl_VertexID&1,gl_VertexID>>1),p=(corner-.5)*uintBitsToFloat(shape.xy);
float a=uintBitsToFloat(motion.z&~31u),c=cos(a),s=sin(a);
uv=vec3(mix(unpackUnorm2x16(shape.z),unpackUnorm2x16(shape.w),corner),float(motion.z&31u)+.5);color=vec4(tint.rgb*tint.a,tint.a);
gl_Position=vec4(view*vec3(uintBitsToFloat(motion.xy)+mat2(c,s,-s,c)*p,1),0,1);}";

/// The fragment shader for this many slots.
pub fn fragment(slots: usize) -> String {
    let (mut samplers, mut cases) = (String::new(), String::new());
    for (slot, name) in SLOTS[..slots].iter().enumerate() {
        _ = write!(samplers, "uniform sampler2D {name};");
        _ = write!(cases, "case {slot}:t=textureGrad({name},uv.xy,x,y);break;");
    }
    let switch = format!("vec2 x=dFdx(uv.xy),y=dFdy(uv.xy);switch(int(uv.z)&15){{{cases}}}");
    let sample = if slots == 1 { "t=texture(t0,uv.xy);" } else { &switch };
    format!(
        "in vec3 uv;in vec4 color;out vec4 o;{samplers}\
         void main(){{vec4 t=vec4(0);{sample}t.rgb*=uv.z<16.?t.a:1.;o=t*color;}}"
    )
}
