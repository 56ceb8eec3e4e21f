fn main() {
    fsm_build::Builder::new()
        .hot_reload(true)
        .compile("machines");
}
