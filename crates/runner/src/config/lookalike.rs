//! Characters that word processors and web pages put in place of TOML's own.

/// A sentence on the first character of `line` that looks like punctuation or a blank, but is not.
pub(super) fn remark(line: &str) -> Option<String> {
    line.chars().find_map(|character| {
        let (name, remedy) = match character {
            '\u{a0}' | '\u{202f}' => ("a no-break space", "type a plain space"),
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {
                ("an invisible character", "delete it")
            }
            '‘' | '’' | '“' | '”' | '„' | '«' | '»' => {
                ("a typographic quote", "type \" or '")
            }
            '\u{2010}'..='\u{2015}' | '−' => ("a typographic dash", "type -"),
            '\u{ff01}'..='\u{ff5e}' => ("a full-width character", "type its ASCII form"),
            _ if character.is_whitespace() && !character.is_ascii() => {
                ("a typographic space", "type a plain space")
            }
            _ => return None,
        };
        Some(format!("this line has {name} (U+{:04X}): {remedy}", u32::from(character)))
    })
}
