//! What APIs call the parts of paging. Names are compared in lower case, by letters and digits alone.

pub use crate::text::letters;

pub const PAGE: &str = "page pagenumber pageno pageindex";
pub const OTHER_PAGE: &str = "pagenum currentpage";
pub const OFFSET: &str = "offset skip";
/// Offsets that some APIs count from 1, as SCIM does.
pub const START: &str = "startindex startat start firstresult pageoffset";
pub const END: &str = "end endat";
/// `first` is an offset only beside one of these. In GraphQL's habit it is the page size.
pub const SIZE_AFTER_FIRST: &str = "max maxresults";

pub const CURSOR: &str = "cursor pagetoken nexttoken nextpagetoken page";
pub const NEXT_CURSOR: &str = "nextcursor nextpagetoken nexttoken nextpage";
/// Tokens that a reply gives under the parameter's own name.
pub const CONTINUATION: &str = "continue continuation continuationtoken paginationtoken";
pub const OTHER_CURSOR: &str = "startcursor pagecursor nextcursor streamposition next";
pub const OTHER_NEXT_CURSOR: &str = "endcursor nextmarker nextcontinuationtoken lastid next";
/// Parameters that take a token, or else the id of the last item.
pub const AFTER: &str = "after startingafter startafter afterid sinceid marker";
pub const BEFORE: &str = "before endingbefore beforeid maxid untilid";
/// A parameter with one of these in its name is a position, even if its style is not known.
pub const PARTS_OF_TOKENS: &str = "cursor marker pagetoken continuation skiptoken startkey pagination \
    pageafter";
pub const CURSOR_SWITCH: &str = "usecursor usemarker";

pub const NEXT_URL: &str = "nexturl nexturi nextlink nextpageurl nextpageuri nextpagelink nextrecordsurl \
    odatanextlink";
pub const NEXT: &str = "next nextpage";
pub const LINKS: &str = "links";
pub const HREF: &str = "href url link";

pub const TOTAL_PAGES: &str = "totalpages pagecount pages";
pub const HAS_MORE: &str = "hasmore hasnext hasnextpage istruncated";
pub const PAGE_SIZE: &str = "limit size pagesize perpage count max maxresults";

/// Of several lists in a reply, the one that is paged.
pub const ITEMS: &str = "results items data";
pub const OTHER_ITEMS: &str = "entries content value values records resources";
/// Lists that tell of the reply itself, unless the path asks for them.
pub const ASIDES: &str = "errors warnings links violations notices included";

/// Whether it is in any of the `lists`, which have spaces between their names.
pub fn is_one_of(name: &str, lists: &[&str]) -> bool {
    let name = letters(name);
    lists.iter().any(|list| crate::text::is_one_of(list, &name))
}
