//! rpm's order of versions.

use std::cmp::Ordering;

/// In ascending order: `1~rc` is before `1`, and `1^git` between that and `1.a`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Segment<'a> {
    Tilde,
    End,
    Caret,
    Letters(&'a str),
    Number { length: usize, digits: &'a str },
}

pub fn compare(left: &str, right: &str) -> Ordering {
    segments(left).cmp(&segments(right))
}

fn segments(mut text: &str) -> Vec<Segment<'_>> {
    let mut segments = Vec::new();
    while let Some(first) = text.chars().next() {
        let length = match first {
            '0'..='9' => text.find(|next: char| !next.is_ascii_digit()),
            'a'..='z' | 'A'..='Z' => text.find(|next: char| !next.is_ascii_alphabetic()),
            _ => Some(first.len_utf8()),
        };
        let (run, rest) = text.split_at(length.unwrap_or(text.len()));
        let digits = run.trim_start_matches('0');
        match first {
            '~' => segments.push(Segment::Tilde),
            '^' => segments.push(Segment::Caret),
            '0'..='9' => segments.push(Segment::Number { length: digits.len(), digits }),
            'a'..='z' | 'A'..='Z' => segments.push(Segment::Letters(run)),
            _ => {}
        }
        text = rest;
    }
    segments.push(Segment::End);
    segments
}
