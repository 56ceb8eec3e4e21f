fsm_macros::fsm! {
    pub mod mob {
        params { foe: bool = true, health: f32 = 100.0, hit: trigger }
        initial Acting;
        any { push Hurt if hit && !in Dying; }
        state Acting {
            initial Patrolling;
            state Patrolling { -> Fighting if foe; }
            state Fighting { -> Fleeing after 4s; }
            state Fleeing { -> Idle after 2s; }
            state Idle {
                -> Fighting if foe;
                -> Patrolling;
            }
        }
        state Hurt {
            initial Flinching;
            state Flinching {
                -> Stunned if health < 30.0;
                pop after 1s;
            }
            state Stunned {
                -> Dying if health <= 0.0;
                pop after 2s;
            }
        }
        state Dying {
            initial Falling;
            state Falling { -> Dead after 1s; }
            final state Dead;
        }
    }
}
