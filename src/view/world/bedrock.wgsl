// Repeats a sheet's first picture across the world.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> picture_size: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> brightness: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var sheet: texture_2d<f32>;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let pixel = fract(in.world_position.xy * vec2(1.0, -1.0) / picture_size.xy) * picture_size.xy;
    return vec4(textureLoad(sheet, vec2<i32>(pixel), 0).rgb * brightness.rgb, 1.0);
}
