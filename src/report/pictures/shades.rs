//! The counted starts, hardest first, each class with its shade on the heat map.

use crate::board::Holes;
use crate::census::{SymmetryClass, Totals};

/// Colours from the easiest start to the hardest. Each is darker than the last, so the order shows in grey too.
const RAMP: [[f64; 3]; 5] =
    [[255., 236., 170.], [250., 188., 102.], [236., 122., 72.], [190., 54., 78.], [106., 27., 94.]];

/// A symmetry class as the summary, the page and the heat map show it.
pub(crate) struct Ranked {
    pub class: SymmetryClass,
    /// The holes of the class that the report covers.
    pub starts: Holes,
    /// A class that cannot be won has none.
    pub shade: Option<Shade>,
}

pub(crate) struct Shade {
    pub fill: String,
    /// The colour of text on the fill.
    pub ink: &'static str,
}

pub(crate) fn hardest_first(totals: &Totals) -> Vec<Ranked> {
    let classes = totals.hardest_first();
    // Chances can lie powers of ten apart, so the shades follow their logarithms.
    let hardness = |class: &SymmetryClass| -class.chance().ln();
    let solvable = || classes.iter().filter(|class| class.is_winnable()).map(hardness);
    let (least, most) = (solvable().fold(f64::INFINITY, f64::min), solvable().fold(0.0, f64::max));
    let heat = |class| if most - least > 1e-9 { (hardness(class) - least) / (most - least) } else { 0.5 };
    classes
        .iter()
        .map(|class| Ranked {
            class: *class,
            starts: totals.starts().filter(|&(_, its)| its == class).map(|(hole, _)| hole).collect(),
            shade: class.is_winnable().then(|| Shade::at(heat(class))),
        })
        .collect()
}

impl Shade {
    /// The shade for a heat from 0 to 1.
    fn at(heat: f64) -> Self {
        let place = heat * (RAMP.len() - 1) as f64;
        let step = (place as usize).min(RAMP.len() - 2);
        let mix = |part: usize| {
            RAMP[step][part] + (RAMP[step + 1][part] - RAMP[step][part]) * (place - step as f64)
        };
        let [red, green, blue] = [0, 1, 2].map(|part| mix(part).round() as u8);
        // Black and white have the same contrast with the ramp at about this heat.
        let ink = if heat < 0.68 { "#000" } else { "#fff" };
        Self { fill: format!("#{red:02x}{green:02x}{blue:02x}"), ink }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Relative luminance, as WCAG defines it.
    fn luminance(colour: &str) -> f64 {
        let part = |at: usize| f64::from(u8::from_str_radix(&colour[at..at + 2], 16).unwrap()) / 255.0;
        let linear = |at| ((part(at) + 0.055) / 1.055).powf(2.4);
        0.2126 * linear(1) + 0.7152 * linear(3) + 0.0722 * linear(5)
    }

    #[test]
    fn harder_is_darker_and_its_text_stays_legible() {
        let mut last = 1.0;
        for Shade { fill, ink } in (0..=100).map(|step| Shade::at(f64::from(step) / 100.0)) {
            let light = luminance(&fill);
            let contrast = if ink == "#000" { (light + 0.05) / 0.05 } else { 1.05 / (light + 0.05) };
            assert!(light < last && contrast >= 4.5, "{ink} on {fill}: {contrast}");
            last = light;
        }
    }
}
