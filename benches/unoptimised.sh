#!/usr/bin/env bash
# Counts the instructions of a guard's update in an unoptimised build. Needs valgrind.
set -euo pipefail
cd "$(dirname "$0")"

binary=$(cargo build --bench agents --message-format json-render-diagnostics |
    sed -n 's/.*"executable":"\([^"]*\)".*/\1/p')

instructions() {
    valgrind --tool=callgrind --callgrind-out-file=/dev/null --toggle-collect="agents::counted::$1" \
        "$binary" --test --ignored counted 2>&1 | sed -n 's/.*Collected : //p'
}

# The benchmark updates 1,000 guards 512 times.
for suffix in "" _acting; do
    hand_written=$(instructions "hand_written$suffix")
    machine=$(instructions "machine$suffix")
    awk -v name="machine$suffix" -v ours="$machine" -v theirs="$hand_written" 'BEGIN {
        printf "%s: %.0f instructions per update, hand-written %.0f, ratio %.2f\n",
            name, ours / 512000, theirs / 512000, ours / theirs
    }'
done
