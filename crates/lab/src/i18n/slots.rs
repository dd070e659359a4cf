//! The slots of a message. `build.rs` uses this file too.

/// The distinct names in `{name}`, `{^name}` (capitalised) and `{name|one|many}` (a plural), in ascending order.
pub fn list_slots(template: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for name in template.split('{').skip(1).filter_map(|rest| rest.trim_start_matches('^').split(['}', '|']).next()) {
        if let Err(index) = names.binary_search(&name) {
            names.insert(index, name);
        }
    }
    names
}
