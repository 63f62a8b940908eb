//! The files that people give to the example programs: exports from a CRM or a spreadsheet.

use super::desk::Desk;

const CLEAN: &str = "Name,Email,Customer ID\n\
    Ann Müller,ann@example.com,c1\n\
    Bob Ray,bob@example.com,c2\n";
pub const ERASE: &str = "erase_people list.txt --by external-id --yes --failures left.txt";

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

pub fn erase_by_column(desk: &Desk, column: &str) -> (i32, String) {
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
