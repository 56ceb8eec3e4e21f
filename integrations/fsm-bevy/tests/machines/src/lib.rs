fsm_runtime::include_fsm!(candle);
fsm_runtime::include_fsm!(dog);
fsm_runtime::include_fsm!(guard);
fsm_runtime::include_fsm!(sheep);

/// A dog with hot reload.
pub mod editable {
    include!(concat!(env!("OUT_DIR"), "/editable.rs"));

    /// The file that it follows, which is missing until a test writes it.
    pub const PATH: &str = concat!(env!("OUT_DIR"), "/editable/dog.fsm");
    /// What it was built from.
    pub const TEXT: &str = include_str!("../dog.fsm");
}
