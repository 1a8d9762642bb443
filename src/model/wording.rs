//! Small pieces of English, for messages.

/// "cycle's", and "spikes'".
pub fn possessive(name: &str) -> String {
    let is_plural = name.ends_with('s') && !name.ends_with("us") && !name.ends_with("ss");
    format!("{name}'{}", if is_plural { "" } else { "s" })
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "1 error", "2 errors".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
