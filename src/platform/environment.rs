//! Reading settings from the environment.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// An environment variable.
pub(crate) struct Variable {
    name: &'static str,
    has_warned: AtomicBool,
}

impl Variable {
    pub(crate) const fn new(name: &'static str) -> Variable {
        Variable {
            name,
            has_warned: AtomicBool::new(false),
        }
    }

    /// `None` if it is unset or empty, or, with one warning, if it is not what was `expected`.
    pub(crate) fn read<T>(
        &self,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let name = self.name;
        let value = std::env::var_os(name).filter(|value| !value.is_empty())?;
        let parsed = parse(value.to_string_lossy().trim());
        if parsed.is_none() && !self.has_warned.swap(true, Relaxed) {
            eprintln!("tine: ignoring {name}={value:?}, which is not {expected}");
        }
        parsed
    }

    pub(crate) fn is_on(&self) -> Option<bool> {
        self.read("0 or 1", |text| match text {
            "0" => Some(false),
            "1" => Some(true),
            _ => None,
        })
    }
}
