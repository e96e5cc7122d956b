//! What the benchmarks share.

use std::{fs, sync::Arc};

use scrywell::rules::{Packs, Rules};

/// The base rules with a pack on top, whose whole text is given.
pub(crate) fn rules_with(pack: &str) -> Arc<Rules> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("pack.ron"), pack).unwrap();
    Arc::new(Rules::load(&Packs::default().with(folder.path().to_str().unwrap())).unwrap())
}

/// A pack that redraws the Hall as one square room, with the hero in the middle.
pub(crate) fn arena(side: usize, monsters: usize, pools: usize) -> String {
    let mut squares = vec![b'.'; side * side];
    let edge = |at: usize| {
        at < 2 * side || at >= side * (side - 1) || [0, side - 1].contains(&(at % side))
    };
    (0..squares.len()).filter(|&at| edge(at)).for_each(|at| squares[at] = b'#');
    squares[side * (side / 2) + side / 2] = b'@';
    let mut free: Vec<_> = (0..squares.len()).filter(|&at| squares[at] == b'.').collect();
    free.sort_by_key(|&at| {
        (at as u32).wrapping_mul(0x9e37_79b1).rotate_left(13).wrapping_mul(0x85eb_ca6b)
    });
    for (nth, at) in free.into_iter().take(monsters + pools).enumerate() {
        squares[at] = if nth < monsters { b'S' } else { b'~' };
    }
    let map: Vec<_> = squares.chunks(side).map(String::from_utf8_lossy).collect();
    format!(
        r#"(levels: [Replace(id: "hall", situation: ["role=valkyrie", "hp=100000000", "has=poison_resistance"], map: {map:?}, legend: {{
            '#': (terrain: "wall"), '.': (terrain: "floor"), '~': (terrain: "pool"),
            '@': (terrain: "floor", hero: true), 'S': (terrain: "floor", monster: "water_moccasin"),
        }})])"#
    )
}

pub(crate) fn median(figures: impl IntoIterator<Item = f64>) -> f64 {
    let mut figures = Vec::from_iter(figures);
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
