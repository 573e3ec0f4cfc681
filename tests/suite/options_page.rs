//! Holds docs/options.md to the options that the reader has.

use lrr::Options;

#[test]
fn the_page_lists_every_option_with_values_that_are_accepted() {
    let page = include_str!("../../docs/options.md");
    let section = page
        .split("\n## ")
        .find(|section| section.starts_with("Reader options"))
        .unwrap();
    let mut names = Vec::new();
    for row in section.lines().filter(|line| line.starts_with("| `")) {
        // The first three cells are the name, the default and the values.
        let cells: Vec<_> = row.split('|').skip(1).take(3).collect();
        let mut words = cells
            .iter()
            .flat_map(|cell| cell.split('`').skip(1).step_by(2));
        let name = words.next().unwrap();
        for value in words {
            Options::new().set(name, value).unwrap();
        }
        names.push(name);
    }
    names.sort_unstable();
    let refusal = Options::new().set("?", "").unwrap_err().to_string();
    assert_eq!(
        refusal.split_once("the options are ").unwrap().1,
        names.join(", ")
    );
}
