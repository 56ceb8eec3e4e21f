//! The studio's pictures and its server. The page has tests of its own, in `browser/`.

mod pictures;
