var<immediate> object: vec4f;
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) tint: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2f(f32(index & 1), f32(index >> 1));
    return Corner(vec4f(object.xy + uv / 64, 0, 1), uv, object.zw);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    return textureSample(picture, linear, corner.uv) * vec4f(corner.tint, SHADE, 1);
}
