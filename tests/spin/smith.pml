#include "time.pml"

mtype = { Heat, Hammer, Talk, Rest };
mtype state = Heat, paused;
byte clock, paused_clock, held, chats;
bool was_greeted;

active proctype smith() {
    bool greeted, tired;
    do
    :: atomic {
        pick(greeted); pick(tired); pick_dt();
        was_greeted = was_greeted || greeted;
        gain(clock);
        if
        :: state == Heat && tired -> gain(held)
        :: state == Heat && !tired -> held = 0
        :: else
        fi;
        if
        :: greeted && chats < 2 && state != Talk ->
            paused = state; paused_clock = clock; state = Talk; clock = 0; chats++
        :: else ->
            if
            :: state == Heat && clock >= 10 -> state = Hammer; clock = 0; held = 0
            :: state == Heat && clock < 10 && held >= 13 -> state = Rest; clock = 0; held = 0
            :: state == Hammer && !tired -> state = Heat; clock = 0; chats = 0
            :: state == Talk && clock >= 6 -> state = paused; clock = paused_clock; paused = 0; paused_clock = 0
            :: else
            fi
        fi;
        watch(state == Talk, state != Talk);
        greeted = false; tired = false; dt = 0
    }
    od
}

ltl third_chat { [] !(chats > 2) }
ltl second_chat { [] !(chats == 2 && state == Hammer) }
ltl rests { [] (state != Rest) }
ltl rests_ungreeted { [] (was_greeted || state != Rest) }
ltl talk_ends_in_time { [] (took <= 8) }
ltl talk_ends_early { [] (took <= 6) }
