#!/usr/bin/env bash
# How generated code and its compile time grow with a machine. Each machine is compiled in a crate
# that calls `update`, and CPU time is counted, so that other load matters little. The time of the
# same crate with a machine of two states is the fixed cost, which is taken off before dividing.
#
# Usage: benches/growth.sh [SHAPE...]    (a shape is REGIONSxSTATES+ANY, as in 1x400+20)
#
# A ratio compares a shape with the one before it, if that is smaller. The last column is a release
# build that updates a crowd instead, and its ratio to the whole time of the `Machine`'s.
set -euo pipefail

shapes=("$@")
((${#shapes[@]})) || shapes=(1x40+0 1x400+0 1x400+20 2x20+0 20x20+0)
pattern='^([1-9][0-9]*)x([1-9][0-9]*)\+(0|[1-9][0-9]*)$'
for shape in "${shapes[@]}"; do
    if [[ ! $shape =~ $pattern ]]; then
        echo "usage: $0 [REGIONSxSTATES+ANY...]" >&2
        exit 2
    fi
done
repository=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export RUSTC_WRAPPER='' CARGO_INCREMENTAL=0 LC_ALL=C
TIMEFORMAT='%U %S'

mkdir "$scratch/src"
cat >"$scratch/Cargo.toml" <<TOML
[package]
name = "game"
edition = "2024"

[workspace]

[features]
crowd = ["fsm-runtime/crowd"]

[dependencies]
fsm-runtime = { path = '$repository/fsm-runtime' }
TOML
cat >"$scratch/src/lib.rs" <<'RUST'
include!("growth.rs");

pub struct Body(pub u32);

impl growth::Behavior for Body {
    fn enter(&mut self, state: growth::State, _cx: &mut growth::Context) {
        self.0 += state as u32;
    }
}

#[cfg(not(feature = "crowd"))]
#[inline(never)]
pub fn update(brain: &mut growth::Machine, body: &mut Body, dt: f32) {
    brain.update(dt, body);
}

#[cfg(feature = "crowd")]
#[inline(never)]
pub fn update(crowd: &mut growth::Crowd, bodies: &mut [Body], dt: f32) {
    crowd.update_with(dt, bodies);
}
RUST

# Prints the CPU seconds that cargo takes with these arguments, at the best of three tries.
cpu() {
    for _ in 1 2 3; do
        touch "$scratch/src/lib.rs"
        time cargo "$@" --quiet --manifest-path "$scratch/Cargo.toml" \
            --target-dir "$scratch/target" 2>&3
    done 3>&2 2>"$scratch/time"
    awk 'NR == 1 || $1 + $2 < best { best = $1 + $2 } END { printf " %s", best }' "$scratch/time"
}

# Prints the shape $1, its lines, and the seconds of a check, a build and the two release builds.
measure() {
    [[ $1 =~ $pattern ]]
    {
        echo "local regions, states, any = ${BASH_REMATCH[1]}, ${BASH_REMATCH[2]}, ${BASH_REMATCH[3]}"
        cat "$repository/benches/growth.lua"
    } >"$scratch/growth.fsm"
    cargo run --quiet --manifest-path "$repository/Cargo.toml" --package fsm-cli -- \
        build "$scratch/growth.fsm" --format rust --out "$scratch/src" >/dev/null
    printf '%s %s' "$1" "$(wc -l <"$scratch/src/growth.rs")"
    cpu check
    cpu build
    cpu build --release
    cpu build --release --features crowd
    echo
}

rustc --version
for shape in 1x2+0 "${shapes[@]}"; do
    measure "$shape"
done | awk '
    NR == 1 {
        split($0, fixed)
        printf "%-10s %18s %18s %18s %18s %18s\n", "shape", "lines", "check, s", "build, s", "release, s", "crowd, s"
    }
    {
        printf "%-10s", $1
        grew = $2 - fixed[2] > before[2]
        for (i = 2; i < NF; i++) {
            own = $i - fixed[i]
            ratio = (grew && before[i] > 0) ? sprintf("(%.1fx)", own / before[i]) : ""
            printf(i == 2 ? " %9d %8s" : " %9.2f %8s", $i, ratio)
            before[i] = own
        }
        printf " %9.2f %8s\n", $NF, sprintf("(%.1fx)", $NF / $(NF - 1))
    }'
