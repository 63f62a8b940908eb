//! The files that people give to the example programs: exports from a CRM or a spreadsheet.

use super::desk::Desk;

const CLEAN: &str = "Name,Email,Customer ID\n\
    Ann Müller,ann@example.com,c1\n\
    Bob Ray,bob@example.com,c2\n";
const ERASE: &str = "erase_people list.txt --by external-id --yes --failures left.txt";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// The same two people, saved in each of the ways that people save them.
fn forms() -> Vec<(&'static str, Vec<u8>)> {
    let (semicolons, tabs) = (CLEAN.replace(',', ";"), CLEAN.replace(',', "\t"));
    let quoted = CLEAN
        .lines()
        .map(|it| format!("\"{}\"\n", it.replace(',', "\",\"")));
    let texts = [
        ("clean", CLEAN.into()),
        (
            "semicolons",
            semicolons.replace("Bob Ray", "Ray, Bob, Jr, Dr"),
        ),
        ("tabs", tabs.clone()),
        ("bars", CLEAN.replace(',', "|")),
        (
            "spaces after quotes",
            CLEAN.replace("Bob Ray", "\"Ray, Bob\"  "),
        ),
        ("inches", CLEAN.replace("Bob Ray", "Bob 6'2\"")),
        ("quoted", quoted.collect()),
        (
            "quoted breaks",
            CLEAN.replace("Bob Ray", "\"Ray,\n\"\"Bob\"\"\""),
        ),
        ("kept as text", CLEAN.replace("c1", "=\"c1\"")),
        ("CRLF", CLEAN.replace('\n', "\r\n")),
        ("CR", CLEAN.replace('\n', "\r")),
        ("no last line end", CLEAN.replace("c2\n", "\"c2\"")),
        ("byte order mark", format!("\u{feff}{CLEAN}")),
        ("empty rows", CLEAN.replace('\n', "\n\n,,\n  \n")),
        ("spaces", CLEAN.replace(',', " , ")),
        ("empty last column", CLEAN.replace('\n', ",\n")),
        ("capitals", CLEAN.replace("Customer ID", "CUSTOMER id")),
        ("title", format!("Customers, December\n\n{semicolons}")),
        ("title like the column", format!("Customer ID,,\n{CLEAN}")),
        (
            "long title",
            format!("Report\nof\nall\nour\ncustomers\n{CLEAN}"),
        ),
        ("details", format!("Customer ID,all\nRows,2\n\n{CLEAN}")),
        ("separator line", format!("sep=;\n{semicolons}")),
        (
            "repeated header",
            CLEAN.replace("Bob Ray", "Name,Email,Customer ID\nBob"),
        ),
        ("NUL in a name", CLEAN.replace("Ray", "Ray\0")),
    ];
    let unicode = format!("\u{feff}{tabs}");
    let encoded = [
        ("UTF-16 LE", utf16(&unicode, u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&unicode, u16::to_be_bytes)),
        ("Latin-1", CLEAN.chars().map(|c| c as u8).collect()),
    ];
    let texts = texts.map(|(form, text)| (form, text.into_bytes()));
    texts.into_iter().chain(encoded).collect()
}

fn erase_by_column(desk: &Desk, column: &str) -> (i32, String) {
    let output = desk
        .command(ERASE)
        .args(["--column", column])
        .output()
        .unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat());
    (output.status.code().unwrap(), printed.unwrap())
}

#[test]
fn every_form_of_an_export_gives_the_clean_result() {
    let desk = Desk::with_list("");
    for (form, bytes) in forms() {
        desk.write("list.txt", bytes);
        desk.know(&["c1", "c2", "c3"]);
        let (status, output) = erase_by_column(&desk, "customer id");
        let clean = "2 done, 0 failed, 0 unknown\nPeople erased: 2\n";
        assert_eq!((status, &*output), (0, clean), "{form}");
        assert_eq!(desk.people(), ["c3"], "{form}");
    }
}

#[test]
fn a_table_without_a_column_sends_nothing_and_lists_its_columns() {
    let desk = Desk::with_list("");
    for (form, bytes) in forms() {
        desk.write("list.txt", bytes);
        for command in [ERASE, "sync_audience news list.txt"] {
            let (status, output) = desk.run(command);
            let lists_columns = output.contains(r#"--column: "Name", "Email", "#);
            assert!(status == 2 && lists_columns, "{form}: {output}");
        }
    }
    assert_eq!(desk.requests(), 0);
}

#[test]
fn every_form_of_a_list_gives_the_clean_result() {
    let lists = [
        b"c1\rc,2\rc3\r".to_vec(),
        b"c1\nc,2\n\"c3\"".to_vec(),
        b"c1\t\n\tc,2\nc3\t\n".to_vec(),
        b"\"c1\"\r\n\r\n\"c,2\"\r\n c3 \r\n".to_vec(),
        utf16("\u{feff}c1\r\nc,2\r\nc3\r\n", u16::to_le_bytes),
    ];
    for list in lists {
        let desk = Desk::with_list(list);
        desk.know(&["c1", "c,2", "c3"]);
        let (status, output) = desk.run(ERASE);
        assert!(
            status == 0 && output.starts_with("3 done, 0 failed"),
            "{output}"
        );
    }
}

#[test]
fn a_file_that_cannot_be_read_as_asked_names_the_cause() {
    let files: [(&[u8], &str); 11] = [
        (
            b"\"name\" \"id\"\n\"1\" \"Ann\" \"c1\"\n",
            "separated only by a comma",
        ),
        (
            &[b"id\n", &[b'1'; 2 << 20][..]].concat(),
            "from line 2 on: a row is longer than 1 MiB",
        ),
        (
            b"Name,ID\nAnn,1\nName,ID,Phone\nCy,3,555\n",
            "lines 1 and 3 are different headers",
        ),
        (
            b"ID,Name\nc1,Ann\n\nName,ID\nBob,c2\n",
            "lines 1 and 4 are different headers",
        ),
        (b"\xcdd,Name\n1,Ann\n", "The header is not UTF-8"),
        (
            CLEAN.as_bytes(),
            r#"no column is named "id". There are: "Name", "Email", "Customer ID""#,
        ),
        (b"Email\nann@example.com\n", r#"There are: "Email""#),
        (
            b"ID,Name,id\n1,Ann,2\n",
            "line 1: several columns are named",
        ),
        (b"", "the file is empty"),
        (b"PK\x03\x04\x14\0\0\0", "Save it as CSV"),
        (&utf16("id\n1\n", u16::to_le_bytes), "Save it as CSV"),
    ];
    for (bytes, cause) in files {
        let desk = Desk::with_list(bytes);
        let (status, output) = erase_by_column(&desk, "id");
        assert!(status == 2 && output.contains(cause), "{output}");
        assert_eq!(desk.requests(), 0);
    }
}

#[test]
fn a_row_in_doubt_fails_alone_with_its_line_and_is_kept_as_written() {
    let rows: [(&[u8], &str); 18] = [
        (b"c3,x", "the row has fewer cells than the header"),
        (b"Cy,c", "the row has fewer cells than the header"),
        (b"ID,,Name", "the row has no value"),
        (b"Cy,NA,", "the row has no value"),
        (b"Cy,c\"3\",", "the identifier has a stray quote"),
        (b"\"Cy,c3,\"a, b, c\"", "a stray quote"),
        (b"Doe, Cy,c3,", "the row has more cells than the header"),
        (
            b"Cy,\"1,23457E+11\",",
            "a spreadsheet has rounded this number",
        ),
        (b"Cy,\"1003,00\",", "the export may have added this `.0`"),
        (b"Cy,c\xe9,", "the identifier is not UTF-8"),
        (b"Cy,,x", "the row has no value"),
        (b"Cy,#N/A,", "the row has no value"),
        (b"Doe, Cy,c3,x", "the row has more cells than the header"),
        (b"Cy,1.23457E+11,", "a spreadsheet has rounded this number"),
        (b"Cy,1003.0,", "the export may have added this `.0`"),
        (b"Total,3,", "this looks like a row of totals"),
        (b"Cy,c3,\"note\r\nDi,c4,", "a stray quote"),
        (b"Cy,c3,\"note\r\nDi,c4,\"note", "a stray quote"),
    ];
    for (row, cause) in rows {
        let above = b"Title\r\n\r\nName,ID,Note\r\n\"Ann\r\nLee\",c1,\r\n\r\n";
        let desk = Desk::with_list([above, row, b"\r\n"].concat());
        desk.know(&["c1"]);
        let (status, output) = erase_by_column(&desk, "id");
        assert!(
            status == 1 && output.starts_with("1 done, 1 failed"),
            "{output}"
        );
        assert!(
            output.contains(&format!("line 7: failed: {cause}")),
            "{output}"
        );
        assert_eq!(
            desk.read("left.txt"),
            [b"Name,ID,Note\n", row, b"\n"].concat()
        );

        desk.write("list.txt", desk.read("left.txt"));
        let (status, output) = erase_by_column(&desk, "id");
        assert!(status == 1 && output.contains(cause), "again: {output}");
        assert_eq!(desk.requests(), 1);
    }
}

#[test]
fn a_file_that_ends_in_its_identifier_may_be_cut_and_so_may_its_failures() {
    let desk = Desk::with_list("Name,ID\nAnn,1001\nBob,100");
    desk.know(&["1001", "100"]);
    for _ in 0..2 {
        let (status, output) = erase_by_column(&desk, "id");
        assert!(
            status == 1 && output.contains("add a line break"),
            "{output}"
        );
        assert_eq!(desk.people(), ["100"]);
        desk.write("list.txt", desk.read("left.txt"));
    }

    for (domain, status) in [("example.com", 0), ("example.co", 1)] {
        desk.write("list.txt", format!("ID\nann@example.com\nbob@{domain}"));
        assert_eq!(erase_by_column(&desk, "id").0, status);
    }
    desk.write("list.txt", "ID,Name\n100,Bob");
    assert_eq!((erase_by_column(&desk, "id").0, desk.people()), (0, vec![]));
}

#[test]
fn a_list_that_ends_in_its_identifier_may_be_cut_too() {
    let desk = Desk::with_list("1001\n100");
    desk.know(&["1001", "100"]);
    for _ in 0..2 {
        let (status, output) = desk.run(ERASE);
        assert!(
            status == 1 && output.contains("add a line break"),
            "{output}"
        );
        assert_eq!(desk.people(), ["100"]);
        desk.write("list.txt", desk.read("left.txt"));
    }
    desk.write("list.txt", "100\n");
    assert_eq!((desk.run(ERASE).0, desk.people()), (0, vec![]));

    for (domain, status) in [("example.com", 0), ("example.co", 1)] {
        desk.write("list.txt", format!("ann@example.com\nbob@{domain}"));
        assert_eq!(desk.run(ERASE).0, status);
    }
    desk.write("list.txt", "a@example.com\nb@example.com.br\nc@example.com");
    assert_eq!(desk.run(ERASE).0, 1);
}

#[test]
fn a_last_row_that_was_whole_is_whole_among_the_failures() {
    let desk = Desk::with_list("ID\nann@example.com\nbob@example.com");
    desk.know(&["ann@example.com", "bob@example.com"]);
    desk.server.state().account.faulty = ["bob@example.com".into()].into();
    assert_eq!(erase_by_column(&desk, "id").0, 1);
    assert_eq!(desk.text("left.txt"), "ID\nbob@example.com\n");
}

#[test]
fn rows_with_row_names_name_the_cause() {
    for export in [
        "\"id\",\"name\"\n\"1\",\"c1\",\"Ann\"\n\"2\",\"c2\",\"\"\n",
        "id\n1\tc1\n2\tc2\n",
        "id\n1;c1\n2;c2\n",
    ] {
        let desk = Desk::with_list(export);
        let (status, output) = erase_by_column(&desk, "id");
        assert!(
            status == 1 && output.contains("a row name, as from R"),
            "{output}"
        );
        assert_eq!(desk.requests(), 0);
    }
}

#[test]
fn a_list_refuses_what_a_table_does() {
    let desk = Desk::with_list("1.23457E+11\n1.2E11\n1003.0\n#N/A\n12E45\n");
    let (_, output) = desk.run(ERASE);
    assert!(
        output.starts_with("0 done, 1 not found, 4 failed"),
        "{output}"
    );
}

/// Damages one row or the end of an export, in a way that the seed chooses.
fn damaged(random: &mut fastrand::Rng, mut rows: Vec<Vec<String>>) -> String {
    let delimiter = random.choice([",", ";", "\t"]).unwrap();
    let line_end = random.choice(["\n", "\r\n"]).unwrap();
    let (at, damage) = (random.usize(1..rows.len()), random.u8(..4));
    let row = &mut rows[at];
    let cell = random.usize(..row.len());
    match damage {
        0 => row.insert(cell, random.choice(["", "77"]).unwrap().into()),
        1 => drop(row.remove(cell)),
        2 => {
            let place = random.usize(..=row[cell].len());
            row[cell].insert(place, '"');
        }
        _ => {}
    }
    let lines = rows.iter().map(|row| row.join(delimiter) + line_end);
    let mut text = lines.collect::<String>().replace('~', delimiter);
    if damage == 3 {
        text.truncate(text.len() - random.usize(1..16));
    }
    text
}

#[test]
fn no_id_goes_out_of_a_damaged_export_or_its_failures_unless_it_is_whole() {
    let desk = Desk::with_list("");
    let (mut erased, mut failed) = (0, 0);
    for seed in 0..120 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let column = random.usize(..3);
        let ids: Vec<_> = (1..=4)
            .map(|row| format!("9{row}{}", random.u32(..10_000)))
            .collect();
        let row = |mut cells: Vec<String>, id: &str| {
            cells.insert(column, id.into());
            cells
        };
        let mut rows = vec![row(vec!["flat".into(), "note".into()], "id")];
        // `~` stands for the delimiter. No cell but the id starts with a 9.
        let others = [
            "12",
            "",
            "Ann",
            "\"3~4~5\"",
            "\"a\n6~7~8\"",
            "\"a\n6~7~8\n6~7~8\"",
            "\"1\"\"\"",
        ];
        for id in &ids {
            let cells = (0..2).map(|_| random.choice(others).unwrap().into());
            rows.push(row(cells.collect(), id));
        }
        let export = damaged(random, rows);
        desk.write("list.txt", &export);
        desk.write("left.txt", "");
        desk.server.state().account.named = Some([].into());
        // Half of the runs also leave sound rows among the failures.
        desk.server.state().account.faulty =
            ids.iter().take(seed as usize % 2 * 3).cloned().collect();
        erase_by_column(&desk, "id");
        failed += desk.text("left.txt").lines().count();
        desk.write("list.txt", desk.read("left.txt"));
        erase_by_column(&desk, "id");

        let sent = desk.server.state().account.named.take().unwrap();
        assert!(
            sent.iter().all(|id| ids.contains(id)),
            "seed {seed} sent {sent:?} of:\n{export}"
        );
        erased += sent.len();
    }
    assert!(
        erased > 300 && failed > 200,
        "{erased} sent, {failed} lines left"
    );
}

#[test]
fn no_id_goes_out_of_a_cut_list_or_its_failures_unless_it_is_whole() {
    let desk = Desk::with_list("");
    let (mut erased, mut doubted) = (0, 0);
    for seed in 0..40 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let domain = random.choice(["", "@example.com"]).unwrap();
        let ids: Vec<_> = (1..=4)
            .map(|line| format!("9{line}{}{domain}", random.u32(..10_000)))
            .collect();
        let line_end = random.choice(["\n", "\r\n"]).unwrap();
        let mut list = ids.join(line_end) + line_end;
        list.truncate(list.len() - random.usize(1..12));
        desk.write("list.txt", &list);
        desk.write("left.txt", "");
        desk.server.state().account.named = Some([].into());
        desk.server.state().account.faulty =
            ids.iter().take(seed as usize % 2 * 2).cloned().collect();
        doubted += usize::from(desk.run(ERASE).1.contains("add a line break"));
        desk.write("list.txt", desk.read("left.txt"));
        desk.run(ERASE);

        let sent = desk.server.state().account.named.take().unwrap();
        assert!(
            sent.iter().all(|id| ids.contains(id)),
            "seed {seed} sent {sent:?} of:\n{list}"
        );
        erased += sent.len();
    }
    assert!(
        erased > 100 && doubted > 20,
        "{erased} sent, {doubted} in doubt"
    );
}

#[test]
fn wherever_a_stray_quote_stands_no_line_of_a_cell_is_taken_for_a_row() {
    let desk = Desk::with_list("");
    let (above, below) = ("id,address\n1001,", "\n1002,x\n");
    let mut exports = vec![
        format!("{above} \"Flat 3\n12,Main St\"{below}"),
        format!("{above}Flat 3\n12,Main St\"{below}"),
    ];
    for cell in ["\"A 3\n12,B\n13,4\"", "\"A\n12,\"\"B\"\"\n13,4\""] {
        let places = (0..=cell.len()).map(|place| cell.split_at(place));
        exports.extend(places.map(|(start, rest)| format!("{above}{start}\"{rest}{below}")));
    }
    for export in exports {
        desk.write("list.txt", &export);
        desk.server.state().account.named = Some([].into());
        assert_eq!(erase_by_column(&desk, "id").0, 1, "{export}");
        desk.write("list.txt", desk.read("left.txt"));
        assert_eq!(erase_by_column(&desk, "id").0, 1, "{export}");
        let sent = desk.server.state().account.named.take().unwrap();
        assert!(sent.iter().all(|id| id.len() == 4), "{sent:?} of {export}");
    }
}

#[test]
fn rows_around_a_stray_quote_are_sent() {
    let desk = Desk::with_list("id,name\n1,\"Lee, Ann\"\n2,x\n3,\"Bo\" Ray\n4,x\n5,\"Di\"\n");
    desk.know(&["1", "2", "3", "4", "5"]);
    assert_eq!(erase_by_column(&desk, "id").0, 1);
    assert_eq!(desk.people(), ["3"]);
}

#[test]
fn a_footer_hides_neither_the_table_nor_its_totals() {
    let desk = Desk::with_list("Name,ID\nAnn,17\nTotal,2\n\nContacts\nConfidential\nBy Jo\nAcme\n");
    desk.know(&["17", "2"]);
    assert_eq!((desk.run(ERASE).0, desk.requests()), (2, 0));
    assert_eq!(erase_by_column(&desk, "id").0, 1);
    assert_eq!(desk.people(), ["2"]);

    desk.write("list.txt", "ID,Name\n17,Ann\nConfidential\n");
    let (_, output) = erase_by_column(&desk, "id");
    assert!(
        output.contains("line 3: failed: this looks like a footer"),
        "{output}"
    );
}

#[test]
fn rows_below_a_far_header_of_another_table_fail() {
    let rows = format!("c1,{}\n", "Ann".repeat(100)).repeat(300);
    let desk = Desk::with_list(format!("ID,Name\n{rows}Number,ID\n7,c2\n"));
    desk.know(&["c1", "7"]);
    assert_eq!(erase_by_column(&desk, "id").0, 1);
    assert_eq!(desk.people(), ["7"]);
}

#[test]
fn ids_with_a_bar_are_a_list() {
    let desk = Desk::with_list("auth0|1\nemail|ab\nemail|cd\n");
    desk.know(&["auth0|1", "email|ab", "email|cd"]);
    assert_eq!(desk.run(ERASE).0, 0);
    assert!(desk.people().is_empty());
}

#[test]
fn an_earlier_report_is_kept() {
    let desk = Desk::with_list("c1\n");
    desk.know(&["c1"]);
    for _ in 0..2 {
        assert_eq!(desk.run(&format!("{ERASE} --report erased.csv")).0, 0);
    }
    assert!(desk.read("erased.csv").ends_with(b"1,c1,done,\n"));
    assert!(desk.read("erased.2.csv").ends_with(b"1,c1,not found,\n"));
}

#[test]
fn the_failures_of_a_table_are_the_next_input_with_the_same_column() {
    let desk = Desk::with_list(utf16(&format!("\u{feff}{CLEAN}"), u16::to_le_bytes));
    desk.know(&["ann@example.com", "bob@example.com"]);
    desk.server
        .state()
        .account
        .faulty
        .insert("ann@example.com".into());
    assert_eq!(desk.run("erase_people list.txt --column email --yes").0, 1);
    desk.server.state().account.faulty.clear();
    let again = "erase_people erase_people.failures.txt --column email --yes";
    assert_eq!(desk.run(again).0, 0);
    assert!(desk.people().is_empty());
}
