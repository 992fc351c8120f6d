//! The settings under `[plot]`.

use super::options::{Options, Scale, Style};
use super::style::validate;
use crate::Result;
use crate::config::{Config, Item};
use crate::table::Table;

const KEYS: &[&str] = &[
    "x",
    "y",
    "series",
    "panels",
    "x_scale",
    "y_scale",
    "x_label",
    "y_label",
    "bars",
    "style",
    "color",
    "color_scale",
];

impl Options {
    /// How to draw `table`, of which only the axes need be filled. `x` is the axis that the
    /// figure runs along unless `[plot]` says otherwise.
    pub fn read(config: &Config, table: &Table, x: Option<&str>) -> Result<Options> {
        let mut options = config.get("plot").map(read).transpose()?.unwrap_or_default();
        options.baseline = config.get("baseline").map(Item::to_value);
        let is_taken = |x: &&str| {
            let mut others =
                options.series.iter().chain(&options.panels).flatten().chain(&options.y);
            others.any(|other| other == x)
        };
        options.x = options.x.clone().or(x.filter(|x| !is_taken(x)).map(str::to_owned));
        let is_tried_out = !config.overrides().is_empty()
            && !config.overrides().iter().any(|change| change.starts_with("plot.bars"));
        match validate(&options, table) {
            // Trying other values with --set must not mean rewriting `bars` too.
            Err(error) if error.key == "bars" && is_tried_out => {
                Ok(Options { bars: None, ..options })
            }
            Err(error) => {
                let item = config.get("plot").and_then(|plot| plot.get(error.key));
                Err(item.unwrap_or(config.root()).error(error.message).into())
            }
            Ok(()) => Ok(options),
        }
    }
}

fn read(plot: &Item) -> Result<Options> {
    plot.allow_keys(KEYS)?;
    let text = |key| plot.get(key).map(Item::word).transpose();
    let names = |key| {
        plot.get(key)
            .map(|names| names.list().iter().map(Item::word).collect::<Result<_>>())
            .transpose()
    };
    let scales = [("linear", Scale::Linear), ("log", Scale::Log)];
    let scale = |key| plot.get(key).map(|scale| scale.choice(&scales)).transpose();
    let styles = [("lines", Style::Lines), ("heatmap", Style::Heatmap)];
    Ok(Options {
        x: text("x")?,
        y: names("y")?.unwrap_or_default(),
        series: names("series")?,
        panels: names("panels")?,
        x_scale: scale("x_scale")?,
        y_scale: scale("y_scale")?,
        x_label: text("x_label")?,
        y_label: text("y_label")?,
        bars: plot.get("bars").map(|bars| bars.list().iter().map(Item::to_value).collect()),
        style: plot
            .get("style")
            .map(|style| style.choice(&styles))
            .transpose()?
            .unwrap_or_default(),
        color: text("color")?,
        color_scale: scale("color_scale")?,
        ..Options::default()
    })
}
