/// Python's `str.isspace()`, which takes the four ASCII separators too.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\x1c'..='\x1f')
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Left,
    Right,
}

/// Python's `str.split()`, or from the right `rsplit()`. Nothing for an empty separator.
pub fn split<'t>(
    text: &'t str,
    separator: Option<&str>,
    cuts: Option<i64>,
    from: End,
) -> Option<Vec<&'t str>> {
    let most =
        cuts.and_then(|cuts| usize::try_from(cuts).ok()).map_or(usize::MAX, |cuts| cuts.saturating_add(1));
    let mut parts = match (separator, from) {
        (Some(""), _) => return None,
        (Some(separator), End::Left) => text.splitn(most, separator).collect(),
        (Some(separator), End::Right) => text.rsplitn(most, separator).collect(),
        (None, _) => words(text, most, from),
    };
    if from == End::Right {
        parts.reverse();
    }
    Some(parts)
}

fn words(mut rest: &str, most: usize, from: End) -> Vec<&str> {
    let mut words = Vec::new();
    loop {
        rest = if from == End::Left {
            rest.trim_start_matches(is_space)
        } else {
            rest.trim_end_matches(is_space)
        };
        let cut = match from {
            End::Left => rest.split_once(is_space),
            End::Right => rest.rsplit_once(is_space).map(|(rest, word)| (word, rest)),
        };
        let Some((word, remaining)) = cut.filter(|_| words.len() + 1 < most) else { break };
        words.push(word);
        rest = remaining;
    }
    words.extend(Some(rest).filter(|rest| !rest.is_empty()));
    words
}
