fsm_macros::fsm! {
    mod misspelt {
        params { can_see_player: bool, health: f32 }
        events { alarm }
        initial Patrl;
        state Patrol {
            -> Chsae if can_see_playr emit alram;
            -> Chase.Fsat if health < limit;
            -> Slow;
        }
        state Chase { initial Fast; state Fast; state Slow; }
        state Flee { initial Slow; state Slow; }
    }
}

fn main() {}
