//! An expression in short, for an error. Text is left out, since it may be secret.

use drover_value::Value;

use super::tree::{Argument, Expression};

/// Below this, and for what names no variable, there is only `…`.
const MOST_LEVELS: usize = 8;

impl Expression {
    pub fn spell(&self) -> String {
        self.spell_within(MOST_LEVELS)
    }

    fn spell_within(&self, levels: usize) -> String {
        let Some(below) = levels.checked_sub(1) else { return "…".into() };
        let part = |part: &Self| match part {
            Self::Arithmetic(..) | Self::Concatenate(_) => format!("({})", part.spell_within(below)),
            _ => part.spell_within(below),
        };
        let list = |arguments: &[Argument]| {
            let spell = |argument: &Argument| match argument {
                Argument::Positional(value) => value.spell_within(below),
                Argument::Keyword(name, value) => format!("{name}={}", value.spell_within(below)),
                _ => "…".into(),
            };
            format!("({})", Vec::from_iter(arguments.iter().map(spell)).join(", "))
        };
        match self {
            Self::Constant(small @ (Value::Null | Value::Bool(_) | Value::Int(..100))) => small.to_string(),
            Self::Name(name) => name.to_string(),
            Self::Attribute(owner, name) => format!("{}.{name}", part(owner)),
            Self::Item(operands) => format!("{}[{}]", part(&operands[0]), operands[1].spell_within(below)),
            Self::Slice(parts) => format!("{}[…]", part(&parts[0])),
            Self::Negate(operand) => format!("-{}", part(operand)),
            Self::Concatenate(operands) => format!("{} ~ {}", part(&operands[0]), part(&operands[1])),
            Self::Arithmetic(operation, operands) => {
                format!("{} {} {}", part(&operands[0]), operation.symbol(), part(&operands[1]))
            }
            Self::Compare(first, rest) => {
                let links = rest
                    .iter()
                    .map(|(comparison, right)| format!(" {} {}", comparison.symbol(), part(right)));
                part(first) + &String::from_iter(links)
            }
            Self::Apply { callable, input, arguments, .. } if arguments.is_empty() => {
                format!("{} {callable}", part(input))
            }
            Self::Apply { callable, input, arguments, .. } => {
                format!("{} {callable}{}", part(input), list(arguments))
            }
            Self::Call(callee, arguments) => part(callee) + &list(arguments),
            _ => "…".into(),
        }
    }
}
