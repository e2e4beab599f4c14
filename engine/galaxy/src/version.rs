//! The ranges of versions that collections ask for, such as `>=1.2.0,!=1.4.0`.

use std::cmp::Ordering;
use std::fmt;

use drover_value::{Diagnostic, Result};
use semver::Version;

#[derive(Clone, Debug, Default)]
pub struct Range {
    written: String,
    /// Each version, with how an allowed one may compare to it.
    bounds: Vec<(Version, &'static [Ordering])>,
}

const OPERATORS: [(&str, &[Ordering]); 8] = {
    use Ordering::{Equal, Greater, Less};
    [
        (">=", &[Greater, Equal]),
        ("<=", &[Less, Equal]),
        ("!=", &[Less, Greater]),
        ("==", &[Equal]),
        (">", &[Greater]),
        ("<", &[Less]),
        ("=", &[Equal]),
        ("", &[Equal]),
    ]
};

/// Parts that are missing count as 0.
pub fn parse(text: &str) -> Option<Version> {
    ["", ".0", ".0.0"].iter().find_map(|rest| Version::parse(&format!("{}{rest}", text.trim())).ok())
}

impl Range {
    pub fn parse(text: &str) -> Result<Self> {
        let bound = |part: &str| {
            OPERATORS.iter().find_map(|(sign, allowed)| Some((parse(part.strip_prefix(sign)?)?, *allowed)))
        };
        let bounds: Option<_> =
            text.split(',').map(str::trim).filter(|part| !matches!(*part, "" | "*")).map(bound).collect();
        let invalid = || {
            Diagnostic::new(format!("{text:?} is not a range of versions"))
                .hint("write it like '>=1.2.0,<2.0.0'")
        };
        Ok(Self { written: text.into(), bounds: bounds.ok_or_else(invalid)? })
    }

    pub fn allows(&self, version: &Version) -> bool {
        self.bounds.iter().all(|(bound, allowed)| allowed.contains(&version.cmp_precedence(bound)))
    }

    pub fn pins(&self, version: &Version) -> bool {
        self.bounds.iter().any(|(bound, allowed)| bound == version && *allowed == [Ordering::Equal])
    }
}

impl fmt::Display for Range {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if self.bounds.is_empty() { "*" } else { &self.written })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_operator_bounds_its_range() {
        let all = ["1.0.0", "1.2.0", "1.10.0", "2.0.0-rc.1", "2.0.0"].map(|text| parse(text).unwrap());
        for (range, expected) in
            [("*", "xxxxx"), ("1.2", "-x---"), (">=1.2.0, <2", "-xxx-"), (">1,!=1.10.0,<=2.0.0", "-x-xx")]
        {
            let range = Range::parse(range).unwrap();
            assert_eq!(
                String::from_iter(all.iter().map(|version| if range.allows(version) { 'x' } else { '-' })),
                expected
            );
        }
        assert!(["~1.2", "1.x", ">=a"].iter().all(|range| Range::parse(range).is_err()));
    }
}
