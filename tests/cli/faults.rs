//! Ordinary files that are easily misread, against the values that the corpus gives for them.

use serde_json::Value;

use crate::support::{Desk, column, corpus};

#[test]
#[ignore = "needs KIBITZER_CORPUS"]
fn corpus_each_file_gives_its_moves_and_values() {
    let folder = corpus("faults");
    let (desk, table) = (Desk::new(), std::fs::read_to_string(folder.join("expected.tsv")).unwrap());
    for row in table.lines().skip(1) {
        let [file, games, field, value, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let (search, field) =
            field.strip_prefix("reuse.").map_or(("--depth 2", field), |field| ("--evals reuse", field));
        let review = |format| desk.run(&format!("review '{}' {search} -f {format}", folder.join(file).display()));
        let records = review("jsonl").records();
        let moves = |game: &Value| if game["error"].is_null() { column(game, "san") } else { "ERROR".to_owned() };
        let read = records.iter().map(moves).collect::<Vec<_>>().join(" | ");
        assert!(games.split(" or ").any(|allowed| allowed == read), "{file}: {read}");
        let found = match field.strip_prefix("csv.") {
            _ if field.is_empty() => continue,
            Some(name) => {
                let text = review("csv").stdout;
                let mut rows = csv::Reader::from_reader(text.as_bytes())
                    .into_deserialize::<std::collections::HashMap<String, String>>();
                rows.next().unwrap().unwrap()[name].clone()
            }
            None => match records[0].pointer(&format!("/{}", field.replace('.', "/"))).unwrap() {
                Value::Null => "None".to_owned(),
                Value::String(text) => text.clone(),
                number => number.as_f64().unwrap().to_string(),
            },
        };
        assert_eq!(found, value, "{file}");
    }
}
