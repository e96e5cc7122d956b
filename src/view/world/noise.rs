//! Random-looking numbers for cosmetics, which never touch the game's dice.

/// A number from 0 up to 1 that depends only on `seeds`.
pub(crate) fn noise(seeds: [i32; 3]) -> f32 {
    let stir = |hash: u32, seed: i32| {
        let hash = (hash ^ seed as u32).wrapping_mul(0x9e37_79b1);
        (hash ^ (hash >> 15)).wrapping_mul(0x85eb_ca6b).rotate_left(13)
    };
    (stir(seeds.into_iter().fold(0x1234_5678, stir), 0) >> 8) as f32 / (1 << 24) as f32
}
