//! From a machine's outline to SVG.
//!
//! The compiler's `Figure` says what is drawn. `crowding` shortens the arrows of a tangle, `text`
//! measures the words, `layout` gives everything a place, and `svg` prints it.

mod crowding;
mod layout;
mod svg;
mod text;

use std::fmt::{self, Display, Formatter};

use fsm_compiler::diagram::{Figure, Loops, Outline, View};

pub use layout::{Layout, Point, Rect, Route};

/// The time that a layout takes grows faster than its size.
pub const MOST_ARROWS: usize = 3_000;
/// Likewise.
pub const MOST_STATES: usize = 1_500;

/// A figure in which everything has a place.
pub struct Picture<'a> {
    /// What is drawn.
    pub figure: Figure<'a>,
    /// Where.
    pub layout: Layout,
}

/// Why there is no picture.
#[derive(Debug, PartialEq, Eq)]
pub enum Undrawable {
    /// It is past [`MOST_STATES`] or [`MOST_ARROWS`].
    TooLarge {
        /// How many it would have.
        states: usize,
        /// How many it would have.
        arrows: usize,
    },
    /// The layout library gave up, for this reason.
    Refused(String),
}

impl Display for Undrawable {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::TooLarge { states, arrows } => write!(
                f,
                "the picture would have {states} states and {arrows} arrows, \
                 and the limits are {MOST_STATES} and {MOST_ARROWS}"
            ),
            Self::Refused(reason) => write!(f, "the picture cannot be laid out: {reason}"),
        }
    }
}

impl<'a> Picture<'a> {
    /// Lays out the part of `outline` that `view` shows.
    ///
    /// # Errors
    ///
    /// If that is too much.
    pub fn of(outline: &'a Outline, view: &'a View) -> Result<Self, Undrawable> {
        let mut figure = Figure::of(outline, view, Loops::Direct);
        let states = outline.state_ids().map(|id| figure.children(id).len());
        let (states, arrows) = (states.sum(), figure.arrows.len());
        if states > MOST_STATES || arrows > MOST_ARROWS {
            return Err(Undrawable::TooLarge { states, arrows });
        }
        crowding::shorten_arrows(&mut figure);
        let layout = Layout::of(&figure).map_err(Undrawable::Refused)?;
        Ok(Self { figure, layout })
    }

    /// A file that needs nothing else.
    pub fn to_svg(&self) -> String {
        svg::Svg(self, svg::Styles::Embedded).to_string()
    }

    /// The same drawing for the page, which has styles of its own.
    pub fn to_bare_svg(&self) -> String {
        svg::Svg(self, svg::Styles::External).to_string()
    }
}
