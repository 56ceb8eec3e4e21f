#include "time.pml"

mtype = { Armed, Lit, Relit, Blast, Dud, Fizzle };
mtype state = Armed;
byte clock, fuse;
bool spent;

inline go(target) { state = target; clock = 0 }

active proctype trap() {
    bool stepped, cut;
    do
    :: atomic {
        pick(stepped); pick(cut); pick_dt();
        gain(clock); lose(fuse);
        if
        :: state == Armed && stepped && !spent -> go(Lit); fuse = 20; spent = true
        :: state == Armed && stepped && spent && fuse > 0 -> go(Relit)
        :: state == Lit && clock >= 22 -> go(Dud)
        :: state == Lit && clock < 22 && fuse == 0 -> go(Blast)
        :: state == Lit && clock < 22 && fuse > 0 && cut && clock >= 16 -> go(Armed)
        :: state == Relit && fuse > 0 && clock >= 5 -> go(Fizzle)
        :: state == Relit && fuse == 0 -> go(Blast)
        :: else
        fi;
        watch(state == Lit, state == Blast || state == Armed);
        stepped = false; cut = false; dt = 0
    }
    od
}

ltl dud { [] (state != Dud) }
ltl fizzle { [] (state != Fizzle) }
ltl relit { [] (state != Relit) }
ltl blast_with_fuse { [] !(state == Blast && fuse > 0) }
ltl blast_in_time { [] (took <= 22) }
ltl blast_early { [] (took <= 20) }
