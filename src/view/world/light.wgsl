// Multiplies the terrain by its light, in dithered bands on the art's own pixel grid.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> ambient: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> memory: vec4<f32>;
// rgb: half the light added to the ambient. a: from 0 in sight to 1 out of it.
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var light_map: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var light_sampler: sampler;

const BANDS: f32 = 9.0;

// A 4 x 4 ordered dither, squeezed towards the middle so that each band keeps a solid core.
fn threshold(pixel: vec2<i32>) -> f32 {
    let x = pixel.x & 3;
    let y = pixel.y & 3;
    let rank = ((x ^ y) & 1) * 8 + (y & 1) * 4 + ((x ^ y) & 2) + (y >> 1u);
    return 0.5 + ((f32(rank) + 0.5) / 16.0 - 0.5) * 0.7;
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let texel = textureSample(light_map, light_sampler, in.uv);
    let dither = threshold(vec2<i32>(floor(in.world_position.xy)));

    let added = texel.rgb * 2.0;
    let strength = max(max(added.r, added.g), max(added.b, 0.001));
    let lit = ambient.rgb + added * floor(strength * BANDS + dither) / BANDS / strength;

        let fog = floor(saturate(texel.a * 1.5 - 0.4) * 3.0 + dither) / 3.0;
    let factor = mix(lit, memory.rgb, fog);

    // The factor is meant for sRGB values. Blending doubles the result, so that light can brighten.
    return vec4(pow(factor, vec3(2.2)) / 2.0, 1.0);
}
