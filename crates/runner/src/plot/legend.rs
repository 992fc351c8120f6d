//! The entries of a legend.

use super::canvas::{Canvas, Point};

/// The room for an entry's sample, in pixels.
pub(crate) const SAMPLE_WIDTH: f64 = 30.0;

/// Draws a sample around a point.
type Sample<'a> = Box<dyn Fn(&Canvas, Point) + 'a>;

pub(crate) struct Entry<'a> {
    pub(super) label: String,
    pub(super) sample: Sample<'a>,
}

impl<'a> Entry<'a> {
    pub fn new(label: impl Into<String>, sample: impl Fn(&Canvas, Point) + 'a) -> Self {
        Self { label: label.into(), sample: Box::new(sample) }
    }
}
