//! Checks the README and every page in `docs/`.
//!
//! | A code block in | Is |
//! | --- | --- |
//! | `rust`, `rust,no_run` | A doctest. It can `include_fsm!` any machine of the [`game`] |
//! | `lua`, starting with a line like `-- machines/wolf.fsm` | A file of the [`game`] |
//! | `lua` otherwise | A whole machine, which must draw no warning |
//! | `lua,warns` | Checked by `fsm-lua`'s tests, and only allowed in `docs/warnings.md` |
//! | `console` | `$ fsm ...` and its output, which `fsm-cli`'s tests run in the [`game`] |
//! | `sh`, `toml`, `text` | Not run |

#[cfg(test)]
mod links;
mod page;
#[cfg(test)]
mod samples;

use std::path::Path;

pub use page::{Page, Sample, pages, repository};

/// A directory with the examples' `machines/`, every sample that names its file, and the machines'
/// definitions in `assets/machines/`.
pub fn game() -> &'static Path {
    Path::new(concat!(env!("OUT_DIR"), "/game"))
}

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/doctests.rs"));
