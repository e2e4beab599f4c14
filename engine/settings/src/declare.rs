//! A setting is declared once. Its field, its reading and its row in the manual derive from that.

use crate::harmless::{self, Harmless};
use crate::refused::{self, Allowed};
use crate::{connection, galaxy, inventory, settings as general, vault};

pub struct Declaration {
    pub names: &'static str,
    pub default: &'static str,
    pub description: &'static str,
}

pub fn declarations() -> impl Iterator<Item = &'static Declaration> {
    [
        general::DECLARATIONS,
        inventory::DECLARATIONS,
        connection::DECLARATIONS,
        vault::DECLARATIONS,
        galaxy::DECLARATIONS,
    ]
    .into_iter()
    .flatten()
}

pub fn refusals() -> impl Iterator<Item = &'static (&'static str, Allowed)> {
    [refused::REFUSED, inventory::REFUSED, connection::REFUSED].into_iter().flatten()
}

pub fn harmless() -> impl Iterator<Item = &'static Harmless> {
    [harmless::HARMLESS, connection::HARMLESS].into_iter().flatten()
}

/// The fields in braces are not settings themselves, and are read by a function of all the sources.
macro_rules! settings {
    (
        $name:ident { $($(#[$note:meta])* $reach:vis $part:ident: $part_type:ty = $read_part:expr;)* }
        $(#[doc = $description:literal] $field:ident: $type:ty = $read:expr, $default:literal, $names:literal;)*
    ) => {
        #[derive(Clone)]
        pub struct $name {
            $($(#[$note])* $reach $part: $part_type,)*
            $(#[doc = $description] pub $field: $type,)*
        }

        impl $name {
            pub(crate) fn read(sources: &$crate::load::Sources<'_>) -> drover_value::Result<Self> {
                Ok(Self {
                    $($part: sources.read_with($read_part)?,)*
                    $($field: $read(&sources.find_or($names, $default))?,)*
                })
            }
        }

        /// Leaves out the rest of the file, which may hold a plugin's password.
        impl std::fmt::Debug for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.debug_struct(stringify!($name))$(.field(stringify!($field), &self.$field))*.finish()
            }
        }

        pub const DECLARATIONS: &[$crate::declare::Declaration] = &[
            $($crate::declare::Declaration { names: $names, default: $default, description: $description },)*
        ];
    };
}

pub(crate) use settings;
