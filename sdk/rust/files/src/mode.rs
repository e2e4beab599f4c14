use drover_sdk::{Error, Result, Value};

const ALL_BITS: u32 = 0o7777;

/// A `mode` parameter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mode(Vec<Step>);

/// One operator of a symbolic mode. An octal mode is a single `=` for everyone.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Step {
    Octal(u32),
    Symbolic { who: String, operator: char, permissions: String },
}

/// Each class of user: its letter, the shift of its three bits, and its special bit and letter.
const CLASSES: [(char, u32, u32, char); 3] =
    [('u', 6, 0o4000, 's'), ('g', 3, 0o2000, 's'), ('o', 0, 0o1000, 't')];

impl Mode {
    /// Takes a number, octal digits as text, or a symbolic mode such as `u=rwX,go-w`.
    pub fn parse(value: &Value) -> Result<Self> {
        let text = value.to_string();
        let digits = text.trim().trim_start_matches("0o");
        let number = value.as_int().or_else(|| i128::from_str_radix(digits, 8).ok());
        if let Some(bits) = number.and_then(|number| u32::try_from(number).ok()) {
            return Ok(Self(vec![Step::Octal(bits & ALL_BITS)]));
        }
        let mut steps = Vec::new();
        for clause in text.split(',') {
            steps.extend(parse_clause(clause).ok_or_else(|| {
                Error::new("mode must be in octal or symbolic form")
                    .with("details", format!("bad symbolic permission for mode: {clause}"))
                    .hint("write it as '0644' or as u=rw,g=r,o=r")
            })?);
        }
        Ok(Self(steps))
    }

    /// The bits that a file with `current` ones should have.
    pub fn apply(&self, current: u32, is_directory: bool, umask: u32) -> u32 {
        self.0.iter().fold(current, |mode, step| step.apply(mode, is_directory, umask))
    }
}

fn parse_clause(clause: &str) -> Option<Vec<Step>> {
    const OPERATORS: [char; 3] = ['+', '-', '='];
    let mut parts = clause.split(OPERATORS);
    let who = parts.next().filter(|who| who.chars().all(|letter| "ugoa".contains(letter)))?;
    let steps = clause.chars().filter(|c| OPERATORS.contains(c)).zip(parts).map(|(operator, permissions)| {
        let is_valid = permissions.chars().all(|letter| "rwxXstugo".contains(letter));
        is_valid.then(|| Step::Symbolic {
            who: who.to_owned(),
            operator,
            permissions: permissions.to_owned(),
        })
    });
    steps.collect()
}

impl Step {
    fn apply(&self, before: u32, is_directory: bool, umask: u32) -> u32 {
        let (who, operator, permissions) = match self {
            Self::Octal(bits) => return *bits,
            Self::Symbolic { who, operator, permissions } => (who, operator, permissions),
        };
        let mut mode = before;
        for (class, shift, special_bit, special_letter) in CLASSES {
            if !(who.is_empty() || who.contains([class, 'a'])) {
                continue;
            }
            // The umask counts only where no class is named, as with chmod.
            let allowed = if who.is_empty() { !umask } else { ALL_BITS };
            let bits_of = |letter| match letter {
                'r' => 4 << shift & allowed,
                'w' => 2 << shift & allowed,
                'x' => 1 << shift & allowed,
                'X' if is_directory || mode & 0o111 != 0 => 1 << shift,
                'u' => (mode >> 6 & 7) << shift,
                'g' => (mode >> 3 & 7) << shift,
                'o' => (mode & 7) << shift,
                _ if letter == special_letter => special_bit,
                _ => 0,
            };
            let bits = permissions.chars().map(bits_of).fold(0, |all, bits| all | bits);
            mode = match operator {
                '+' => mode | bits,
                '-' => mode & !bits,
                _ => mode & !(7 << shift | special_bit) | bits,
            };
        }
        mode
    }
}

/// As results show a mode: `0644`, or `04755`.
pub fn format_mode(mode: u32) -> String {
    format!("0{mode:03o}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modes_give_the_listed_bits() {
        for line in include_str!("../tests/modes.txt").lines().filter(|line| !line.starts_with('#')) {
            let [kind, before, mode, after] = line.split_whitespace().collect::<Vec<_>>()[..] else {
                panic!("malformed: {line}")
            };
            let before = u32::from_str_radix(before, 8).unwrap();
            let actual = Mode::parse(&mode.into()).map(|mode| mode.apply(before, kind == "directory", 0o022));
            assert_eq!(actual.map_or("invalid".to_owned(), format_mode), after, "{line}");
        }
    }

    #[test]
    fn a_number_is_not_read_as_octal() {
        assert_eq!(Mode::parse(&644.into()).unwrap().apply(0, false, 0), 0o1204);
    }
}
