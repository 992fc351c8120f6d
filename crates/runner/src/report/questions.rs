//! Results in groups, by the question that they answer.
//!
//! If the first line of a config's leading comment ends in a question mark, it is that question.
//! The other lines say what the experiment shows.

use super::section::Section;

pub(super) struct Group<'a> {
    pub question: Option<&'a str>,
    /// Each with its number on the page.
    pub sections: Vec<(usize, &'a Section)>,
}

impl Section {
    fn question(&self) -> Option<&str> {
        self.record.about.lines().next().filter(|line| line.ends_with(['?', '？', '؟']))
    }

    /// The comment without the question.
    pub(super) fn shows(&self) -> &str {
        self.record.about[self.question().map_or(0, str::len)..].trim()
    }
}

/// Questions about learning curves come first, and results without a question last.
pub(super) fn groups(sections: &[Section]) -> Vec<Group<'_>> {
    let is_curve = |section: &Section| section.record.settings.get("kind") == Some(&"curve".into());
    let mut sorted = Vec::from_iter(sections);
    sorted.sort_by_cached_key(|&section| {
        let question = section.question();
        let has_curve =
            sections.iter().any(|other| other.question() == question && is_curve(other));
        (question.is_none(), !has_curve, question)
    });
    let numbered = Vec::from_iter((1..).zip(sorted));
    let groups = numbered.chunk_by(|(_, a), (_, b)| a.question() == b.question());
    groups.map(|own| Group { question: own[0].1.question(), sections: own.to_vec() }).collect()
}
