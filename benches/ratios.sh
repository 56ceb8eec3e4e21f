#!/usr/bin/env bash
# Runs the `agents` benchmark, and prints each time as a ratio to the hand-written code's.
#
# Usage: benches/ratios.sh [PASSES [AGENTS]]    (3 passes of 10000 agents unless given; or 1000 or 1000000)
#
# Other work on the processor can slow a whole benchmark down, and not its neighbour. So there are
# several passes, and the lowest median of each benchmark counts.
set -euo pipefail
cd "$(dirname "$0")"

passes=${1:-3} agents=${2:-10000}
if [[ ! $passes =~ ^[1-9][0-9]*$ || ! $agents =~ ^(1000|10000|1000000)$ ]]; then
    echo "usage: $0 [PASSES [1000|10000|1000000]]" >&2
    exit 2
fi

for ((pass = 0; pass < passes; pass++)); do
    cargo bench --quiet --bench agents -- --min-time 0.1 "::$agents\$" placement
done | sed 's/[│├╰]/|/g; s/─/-/g; s/µs/us/g' | awk '
    BEGIN { unit["ns"] = 1; unit["us"] = 1e3; unit["ms"] = 1e6; unit["s"] = 1e9 }
    # A line of the tree names a machine, a workload, a contestant or a size, by its depth.
    match($0, /\|- /) {
        depth = (RSTART - 1) / 3
        split(substr($0, RSTART + 3), cells, "|")
        split(cells[1], words, " ")
        path[depth] = words[1]
        if (split(cells[3], median, " ") != 2) next
        key = path[0] " " path[1] " " path[2] " " path[3]
        time = median[1] * unit[median[2]]
        if (!(key in best)) order[count++] = key
        if (!(key in best) || time < best[key]) best[key] = time
    }
    END {
        for (i = 0; i < count; i++) {
            split(order[i], part, " ")
            yardstick = part[1] " " part[2] " hand_written " part[4]
            if (part[1] == "placement") yardstick = "placement idle Guard " part[4]
            printf "%-44s %12.0f ns %8.3f\n", order[i], best[order[i]], best[order[i]] / best[yardstick]
        }
    }'
