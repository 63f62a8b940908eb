//! Reading the keys that only an earlier release wrote.

use toml::{Table, Value};

use crate::text::is_pascal_name;

/// Moves each `names.better.PRODUCT.NAME` to the key `PRODUCT::NAME` of `names.types` or
/// `names.methods`. `None` if there is none, or if it is malformed and so left to be refused.
/// `renamed` has today's name for some of those keys.
pub fn migrate(settings: &mut Table, renamed: &Table) -> Option<()> {
    let names = settings.get_mut("names")?.as_table_mut()?;
    for (tag, pins) in names.get("better")?.as_table()?.clone() {
        for (name, pin) in pins.as_table()? {
            let today = renamed
                .get(&tag)
                .and_then(|names| names.get(name)?.as_str());
            let name = today.unwrap_or(name);
            let table = if is_pascal_name(name) {
                "types"
            } else {
                "methods"
            };
            let table = names.entry(table).or_insert(Value::Table(Table::new()));
            table
                .as_table_mut()?
                .insert(format!("{tag}::{name}"), pin.clone());
        }
    }
    names.remove("better").map(drop)
}
