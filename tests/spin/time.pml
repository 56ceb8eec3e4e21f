/* What the models share. Each is written from the manual, and shares nothing with the compiler.
   One unit of time is 0.05 s, so the default `maxDt` is 2. */

#define FULL 60 /* Clocks stop here, past every wait. */

byte dt;

inline pick_dt() { if :: dt = 0 :: dt = 1 :: dt = 2 fi }
inline pick(flag) { if :: flag = false :: flag = true fi }
inline gain(clock) { clock = (clock + dt > FULL -> FULL : clock + dt) }
inline lose(clock) { clock = (clock > dt -> clock - dt : 0) }

/* The time since `whenever`. `took` includes the update that ends the wait. */
bool waiting;
byte took;

inline watch(whenever, ends) {
    if :: waiting -> gain(took) :: else -> took = 0 fi;
    waiting = (waiting || (whenever)) && !(ends)
}
