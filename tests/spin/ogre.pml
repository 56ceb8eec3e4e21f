#include "time.pml"

mtype = { Idle, WindUp, Swing, Clear, Stunned, Groggy };
mtype arms = Idle, head = Clear;
byte arms_clock, head_clock, cooldown;

active proctype ogre() {
    bool close, hit;
    do
    :: atomic {
        pick(close); pick(hit); pick_dt();
        gain(arms_clock); gain(head_clock); lose(cooldown);
        /* Arms go first, so both regions see the head as it was. */
        if
        :: head == Stunned && arms != Idle -> arms = Idle; arms_clock = 0
        :: head != Stunned && arms == Idle && close -> arms = WindUp; arms_clock = 0
        :: head != Stunned && arms == WindUp && arms_clock >= 8 -> arms = Swing; arms_clock = 0
        :: head != Stunned && arms == Swing && arms_clock >= 4 -> arms = Idle; arms_clock = 0
        :: else
        fi;
        if
        :: head == Clear && hit && cooldown == 0 -> head = Stunned; head_clock = 0; cooldown = 30
        :: head == Stunned && head_clock >= 10 -> head = Groggy; head_clock = 0
        :: head == Groggy && head_clock >= 5 -> head = Clear; head_clock = 0
        :: else
        fi;
        watch(head == Stunned, head == Clear);
        close = false; hit = false; dt = 0
    }
    od
}

ltl swing_stunned { [] !(arms == Swing && head == Stunned) }
ltl swing_groggy { [] !(arms == Swing && head == Groggy) }
ltl wind_up_groggy { [] !(arms == WindUp && head == Groggy) }
ltl recovers_in_time { [] (took <= 19) }
ltl recovers_early { [] (took <= 16) }
