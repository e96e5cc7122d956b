// Lays the interface, whose colours are already multiplied by their opacity, over the canvas.

struct Backdrop {
    origin: vec2<f32>,
    texels_per_pixel: f32,
}

@group(0) @binding(0) var panels: texture_2d<f32>;
@group(0) @binding(1) var canvas: texture_2d<f32>;
@group(0) @binding(2) var nearest: sampler;
@group(0) @binding(3) var<uniform> backdrop: Backdrop;

// A vertex. The backdrop is read once a vertex, since once a pixel is slow when drawing in software.
struct Corner {
    @builtin(position) position: vec4<f32>,
    // The vertex's UV in the window (xy), and on the canvas (zw).
    @location(0) places: vec4<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Corner {
    let uv = vec2(f32(corner & 1u), f32(corner >> 1u));
    let texel = backdrop.origin + uv * vec2<f32>(textureDimensions(panels)) * backdrop.texels_per_pixel;
    let places = vec4(uv, texel / vec2<f32>(textureDimensions(canvas)));
    return Corner(vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), places);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    let over = textureSample(panels, nearest, in.places.xy);
    return vec4(over.rgb + textureSample(canvas, nearest, in.places.zw).rgb * (1.0 - over.a), 1.0);
}
