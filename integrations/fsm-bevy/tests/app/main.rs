//! The plugin in a real, headless `App`.

mod changes;
mod events;
mod game;
mod logging;
mod markers;
mod reload;
mod updates;
