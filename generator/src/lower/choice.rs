//! The type of a `oneOf`, an `anyOf` or a discriminator. All three are called a choice here.

use indexmap::IndexSet;

use super::branch::Branch;
use super::constraints::needs_unsigned;
use super::schema::{Lowerer, Pending};
use super::site::Site;
use super::subschemas::{Subschema, Subschemas};
use crate::document::Kind as JsonKind;
use crate::model::{Ty, Typed};

impl<'a> Lowerer<'a> {
    /// The type of the choice that `owner` offers, or `None` if it has no bearing on the type.
    /// `shared` is all that applies whichever branch is taken. `declared` is the same before any
    /// choice was resolved, and gives a new type its title and docs.
    ///
    /// ```yaml
    /// oneOf: [{ required: [email] }, { required: [phone] }]  # None: it only constrains
    /// oneOf: [{ $ref: Cat }, { type: 'null' }]               # Option<Cat>
    /// oneOf: [{ const: red }, { const: blue }]               # an enum of strings
    /// oneOf: [{ $ref: Cat }, { $ref: Dog }]                  # a union
    /// ```
    pub(super) fn choice(
        &mut self,
        owner: &Subschema<'a>,
        shared: &Subschemas<'a>,
        declared: &Subschemas<'a>,
        site: &Site<'a>,
    ) -> Option<Typed> {
        if is_inherited(owner, shared, site) {
            return None;
        }
        let with_gathered = |it| (self.gather(std::slice::from_ref(&it)), it);
        let mut members: Vec<_> = owner.branches().into_iter().map(with_gathered).collect();
        let allows_null = members.iter().any(|(alone, _)| {
            let is_anything = alone.kinds().or(shared.kinds()).is_none() && !alone.is_structural();
            is_anything || alone.any(|it| it.nullable)
        });
        members.retain(|(alone, _)| !alone.is_null());

        let typed = match (owner.discriminator(), &members[..]) {
            (None, all) if all.iter().all(|(it, _)| only_constrains(it, shared)) => return None,
            (None, [(_, member)]) => self.lower(&shared.and(member), site),
            _ => {
                let branch = |(alone, member)| self.branch(shared, alone, &member);
                let branches = members.into_iter().map(branch).collect();
                let (tag, branches) = self.discriminate(owner, branches, shared, site);
                self.of_branches(tag, branches, shared, declared, site)?
            }
        };
        Some(typed.or_null_if(allows_null))
    }

    /// A union, unless the branches are all of one scalar type and so need none.
    fn of_branches(
        &mut self,
        tag: Option<String>,
        branches: Vec<Branch<'a>>,
        shared: &Subschemas<'a>,
        declared: &Subschemas<'a>,
        site: &Site<'a>,
    ) -> Option<Typed> {
        let kinds: IndexSet<_> = branches.iter().map(Branch::kind).collect();
        let kind = kinds.first()?.filter(|_| kinds.len() == 1 && tag.is_none());
        let each = || branches.iter().map(|it| &it.schemas);
        let scalar = match kind {
            Some(JsonKind::Boolean) => Ty::Bool,
            Some(JsonKind::Integer) if !each().any(needs_unsigned) => Ty::Int,
            Some(JsonKind::Number) => self.number(&each().collect::<Vec<_>>(), site),
            Some(JsonKind::String) if each().all(|it| it.format() != Some("binary")) => {
                let values: Vec<_> = each().flat_map(Subschemas::strings).collect();
                if !values.is_empty() {
                    return Some(self.enumeration(values, declared, site));
                }
                Ty::String
            }
            _ => return Some(self.named(declared, site, Pending::Union(tag, branches))),
        };
        // A branch without constraints allows any value, so then nothing is lost.
        if each().all(|all| all.any(|it| it.constraints.is_some() && !shared.contains(it))) {
            let message = "its branches are of one type, and their limits are not checked";
            self.warn_at(site, message);
        }
        Some(scalar.into())
    }

    /// The branch for `member`, which is `alone` once gathered.
    ///
    /// ```yaml
    /// properties: { id: { type: string } }
    /// oneOf: [{ $ref: Cat }, { $ref: Dog }]
    /// ```
    ///
    /// If `Cat` declares `id` too, the branch is `Cat` itself. If not, it needs a type of its own,
    /// with the fields of both.
    pub(super) fn branch(
        &self,
        shared: &Subschemas<'a>,
        alone: Subschemas<'a>,
        member: &Subschema<'a>,
    ) -> Branch<'a> {
        let referred = || match alone.references().collect::<Vec<_>>()[..] {
            [key] if !alone.own().any(Subschema::is_structural) => Some(key),
            _ => None,
        };
        let top = member.site.definition();
        let top = top.and_then(|key| self.document.schemas.get_key_value(key));
        let definition = top.map(|(key, _)| key.as_str()).or_else(referred);
        let adds_nothing = |it: &Subschema<'a>| {
            let declares = |key: &String| alone.any(|it| it.properties.contains_key(key));
            alone.contains(it.schema)
                || (it.schema.properties.keys().all(declares) && it.choice().is_none())
        };
        let is_whole = definition.is_some() && shared.0.iter().all(adds_nothing);
        Branch {
            definition,
            is_whole,
            schemas: if is_whole {
                alone
            } else {
                self.gather(&shared.and(member))
            },
            member: Some(member.site.clone()),
            ..Branch::default()
        }
    }
}

/// Whether the value is one of the branches already. A child inherits its parent's fields, and
/// not the choice of which child to be.
///
/// ```yaml
/// Pet: { oneOf: [{ $ref: Cat }, { $ref: Dog }] }
/// Cat: { allOf: [{ $ref: Pet }, { properties: { lives: {} } }] }
/// ```
fn is_inherited(owner: &Subschema<'_>, shared: &Subschemas<'_>, site: &Site<'_>) -> bool {
    let (_, listed) = owner.choice().unwrap_or_default();
    let mappings = owner.discriminator().map(|it| it.mapping.values());
    let referred = listed.iter().filter_map(|it| it.reference.as_ref());
    let mut children = mappings.into_iter().flatten().chain(referred);
    let parent = owner.through.or(site.definition());
    (owner.through.is_some() && listed.is_empty())
        || children.any(|key| shared.includes(key) && parent != Some(key))
}

/// Whether a branch adds rules, such as which properties are required, and no type or field.
pub fn only_constrains(branch: &Subschemas<'_>, shared: &Subschemas<'_>) -> bool {
    !branch.any(|it| !it.properties.is_empty() || it.additional.is_some())
        && !branch.0.iter().any(Subschema::is_polymorphic)
        && (branch.kinds().is_none() || (shared.has_properties() && branch.is(JsonKind::Object)))
}
