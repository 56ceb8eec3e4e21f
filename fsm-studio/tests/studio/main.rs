//! The studio's pictures and its server. The page has tests of its own, in `browser/`.

mod breakpoints;
mod client;
mod files;
mod games;
mod inline;
mod links;
mod pictures;
mod runs;
mod safety;
