//! Colours that colour-blind readers can tell apart.

pub const INK: &str = "#1F2328";
pub const MUTED: &str = "#57606A";
pub const AXIS: &str = "#8C959F";
pub const GRID: &str = "#E6E9ED";

const OKABE_ITO: [&str; 8] = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#F0E442", "#555555"];
/// The first four again, at another lightness.
const FURTHER: [&str; 4] = ["#003654", "#7A5500", "#99D8C7", "#F2C4A0"];
const VIRIDIS: [[u8; 3]; 9] = [
    [68, 1, 84],
    [71, 45, 123],
    [59, 82, 139],
    [44, 114, 142],
    [33, 145, 140],
    [40, 174, 128],
    [94, 201, 98],
    [173, 220, 48],
    [253, 231, 37],
];

pub fn colour(series: usize) -> &'static str {
    OKABE_ITO.get(series).unwrap_or(&FURTHER[series % FURTHER.len()])
}

pub fn dash(series: usize) -> &'static str {
    if series < OKABE_ITO.len() { "none" } else { "6 3" }
}

/// From dark at 0 to light at 1.
pub fn ramp(share: f64) -> String {
    let place = share.clamp(0.0, 1.0) * (VIRIDIS.len() - 1) as f64;
    let stop = (place as usize).min(VIRIDIS.len() - 2);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let (from, to) = (f64::from(VIRIDIS[stop][channel]), f64::from(VIRIDIS[stop + 1][channel]));
        (from + (to - from) * (place - stop as f64)).round() as u8
    });
    format!("#{red:02X}{green:02X}{blue:02X}")
}

pub fn ink_on_ramp(share: f64) -> &'static str {
    if share < 0.45 { "white" } else { "black" }
}
