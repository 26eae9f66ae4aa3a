use crate::support::{Desk, fixture};

#[test]
fn a_file_without_a_command_is_reviewed() {
    assert!(Desk::with(&fixture("opera.pgn")).ok("games.pgn --depth 6").starts_with("Morphy, Paul"));
}
