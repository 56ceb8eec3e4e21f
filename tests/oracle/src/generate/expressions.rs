//! Expressions of a given type.

use super::Generator;
use super::parameters::MOODS;

#[derive(Clone, Copy)]
pub enum Type {
    Bool,
    Int,
    /// An int will do too.
    Float,
    Mood,
}

/// Where an expression stands, which limits what it may have. None of these has a trigger.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// A condition, a weight or a rate, which may ask about states.
    Reading,
    /// May draw.
    Set,
    /// May draw. It asks about no state, since it may be a `cooldown`.
    Wait,
    /// Does neither and uses no formula, so it suits every place and makes no circle.
    Formula,
}

impl Generator {
    pub(super) fn quoted(&mut self, ty: Type, place: Place) -> String {
        format!("'{}'", self.expression(ty, place))
    }

    pub(super) fn expression(&mut self, ty: Type, place: Place) -> String {
        let depth = self.pick(&[0, 1, 1, 2, 2, 3]);
        self.expand(ty, place, depth)
    }

    pub(super) fn comparison(&mut self) -> &'static str {
        self.pick(&["<", "<=", ">", ">=", "==", "~="])
    }

    /// Picks a pattern, and fills in each of its holes.
    fn expand(&mut self, ty: Type, place: Place, depth: u32) -> String {
        let patterns = if depth == 0 {
            leaves(ty, place)
        } else {
            operations(ty, place)
        };
        let mut parts = self.pick(&patterns).split('$');
        let mut text = String::from_iter(parts.next());
        for (hole, rest) in parts.map(|part| part.split_at(1)) {
            let depth = self.rng.u32(..depth.max(1));
            text += &match hole {
                "B" => self.expand(Type::Bool, place, depth),
                "I" => self.expand(Type::Int, place, depth),
                "F" => self.expand(Type::Float, place, depth),
                "T" => self.expand(ty, place, depth),
                "C" => self.comparison().to_owned(),
                "V" => self.pick(&MOODS).to_owned(),
                "S" => format!("S{}", self.any_state()),
                _ => unreachable!("no pattern has the hole {hole}"),
            };
            text += rest;
        }
        text
    }
}

fn leaves(ty: Type, place: Place) -> Vec<&'static str> {
    let (mut leaves, formula) = match ty {
        Type::Bool => (
            vec!["p", "q", "p", "q", "true", "(mood $C $V)", "(fuse == 0)"],
            "tense",
        ),
        Type::Int => (
            vec!["n", "m", "n", "m", "0", "1", "2", "3", "-2", "2147483647"],
            "level",
        ),
        Type::Float => (
            vec!["x", "y", "x", "y", "fuse", "n", "0.1", "0.5", "2.0", "3"],
            "gap",
        ),
        Type::Mood => (vec!["$V", "$V"], "mood"),
    };
    if place != Place::Formula {
        leaves.push(formula);
    }
    if let (Type::Bool, Place::Reading) = (ty, place) {
        leaves.extend(["inState($S)", "inState($S)", "busy"]);
    }
    leaves
}

fn operations(ty: Type, place: Place) -> Vec<&'static str> {
    let mut patterns = vec![
        "if($B, $T, $T)",
        "lookup($I, $T, $T, $T)",
        "lookup(mood, Calm = $T, Wary = $T, Angry = $T)",
    ];
    match ty {
        Type::Bool => patterns.extend([
            "(not $B)",
            "($B and $B)",
            "($B or $B)",
            "($B or $B and $B)",
            "($B == $B)",
            "($F $C $F)",
            "(x $C $F)",
            "($I $C $I)",
            "(n $C $I)",
        ]),
        Type::Int => patterns.extend(["($I % $I)", "floor($F)", "round($F)"]),
        Type::Float => patterns.extend(["($F / $F)", "($F * $F + $F)", "($I + $F)", "($I / 4)"]),
        Type::Mood => {}
    }
    if matches!(ty, Type::Int | Type::Float) {
        patterns.extend(["($T + $T)", "($T - $T)", "($T * $T)", "(-($T))", "abs($T)"]);
        patterns.extend(["min($T, $T)", "max($T, $T)", "clamp($T, $T, $T)"]);
    }
    match (ty, place) {
        (Type::Int, Place::Set | Place::Wait) => patterns.extend(["randomInt($I, $I)"; 3]),
        (Type::Float, Place::Set | Place::Wait) => patterns.extend(["random($F, $F)"; 3]),
        _ => {}
    }
    patterns
}
