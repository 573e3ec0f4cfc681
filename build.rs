//! Writes the C header to `OUT_DIR`, where a test compares it with `include/lrr.h`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "capi")]
    write_header();
}

#[cfg(feature = "capi")]
fn write_header() {
    println!("cargo::rerun-if-changed=cbindgen.toml");
    println!("cargo::rerun-if-changed=src/capi");

    let mut config = cbindgen::Config::from_file("cbindgen.toml").expect("read cbindgen.toml");
    let macros = config.after_includes.take().unwrap_or_default();
    config.after_includes = Some(format!(
        "{macros}\n\n#define LRR_VERSION \"{}\"\n\
         #define LRR_VERSION_MAJOR {}\n\
         #define LRR_VERSION_MINOR {}\n\
         #define LRR_VERSION_PATCH {}",
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_VERSION_MAJOR"),
        env!("CARGO_PKG_VERSION_MINOR"),
        env!("CARGO_PKG_VERSION_PATCH"),
    ));
    let out_dir = std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    cbindgen::Builder::new()
        .with_config(config)
        .with_src("src/capi/mod.rs")
        .generate()
        .expect("generate the header")
        .write_to_file(std::path::Path::new(&out_dir).join("lrr.h"));
}
