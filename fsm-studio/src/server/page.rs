//! The files of the page, which are inside the binary.

macro_rules! embedded {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../../page/", $name))),)*]
    };
}

const FILES: &[(&str, &str)] = embedded![
    "chart/camera.js",
    "chart/chart.js",
    "chart/drawing.js",
    "chart/marks.js",
    "chart/surroundings.js",
    "dom.js",
    "icon.svg",
    "index.html",
    "keys.js",
    "main.js",
    "model/actions.js",
    "model/api.js",
    "model/derived.js",
    "model/store.js",
    "model/sync.js",
    "model/time.js",
    "panels/breakpoints.js",
    "panels/browser.js",
    "panels/dialogs.js",
    "panels/header.js",
    "panels/history.js",
    "panels/inspector.js",
    "panels/listing.js",
    "panels/tests.js",
    "panels/values.js",
    "panels/why.js",
    "styles/base.css",
    "styles/chart.css",
    "styles/layout.css",
    "styles/panels.css",
    "styles/timeline.css",
    "timeline/rows.js",
    "timeline/timeline.js",
    "timeline/transport.js",
    "widgets.js",
];

/// The media type and the contents of the file at `path`.
pub fn file(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = match path.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    let &(name, contents) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let media_type = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((media_type, contents))
}
