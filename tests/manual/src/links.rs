//! Links lead somewhere, and every page is led to.

use std::path::Path;

use crate::{Page, pages, repository};

/// What follows `#` in a link to `heading`, by GitHub's rule.
fn anchor(heading: &str) -> String {
    let kept = |it: &char| it.is_alphanumeric() || matches!(it, '-' | '_');
    let dashed = heading.to_lowercase().replace(' ', "-");
    dashed.chars().filter(kept).collect()
}

fn resolves(link: &str, from: &Page, pages: &[Page]) -> bool {
    let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
    let target = match file {
        "" => repository(&from.path),
        _ => repository(&from.path).with_file_name(file),
    };
    let Ok(target) = target.canonicalize() else {
        return false;
    };
    let is_target = |page: &&Page| repository(&page.path).canonicalize().unwrap() == target;
    let mut headings = pages.iter().filter(is_target).flat_map(|it| &it.headings);
    wanted.is_empty() || headings.any(|heading| anchor(heading) == wanted)
}

#[test]
fn relative_links_resolve() {
    let pages = pages();
    let mut broken = Vec::new();
    for page in &pages {
        for link in page.links.iter().filter(|link| !link.contains("://")) {
            if !resolves(link, page, &pages) {
                broken.push(format!("{}: {link}", page.path));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_links_to_every_page() {
    let (docs, readme): (Vec<_>, Vec<_>) = pages()
        .into_iter()
        .partition(|page| Path::new(&page.path).starts_with("docs"));
    for page in docs {
        assert!(readme[0].links.contains(&page.path), "{}", page.path);
    }
}
