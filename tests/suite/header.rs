#[test]
fn the_committed_header_is_what_cbindgen_writes() {
    assert!(
        include_str!("../../include/lrr.h") == include_str!(concat!(env!("OUT_DIR"), "/lrr.h")),
        "the header is stale; run: cp {}/lrr.h include/",
        env!("OUT_DIR"),
    );
}
