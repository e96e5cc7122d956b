// Makes pixels clear. A render pass can only clear the whole of its texture.

@fragment
fn fragment() -> @location(0) vec4<f32> {
    return vec4(0.0);
}
