use std::collections::HashSet;

use fsm_compiler::diagram::{Mark, Node, Outline, View};
use fsm_compiler::model::{ROOT, StateId};
use fsm_oracle::{Keys, generate};
use fsm_studio::picture::{Picture, Point, Rect, Undrawable};

static WHOLE: View = View::WHOLE;

fn outline(text: &str) -> Outline {
    let file = fsm_lua::load_source("test.fsm".as_ref(), text.as_bytes(), &[]);
    Outline::of(&file.machine.expect(text))
}

fn grown(area: Rect, by: f64) -> Rect {
    Rect {
        x: area.x - by,
        y: area.y - by,
        width: area.width + 2.0 * by,
        height: area.height + 2.0 * by,
    }
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height
}

fn between(a: Point, b: Point) -> Rect {
    Rect {
        x: a.x.min(b.x),
        y: a.y.min(b.y),
        width: (a.x - b.x).abs(),
        height: (a.y - b.y).abs(),
    }
}

fn is_on_edge(point: Point, area: Rect) -> bool {
    let point = between(point, point);
    overlap(point, grown(area, 1.5)) && !overlap(point, grown(area, -1.5))
}

fn assert_legible(Picture { figure, layout }: &Picture, name: &str) {
    let crosses = |arrow: usize, area: Rect| {
        let mut stretches = layout.routes[arrow].points.windows(2);
        stretches.any(|ends| overlap(between(ends[0], ends[1]), area))
    };
    let solid = |node: Node| node != Node::State(ROOT) && figure.as_box(node).is_none();
    for (position, (arrow, route)) in figure.arrows.iter().zip(&layout.routes).enumerate() {
        let (tail, head) = (route.points[0], *route.points.last().unwrap());
        assert!(
            is_on_edge(tail, layout.nodes[&arrow.from]),
            "{name}: tail of {arrow:?}"
        );
        assert!(
            is_on_edge(head, layout.nodes[&arrow.to]),
            "{name}: head of {arrow:?}"
        );
        assert_eq!(route.label.is_some(), !arrow.label.is_empty(), "{name}");
        let Some(label) = route.label.map(|it| grown(it, -1.0)) else {
            continue;
        };
        for (other, theirs) in layout.routes.iter().enumerate() {
            let is_own = other == position;
            assert_eq!(
                crosses(other, label),
                is_own,
                "{name}: {arrow:?} and arrow {other}"
            );
            let covers = theirs.label.is_some_and(|it| overlap(it, label));
            assert!(is_own || !covers, "{name}: {arrow:?} and label {other}");
        }
        for (&node, &area) in &layout.nodes {
            assert!(
                !solid(node) || !overlap(area, label),
                "{name}: {arrow:?} on {node}"
            );
        }
    }
    for (&node, &area) in layout.nodes.iter().filter(|it| *it.0 != Node::State(ROOT)) {
        let home = layout.nodes[&Node::State(figure.home(node))];
        let is_inside = area.x > home.x
            && area.y > home.y
            && area.x + area.width < home.x + home.width
            && area.y + area.height < home.y + home.height;
        assert!(is_inside, "{name}: {node} is outside its box");
    }
}

fn assert_random_machines_are_legible(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let sample = generate(seed, [Keys::Plain, Keys::Computing][seed as usize / 4 % 2]);
        let outline = Outline::of(&sample.load().machine.unwrap());
        let whole = Picture::of(&outline, &WHOLE).unwrap();
        assert_legible(&whole, &sample.file_name);
        let drawn: HashSet<_> = whole.figure.arrows.iter().map(|it| it.transition).collect();
        assert_eq!(drawn.len(), outline.transitions.len());

        let mut rng = fastrand::Rng::with_seed(seed);
        let root = StateId(rng.usize(..outline.states.len().min(3)));
        let view = View::trimmed(&outline, root, Some(rng.usize(1..3)));
        let name = format!("{} as {view:?}", sample.file_name);
        assert_legible(&Picture::of(&outline, &view).unwrap(), &name);
    }
}

#[test]
fn every_label_is_on_its_own_arrow_and_no_other() {
    assert_random_machines_are_legible(0..12);
    let soldier = outline(include_str!("../machines/soldier.fsm"));
    assert_legible(&Picture::of(&soldier, &WHOLE).unwrap(), "soldier");
}

#[test]
#[ignore = "lays out 80 pictures"]
fn many_more_machines_are_legible() {
    assert_random_machines_are_legible(12..52);
}

#[test]
fn in_a_tangle_each_arrow_ends_at_its_target_or_at_its_name() {
    let ring = outline(include_str!("../machines/ring.fsm"));
    let Picture { figure, .. } = Picture::of(&ring, &WHOLE).unwrap();
    let mut whole = 0;
    for arrow in &figure.arrows {
        let target = ring[arrow.transition].way.targets()[0];
        match figure.mark(arrow.to) {
            Some(mark) => assert_eq!(mark, Mark::Elsewhere(target)),
            None => assert_eq!(arrow.to, Node::State(target)),
        }
        whole += usize::from(arrow.to == Node::State(target) && arrow.to != arrow.from);
    }
    assert_eq!((figure.arrows.len(), whole), (800, 399));
}

#[test]
fn too_many_states_are_refused() {
    let crowd = outline(
        "local states = {}
        for i = 1, 1501 do states['S' .. i] = {} end
        return { initialState = 'S1', states = states, allow = { 'unreachable_state' } }",
    );
    let (states, arrows) = (1501, 0);
    let refusal = Picture::of(&crowd, &WHOLE).err();
    assert_eq!(refusal, Some(Undrawable::TooLarge { states, arrows }));
}

#[test]
fn names_stay_text() {
    let mut soldier = outline(include_str!("../machines/soldier.fsm"));
    let markup = "<b x=\"1\">&\u{1}";
    soldier.states[0].name = markup.into();
    soldier.states[1].title = markup.into();
    soldier.states[2].doings = vec![markup.into()];
    soldier.transitions[0].label = vec![markup.into()];
    let svg = Picture::of(&soldier, &WHOLE).unwrap().to_svg();
    assert_eq!(
        svg.matches(r"&lt;b x=&quot;1&quot;&gt;&amp;\u{1}").count(),
        4
    );
    assert!(!svg.contains("<b") && !svg.contains('\u{1}'));
}
