//! The type of a `oneOf`, an `anyOf` or a discriminator. All three are called a choice here.

use itertools::Itertools;

use super::branch::{Branch, only_constrains};
use super::constraints::needs_unsigned;
use super::schema::{Lowerer, Pending};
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
    /// oneOf: [{ $ref: Colour }, { const: none }]             # an enum of strings
    /// oneOf: [{ $ref: Cat }, { $ref: Dog }]                  # a union
    /// ```
    pub fn choice(
        &mut self,
        owner: &Subschema<'a>,
        shared: &Subschemas<'a>,
        declared: &Subschemas<'a>,
    ) -> Option<Typed> {
        if is_inherited(owner, shared) {
            return None;
        }
        let (mut listed, mut allows_null, mut shapes) = (Vec::new(), false, false);
        for member in owner.branches() {
            let alone = member.gather();
            allows_null |= alone.any(|schema| schema.nullable)
                || (alone.is_anything() && shared.kinds().is_none());
            if !alone.is_null() {
                shapes |= !only_constrains(&alone, shared);
                listed.push(alone);
            }
        }
        let typed = match (owner.discriminator(), &listed[..]) {
            (None, _) if !shapes => return None,
            (None, [member]) => self.lower(&shared.and(member)),
            _ => {
                let listed = listed.into_iter().map(|own| Branch::new(shared, own, None));
                let (tag, branches) = self.discriminate(owner, listed.collect(), shared);
                match tag.is_none().then(|| self.scalar(&branches, declared)) {
                    Some(Some(scalar)) => scalar,
                    _ if branches.is_empty() => return None,
                    _ => self.named(declared, Pending::Union(tag, branches)),
                }
            }
        };
        Some(typed.or_null_if(allows_null))
    }

    /// The type of branches that are all of one kind, if they need no union.
    fn scalar(&mut self, branches: &[Branch<'a>], shared: &Subschemas<'a>) -> Option<Typed> {
        let each = || branches.iter().map(|branch| &branch.schemas);
        let formats: Vec<_> = each().map(Subschemas::format).collect();
        let ty = match branches.iter().map(Branch::kind).all_equal_value().ok()?? {
            JsonKind::Boolean => Ty::Bool,
            JsonKind::Integer if !each().any(needs_unsigned) => Ty::Int,
            JsonKind::Number => self.number(&formats, shared),
            JsonKind::String if !formats.contains(&Some("binary")) => {
                let values: Vec<_> = each().flat_map(Subschemas::strings).collect();
                if !values.is_empty() {
                    return Some(self.enumeration(values, shared));
                }
                Ty::String
            }
            _ => return None,
        };
        // A branch without constraints allows any value, so then nothing is lost.
        if each().all(|all| all.any(|own| !own.constraints.is_empty() && !shared.contains(own))) {
            let message = "its branches are of one type, and their limits are not checked";
            self.warn_at(shared, message);
        }
        Some(ty.into())
    }
}

/// Whether the value is one of the branches already. A child inherits its parent's fields, and
/// not the choice of which child to be.
///
/// ```yaml
/// Pet: { oneOf: [{ $ref: Cat }, { $ref: Dog }] }
/// Cat: { allOf: [{ $ref: Pet }, { properties: { lives: {} } }] }
/// ```
fn is_inherited(owner: &Subschema, shared: &Subschemas) -> bool {
    let (_, listed) = owner.choice().unwrap_or_default();
    let mapped = owner.discriminator().map(|tags| tags.mapping.values());
    let referred = listed.iter().filter_map(|branch| branch.reference.as_ref());
    let mut children = mapped.into_iter().flatten().chain(referred);
    let parent = owner.through.or(shared.site.definition());
    (owner.through.is_some() && listed.is_empty())
        || children.any(|key| shared.includes(key) && parent != Some(key))
}
