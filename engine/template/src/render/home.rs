use drover_value::{Origin, Text};

/// Where a template was written.
#[derive(Clone)]
pub enum Home {
    Text(Text),
    File(Origin),
}

impl Home {
    /// The place of one of the template's lines, or of the whole for line 0.
    pub fn origin(&self, line: u32) -> Option<Origin> {
        match self {
            Self::File(file) => Some(file.at(line, 0)),
            Self::Text(text) => line_in_block(text, line).or_else(|| text.origin().cloned()),
        }
    }

    /// A string literal of this template, with the same trust.
    pub fn trust(&self, literal: &Text) -> Text {
        match self {
            Self::Text(text) => text.derive(literal.shared().clone()),
            Self::File(file) => Text::trusted(literal.shared().clone(), file.clone()),
        }
    }
}

/// Finds a line of a YAML block in its file. A folded or escaped line isn't there to be found.
fn line_in_block(text: &Text, line: u32) -> Option<Origin> {
    let origin = text.origin().filter(|_| text.contains('\n'))?;
    let wanted = text.lines().nth(line.checked_sub(1)? as usize)?.trim();
    // The origin is on the block's first line, or on the `|` above it.
    let first = (origin.line + line).saturating_sub(2) as usize;
    let mut candidates = origin.source.text.lines().zip(1..).skip(first).take(2);
    candidates.find(|(candidate, _)| candidate.trim() == wanted).map(|(_, number)| origin.at(number, 0))
}
