use serde_json::json;

use crate::plan::plan;
use crate::testing::Fixture;

/// How `GET /pets` pages, or the warning that it gets. `query` is a list of `name:type[:word]`, `reply` the
/// properties of the reply beside its list `data`, and `settings` a configuration file.
fn paging(query: &str, reply: &str, settings: &str) -> String {
    let parameters = query.split_whitespace().map(|it| {
        let (name, ty) = it.split_once(':').unwrap();
        let (ty, description) = ty.split_once(':').unwrap_or((ty, ""));
        json!({"name": name, "in": "query", "description": description, "schema": {"type": ty}})
    });
    let parameters = json!(parameters.collect::<Vec<_>>());
    let document = format!(
        "
paths:
  /pets:
    get:
      operationId: a
      parameters: {parameters}
      responses:
        '200':
          content:
            application/json:
              schema:
                properties:
                  data: {{type: array, items: {{properties: {{id: {{type: string}}, name: {{type: string}}}}}}}}
                  {reply}"
    );
    let mut fixture = Fixture::new(&document, json!({}));
    fixture.config.settings = toml::from_str(settings).unwrap();
    let mut warnings = Vec::new();
    let plan = plan(
        &fixture.merged(),
        &fixture.matches(),
        &fixture.config,
        &mut warnings,
    );
    match (&plan.operations[0].paging, &warnings[..]) {
        (Some(it), []) => format!(
            "{} {:?}",
            it.target.as_ref().map_or("-", |it| &it.key),
            it.style
        ),
        _ => warnings.iter().map(ToString::to_string).collect(),
    }
}

#[track_caller]
fn assert_has(found: &str, part: &str) {
    assert!(found.contains(part), "`{part}` is not in `{found}`");
}

#[test]
fn a_style_is_told_by_its_names() {
    for (query, reply, expected) in [
        (
            "marker:string",
            "NextMarker: {type: string}",
            r#"marker Cursor { next: "/NextMarker""#,
        ),
        ("marker:string", "", r#"marker LastItem { id: "/id""#),
        (
            "continuation-token:string",
            "continuationToken: {type: string}",
            r#"continuation-token Cursor { next: "/continuationToken""#,
        ),
        (
            "after:string",
            "paging: {properties: {next: {properties: {after: {type: string}}}}}",
            r#"after Cursor { next: "/paging/next/after""#,
        ),
        (
            "starting_after:string ending_before:string",
            "has_more: {type: boolean}",
            "starting_after LastItem",
        ),
        (
            "first:integer max:integer",
            "",
            "first Offset { first: Some(0)",
        ),
        ("startIndex:integer", "", "startIndex Offset { first: None"),
        (
            "after:string",
            "paging: {properties: {cursors: {properties: {after: {type: string}}}}}",
            r#"after Cursor { next: "/paging/cursors/after""#,
        ),
        ("$skip:integer", "", "$skip Offset"),
        ("page:integer", "", "page Number { first: None"),
        (
            "offset:integer marker:string usemarker:boolean",
            "next_marker: {type: string}",
            "marker Cursor",
        ),
        (
            "",
            "next_page: {type: string, format: uri}",
            r#"- Url { next: "/next_page""#,
        ),
        (
            "",
            "nextLink: {type: string}",
            r#"- Url { next: "/nextLink""#,
        ),
        (
            "",
            "links: {properties: {next: {type: string}}}",
            r#"- Url { next: "/links/next""#,
        ),
    ] {
        assert_has(&paging(query, reply, ""), expected);
    }
}

#[test]
fn an_offset_or_a_page_number_is_kept_for_its_bookmarks_where_there_is_more_to_choose_from() {
    let marker = "next_marker: {type: string}";
    assert_has(
        &paging("marker:string offset:integer", marker, ""),
        "offset Offset",
    );
    let (url, settings) = ("next_url: {type: string}", "document.first_page = 1");
    assert_has(&paging("page:integer", url, settings), "page Number");
    assert_has(
        &paging("page:integer PageToken:string", url, settings),
        "page Url",
    );
}

#[test]
fn what_looks_paged_and_is_not_understood_names_the_setting() {
    for (query, reply, setting) in [
        ("cursor:string", "cursor: {type: string}", "`paging.next`"),
        (
            "after:string before:string limit:integer",
            "",
            "`paging.style`",
        ),
        ("first:integer limit:integer", "", "`paging.parameter`"),
        ("after:string", "after: {type: string}", "`paging.next`"),
        ("Marker:string", "Marker: {type: string}", "`paging.next`"),
        (
            "after:string",
            "pagination: {properties: {cursor: {type: string}}}",
            "`paging.next`",
        ),
        (
            "since_id:string max_id:string count:integer",
            "",
            "`paging.style`",
        ),
        ("from:integer size:integer", "", "`paging.style`"),
        ("$skiptoken:string", "", "`paging.style`"),
        ("pagination.key:string", "", "`paging.style`"),
        (
            "token:string",
            "has_more: {type: boolean}",
            "`paging.style`",
        ),
        (
            "pageable:object",
            "totalPages: {type: integer}",
            "`paging.style`",
        ),
        ("", "next_page: {type: string}", "`paging.parameter`"),
    ] {
        let warning = paging(query, reply, "");
        assert_has(&warning, "`GET /pets` looks paged");
        assert_has(&warning, setting);
        assert_eq!(
            paging(query, reply, "operations.a.paging.enabled = false"),
            ""
        );
        assert_eq!(paging(query, reply, "paging.enabled = false"), "");
    }
    assert_eq!(paging("limit:integer name:string", "", ""), "");
}

#[test]
fn a_time_is_no_position() {
    for query in [
        "start:integer:Timestamp limit:integer",
        "start_at:integer end_at:integer",
        "after:string:Date",
    ] {
        assert_eq!(paging(query, "", ""), "", "{query}");
    }
}

#[test]
fn a_post_with_only_a_number_in_its_body_may_be_a_write() {
    let pages = |body: &str| {
        let json = |properties| {
            format!(
                "{{content: {{application/json: {{schema: {{properties: {{{properties}}}}}}}}}}}"
            )
        };
        let (body, reply) = (
            json(body),
            json("tags: {type: array, items: {type: string}}"),
        );
        let document = format!(
            "paths: {{/notes: {{post: {{requestBody: {body}, responses: {{'200': {reply}}}}}}}}}"
        );
        let fixture = Fixture::new(&document, json!({}));
        let plan = plan(
            &fixture.merged(),
            &fixture.matches(),
            &fixture.config,
            &mut Vec::new(),
        );
        plan.operations[0].paging.is_some()
    };
    assert!(!pages("text: {type: string}, page: {type: integer}"));
    assert!(pages("limit: {type: integer}, page: {type: integer}"));
}

#[test]
fn settings_serve_one_operation_or_the_whole_document() {
    let reply = "resume: {type: string}";
    for (settings, expected) in [
        (
            "parameter = 'from'\nnext = '/resume'",
            r#"from Cursor { next: "/resume""#,
        ),
        (
            "parameter = 'from'\nnext = 'X-Resume'",
            r#"from Header { name: "X-Resume""#,
        ),
        (
            "style = 'last-item'\nparameter = 'from'\nnext = '/name'",
            r#"from LastItem { id: "/name""#,
        ),
        (
            "style = 'next-url'\nnext = '/resume'",
            r#"- Url { next: "/resume""#,
        ),
        ("style = 'link'", "- Link { is_certain: true"),
        (
            "style = 'page'\nparameter = 'n'\nfirst_page = 1",
            "n Number { first: Some(1)",
        ),
        (
            "style = 'offset'\nparameter = 'n'\nfirst_offset = 1",
            "n Offset { first: Some(1)",
        ),
    ] {
        for table in ["operations.a.paging", "paging"] {
            let settings = format!("[{table}]\n{settings}");
            assert_has(&paging("from:string n:integer", reply, &settings), expected);
        }
    }
}

#[test]
fn an_operation_that_the_document_s_settings_do_not_fit_is_judged_without_them() {
    let settings = "paging.style = 'next-url'";
    assert_has(&paging("offset:integer", "", settings), "offset Offset");
}

#[test]
fn a_setting_that_names_what_is_not_there_is_a_warning() {
    for (settings, expected) in [
        (
            "operations.a.paging.next = '/nxt'",
            "nothing is declared at `/nxt`",
        ),
        (
            "operations.a.paging.parameter = 'frm'",
            "it has no parameter `frm`",
        ),
        (
            "operations.a.paging.items = '/rows'",
            "no list at `paging.items`",
        ),
        ("paging.parameter = 'frm'", "no operation is paged by `frm`"),
        ("paging.next = '/nxt'", "no operation is paged by `/nxt`"),
    ] {
        assert_has(&paging("from:string", "", settings), expected);
    }
}
