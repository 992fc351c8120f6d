//! The page's markup. maud escapes all that a user wrote.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Section;
use crate::check::Verdict;
use crate::console::counted;

/// Even a figure that somebody has edited can load nothing and run nothing.
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

/// The whole of `index.html`.
pub(crate) fn page(sections: &[Section]) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { "boolearn results" }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header {
                    h1 { "boolearn results" }
                    p.quiet { (overview(sections)) }
                    @if sections.len() > 1 { (contents(sections)) }
                }
                main {
                    @for (section, number) in sections.iter().zip(1..) {
                        (experiment(section, number))
                    }
                }
            }
        }
    };
    page.into_string() + "\n"
}

fn overview(sections: &[Section]) -> String {
    let count = |verdict| sections.iter().filter(|s| s.record.check.verdict == verdict).count();
    let verdicts = [
        (Verdict::Fail, "failed the check"),
        (Verdict::Pass, "passed the check"),
        (Verdict::NothingToCompare, "had nothing to compare"),
    ];
    let present = verdicts.into_iter().filter(|&(verdict, _)| count(verdict) > 0);
    let parts: Vec<_> =
        present.map(|(verdict, words)| format!("{} {words}", count(verdict))).collect();
    format!("{}: {}.", counted(sections.len(), "experiment"), parts.join(", "))
}

fn contents(sections: &[Section]) -> Markup {
    html! {
        nav aria-label="Experiments" { ol {
            @for (section, number) in sections.iter().zip(1..) {
                li {
                    a href={ "#experiment-" (number) } { (section.record.title) }
                    " " span.quiet { (section.name) }
                    " " (badge(section.record.check.verdict))
                }
            }
        } }
    }
}

fn badge(verdict: Verdict) -> Markup {
    match verdict {
        Verdict::Pass => html! { span.badge.pass { "passed" } },
        Verdict::Fail => html! { span.badge.fail { "FAILED" } },
        Verdict::NothingToCompare => html! { span.badge { "nothing to compare" } },
    }
}

fn experiment(section: &Section, number: usize) -> Markup {
    let record = &section.record;
    let verdict = badge(record.check.verdict);
    let figure = format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(&section.figure));
    html! {
        section id={ "experiment-" (number) } {
            h2 { (record.title) }
            p.quiet { (section.name) " · boolearn " (record.version) " " (verdict) }
            img src=(figure) alt={ "Figure: " (record.title) ". The table has its numbers." };
            h3 { "Check" }
            ul.check { @for line in record.check.to_string().lines() { li { (line) } } }
            h3 { "Command" }
            pre.command { code { (section.command) } }
            h3 { "Settings" }
            p.quiet { "Saved as " code { (record.config) } ", they are the command's config." }
            pre.settings { code { (section.settings) } }
            @for input in &record.inputs {
                p.quiet { "Input " code { (input.name) } ", SHA-256 " code { (input.sha256) } }
            }
            h3 { "Table" }
            (section.table)
        }
    }
}
