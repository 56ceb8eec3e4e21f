//! The plugin in a real, headless `App`.

mod assets;
mod assignments;
mod changes;
mod detection;
mod events;
mod game;
mod idioms;
mod logging;
mod markers;
mod reflection;
mod reload;
mod saves;
mod studio;
mod updates;
