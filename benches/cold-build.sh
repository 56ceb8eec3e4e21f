#!/usr/bin/env bash
# What a new user waits for: a cold `cargo check` of the same guard, written with fsm-macros, with
# statig, and as a .fsm file. It counts CPU time with one job, so that other load matters little.
#
# Usage: benches/cold-build.sh [ROUNDS]    (3 unless given; the median is reported)
set -euo pipefail

rounds=${1:-3}
if [[ ! $rounds =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 [ROUNDS]" >&2
    exit 2
fi
repository=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# A compiler cache would make the build warm.
export RUSTC_WRAPPER='' LC_ALL=C
# Cargo builds path dependencies incrementally, which is slower, but never those from a registry.
export CARGO_INCREMENTAL=0
TIMEFORMAT='%U %S'

# Makes the crate $1, with the manifest lines $2 and standard input as its library.
crate() {
    mkdir -p "$scratch/$1/src"
    cat >"$scratch/$1/src/lib.rs"
    cat >"$scratch/$1/Cargo.toml" <<TOML
[package]
name = "guard"
edition = "2024"

[workspace]

[dependencies]
$2
TOML
    cargo fetch --quiet --manifest-path "$scratch/$1/Cargo.toml"
}

# Prints the CPU seconds of one cold check of the crate $1.
measure() {
    rm -rf "$scratch/target"
    {
        time cargo check --quiet --offline --jobs 1 --manifest-path "$scratch/$1/Cargo.toml" \
            --target-dir "$scratch/target" 2>&3
    } 3>&2 2>"$scratch/time"
    awk '{ print $1 + $2 }' "$scratch/time"
}

median() {
    sort -n "$scratch/$1/seconds" |
        awk '{ all[NR] = $1 } END { print (all[int((NR + 1) / 2)] + all[int(NR / 2) + 1]) / 2 }'
}

runtime="fsm-runtime = { path = '$repository/fsm-runtime' }"

crate fsm-macros "$runtime
fsm-macros = { path = '$repository/fsm-macros' }" <"$repository/tests/conformance/inline/guard.rs"

crate fsm-build "$runtime
[build-dependencies]
fsm-build = { path = '$repository/build-support' }" <<<'fsm_runtime::include_fsm!(guard);'
cp "$repository/tests/cases/guard.fsm" "$scratch/fsm-build"
echo 'fn main() { fsm_build::compile("guard.fsm"); }' >"$scratch/fsm-build/build.rs"

crate statig 'statig = "0.4"' <<'RUST'
use statig::prelude::*;

pub struct Guard;

pub struct Tick {
    pub dt: f32,
    pub distance_to_player: f32,
    pub can_see_player: bool,
    pub health: f32,
    pub was_hit: bool,
}

#[state_machine(initial = "State::patrol()")]
impl Guard {
    #[state]
    fn patrol(event: &Tick) -> Outcome<State> {
        if event.health < 20.0 {
            Transition(State::flee())
        } else if event.can_see_player || event.was_hit {
            Transition(State::chase(0.0))
        } else {
            Handled
        }
    }

    #[state]
    fn chase(elapsed: &mut f32, event: &Tick) -> Outcome<State> {
        *elapsed += event.dt;
        if event.health < 20.0 {
            Transition(State::flee())
        } else if event.distance_to_player < 2.0 {
            Transition(State::attack())
        } else if !event.can_see_player && *elapsed >= 3.0 {
            Transition(State::patrol())
        } else {
            Handled
        }
    }

    #[state]
    fn attack(event: &Tick) -> Outcome<State> {
        if event.health < 20.0 {
            Transition(State::flee())
        } else if event.distance_to_player > 2.5 {
            Transition(State::chase(0.0))
        } else {
            Handled
        }
    }

    #[state]
    fn flee() -> Outcome<State> {
        Handled
    }
}
RUST

crates=(fsm-macros statig fsm-build)
for ((round = 0; round < rounds; round++)); do
    for name in "${crates[@]}"; do
        measure "$name" >>"$scratch/$name/seconds"
    done
done

rustc --version
printf '%-12s %12s %16s\n' crate 'CPU seconds' 'ratio to statig'
for name in "${crates[@]}"; do
    awk -v name="$name" -v own="$(median "$name")" -v statig="$(median statig)" \
        'BEGIN { printf "%-12s %12.1f %16.2f\n", name, own, own / statig }'
done
