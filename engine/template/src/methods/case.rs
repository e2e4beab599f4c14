//! Upper and lower case, as Python's strings have them.

fn is_cased(character: char) -> bool {
    character.is_lowercase() || character.is_uppercase()
}

pub fn is_lower(text: &str) -> bool {
    text.chars().any(is_cased) && !text.chars().any(char::is_uppercase)
}

pub fn is_upper(text: &str) -> bool {
    text.chars().any(is_cased) && !text.chars().any(char::is_lowercase)
}

pub fn is_title(text: &str) -> bool {
    text.chars().any(is_cased) && title(text) == text
}

pub fn capitalize(text: &str) -> String {
    let mut rest = text.chars();
    // A letter may have two capitals, as `ß` has, and only the first stays one.
    let mut capitals = rest.next().into_iter().flat_map(char::to_uppercase);
    let first = capitals.next();
    first.into_iter().chain(capitals.flat_map(char::to_lowercase)).collect::<String>()
        + &rest.as_str().to_lowercase()
}

pub fn title(text: &str) -> String {
    text.split_inclusive(|character| !is_cased(character)).map(capitalize).collect()
}

pub fn swap(text: &str) -> String {
    let swap = |letter: char| {
        if letter.is_uppercase() {
            letter.to_lowercase().to_string()
        } else {
            letter.to_uppercase().to_string()
        }
    };
    text.chars().map(swap).collect()
}

pub fn fold(text: &str) -> String {
    text.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}
