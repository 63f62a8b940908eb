//! Reading the keys that only an earlier release wrote.

use toml::Table;

use crate::text::is_pascal_name;

/// Moves each `names.better.PRODUCT.NAME` to the key `PRODUCT::NAME` of `names.types` or
/// `names.methods`. `None` if there is none, or if it is malformed and so left to be refused.
///
/// `renamed` is the profile's `migration.toml`. It has today's name for each `NAME` that only an
/// earlier profile gave, and that neither the document nor the rules can give again.
pub fn migrate(settings: &mut Table, renamed: &Table) -> Option<()> {
    let names = settings.get_mut("names")?.as_table_mut()?;
    for (tag, pins) in names.get("better")?.as_table()?.clone() {
        for (name, pin) in pins.as_table()? {
            let today = || renamed.get(&tag)?.get(name)?.as_str();
            let name = today().unwrap_or(name);
            let is_type = is_pascal_name(name);
            let table = names.entry(if is_type { "types" } else { "methods" });
            let table = table.or_insert(Table::new().into()).as_table_mut()?;
            table.insert(format!("{tag}::{name}"), pin.clone());
        }
    }
    names.remove("better").map(drop)
}
