//! What a solve has cost.

use std::fmt;
use std::ops::Add;
use std::time::Duration;

use crate::text::counted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub nodes: u64,
    pub time: Duration,
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { nodes: self.nodes.saturating_add(other.nodes), time: self.time.saturating_add(other.time) }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in ", counted(self.nodes, "node"))?;
        match self.time.as_secs() {
            0..60 => write!(f, "{:.1} s", self.time.as_secs_f64()),
            seconds => humantime::format_duration(Duration::from_secs(seconds)).fmt(f),
        }
    }
}
