// Lays the interface, whose colours are already multiplied by their opacity, over the backdrop.

struct Backdrop {
    picture_size: vec2<f32>,
    origin: vec2<f32>,
    texels_per_pixel: f32,
    foot: vec4<f32>,
    side: vec4<f32>,
}

@group(0) @binding(0) var panels: texture_2d<f32>;
@group(0) @binding(1) var canvas: texture_2d<f32>;
@group(0) @binding(2) var nearest: sampler;
@group(0) @binding(3) var<uniform> backdrop: Backdrop;

// A vertex. The backdrop is read once a vertex, since once a pixel is slow when drawing in software.
struct Corner {
    @builtin(position) position: vec4<f32>,
    // The vertex's UV in the window (xy), and on the canvas (zw).
    @location(0) @interpolate(linear) places: vec4<f32>,
    // The rectangle's solid colour. Transparent for the one that shows the canvas.
    @location(1) @interpolate(flat) fill: vec4<f32>,
}

// Draws three rectangles: the picture of the world, the strip below it, and the strip beside it.
@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) nth: u32) -> Corner {
    let window = vec2<f32>(textureDimensions(panels));
    let edge = backdrop.picture_size;
    var rectangles = array(vec4(0.0, 0.0, edge), vec4(0.0, edge.y, edge.x, window.y), vec4(edge.x, 0.0, window));
    var fills = array(vec4(0.0), backdrop.foot, backdrop.side);

    let pixel = mix(rectangles[nth].xy, rectangles[nth].zw, vec2(f32(corner & 1u), f32(corner >> 1u)));
    let texel = backdrop.origin + pixel * backdrop.texels_per_pixel;
    let places = vec4(pixel / window, texel / vec2<f32>(textureDimensions(canvas)));
    return Corner(vec4(places.xy * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), places, fills[nth]);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    let under = mix(textureSample(canvas, nearest, in.places.zw).rgb, in.fill.rgb, in.fill.a);
    let over = textureSample(panels, nearest, in.places.xy);
    return vec4(over.rgb + under * (1.0 - over.a), 1.0);
}
