#!/usr/bin/env bash
# A Rust program that depends on the crate by a git URL.
source tests/package/lib.sh

# A snapshot, so that uncommitted work is tested. Its fixed path and date let Cargo reuse its caches.
cache=$root/target/package-tests
repository=$cache/lrr.git
rm -rf "$repository"
git init --quiet --bare --initial-branch=main "$repository"
snapshot() {
  GIT_CONFIG_GLOBAL=/dev/null GIT_AUTHOR_DATE='@0 +0000' GIT_COMMITTER_DATE='@0 +0000' \
    git -C "$root" --git-dir="$repository" --work-tree=. -c user.name=test -c user.email=test@example.com "$@"
}
snapshot add --all
snapshot commit --quiet --message Snapshot

cargo init --quiet --vcs none --name lines
cp "$root/examples/rust/lines.rs" src/main.rs
url=file://$repository
cargo add lrr --git "$url" --quiet
prints_offsets cargo run --quiet --target-dir "$cache/cargo" --
