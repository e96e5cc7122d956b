//! The moon, which is read once, when a game is created.

use web_time::{SystemTime, UNIX_EPOCH};

/// 2000-01-06 18:14 UTC, in seconds from 1970.
const A_NEW_MOON: u64 = 947_182_440;
const LUNAR_MONTH: u64 = 2_551_443;
const PHASES: u64 = 8;

/// Tonight's phase, as a setting such as `moon=full`.
pub(super) fn moon_setting() -> String {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    // Each phase is centred on its moment.
    let age = (now.saturating_sub(A_NEW_MOON) + LUNAR_MONTH / PHASES / 2) % LUNAR_MONTH;
    let phase = match age * PHASES / LUNAR_MONTH {
        0 => "new",
        4 => "full",
        _ => "ordinary",
    };
    format!("moon={phase}")
}
