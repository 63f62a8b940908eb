//! Exports and lists that are damaged: a cell more or less, a cut end, a stray quote.

use super::desk::Desk;
use super::exports::{ERASE, erase_by_column};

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
