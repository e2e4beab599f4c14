//! The standard printing macros go nowhere on this target. With `#[macro_use] extern crate drover_sdk;`
//! these take their place in a whole crate, and each call is one message in the log.

/// Writes a message to the log, which is shown from `-v`.
#[macro_export]
macro_rules! println {
    () => { $crate::log::info("") };
    ($($format:tt)+) => { $crate::log::info(&::std::format!($($format)+)) };
}

/// The same as [`println!`].
#[macro_export]
macro_rules! eprintln {
    ($($format:tt)*) => { $crate::println!($($format)*) };
}

/// The same as [`println!`].
#[macro_export]
macro_rules! print {
    ($($format:tt)+) => { $crate::log::info(::std::format!($($format)+).trim_end_matches('\n')) };
}

/// The same as [`println!`].
#[macro_export]
macro_rules! eprint {
    ($($format:tt)+) => { $crate::print!($($format)+) };
}

/// Logs an expression with its value, and gives that value.
#[macro_export]
macro_rules! dbg {
    ($expression:expr) => {
        match $expression {
            value => {
                $crate::println!(
                    "[{}:{}] {} = {value:#?}",
                    file!(),
                    line!(),
                    stringify!($expression),
                    value = value
                );
                value
            }
        }
    };
}
