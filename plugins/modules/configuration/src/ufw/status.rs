//! What `ufw status verbose` prints. An inactive firewall says only that it is.

#[derive(PartialEq, Eq)]
pub struct Status(pub String);

impl Status {
    pub fn text(&self) -> &str {
        self.0.trim_end()
    }

    pub fn is_active(&self) -> bool {
        self.field("Status") == Some("active")
    }

    /// From a line such as `Default: deny (incoming), allow (outgoing), disabled (routed)`.
    pub fn policy(&self, direction: &str) -> Option<&str> {
        let suffix = format!(" ({direction})");
        self.field("Default")?.split(", ").find_map(|part| part.strip_suffix(&suffix))
    }

    /// From `Logging: off`, or a line such as `Logging: on (low)`.
    pub fn logs_at(&self, level: &str) -> bool {
        self.field("Logging").is_some_and(|text| text.split([' ', '(', ')']).any(|word| word == level))
    }

    fn field(&self, name: &str) -> Option<&str> {
        self.0.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}
