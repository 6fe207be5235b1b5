//! A plot's axes: their range, their ticks and the ticks' words.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use crate::text::grouped;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Small whole numbers.
    Steps,
    Percent,
    /// Logarithmic.
    Seconds,
    /// Logarithmic.
    Count,
}

/// A scale fitted to its data.
#[derive(Clone, Debug)]
pub struct Axis {
    scale: Scale,
    range: Range<f64>,
    ticks: Vec<f64>,
}

impl Scale {
    fn is_logarithmic(self) -> bool {
        matches!(self, Self::Seconds | Self::Count)
    }

    /// A logarithmic scale has no place for 0.
    pub fn can_show(self, value: f64) -> bool {
        value > 0.0 || !self.is_logarithmic()
    }

    pub fn fitted(self, values: impl Iterator<Item = f64>) -> Axis {
        let extremes =
            values.map(|value| (value, value)).reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)));
        let (least, most) = extremes.unwrap_or((1.0, 1.0));
        let (range, ticks) = match self {
            Self::Percent => (-3.0..103.0, vec![0.0, 25.0, 50.0, 75.0, 100.0]),
            Self::Steps => {
                let step = [1, 2, 5, 10, 20, 50].into_iter().find(|&step| most - least <= 12.0 * step as f64);
                let ticks = (0..=most as usize).step_by(step.unwrap_or(100)).map(|tick| tick as f64);
                let margin = ((most - least) / 40.0).max(0.4);
                (least - margin..most + margin, ticks.filter(|&tick| tick >= least).collect())
            }
            Self::Seconds | Self::Count => {
                let first = (least.log10() + 0.05).floor() as i32;
                let last = ((most.log10() - 0.05).ceil() as i32).max(first + 1);
                let ticks: Vec<f64> = (first..=last).map(|power| 10f64.powi(power)).collect();
                (ticks[0] / 1.4..ticks[ticks.len() - 1] * 1.4, ticks)
            }
        };
        Axis { scale: self, range, ticks }
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (first, last): (i32, i32)) -> i32 {
        let place = |value: f64| if self.scale.is_logarithmic() { value.ln() } else { value };
        let share =
            (place(*value) - place(self.range.start)) / (place(self.range.end) - place(self.range.start));
        first + (share * f64::from(last - first)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, &tick: &f64) -> String {
        let with_unit = |units: [(f64, &str); 4]| {
            let (size, unit) = units.into_iter().find(|&(size, _)| tick >= 0.99 * size).unwrap_or(units[3]);
            format!("{}{unit}", grouped((tick / size).round() as u64))
        };
        match self.scale {
            Scale::Steps => tick.to_string(),
            Scale::Percent => format!("{tick}%"),
            Scale::Seconds => with_unit([(1.0, " s"), (1e-3, " ms"), (1e-6, " µs"), (1e-9, " ns")]),
            Scale::Count => with_unit([(1e12, " trillion"), (1e9, " billion"), (1e6, " million"), (1.0, "")]),
        }
    }
}
