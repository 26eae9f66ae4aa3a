//! The page's one script and one style sheet. `npm run bundle` makes them, and they are committed so that building
//! needs no Node.js.

pub const NOTICE: &str = include_str!("assets/bundle/NOTICE");
pub const STYLE: &str = include_str!("assets/bundle/report.css");
pub const SCRIPT: &str = include_str!("assets/bundle/report.js");

/// The files that the pages of a folder share, with their names.
pub fn shared_files() -> [(&'static str, String); 2] {
    [("report.css", STYLE), ("report.js", SCRIPT)].map(|(name, text)| (name, format!("/*\n{NOTICE}*/\n{text}")))
}

#[cfg(test)]
mod tests {
    use ts_rs::TypeVisitor;

    use crate::openings::Openings;
    use crate::report::bulletin::Article;
    use crate::report::card::Card;
    use crate::report::game::Game;
    use crate::report::listing::Listing;
    use crate::report::{is_ours, shared_files};
    use crate::typescript::Declarations;

    #[test]
    fn shared_files_are_known_again_since_the_first_release() {
        assert!(is_ours("/*\nThe board is Chessground 10.1.1 by the Lichess team, from the npm package"));
        assert!(shared_files().iter().all(|(_, text)| is_ours(text)));
    }

    #[test]
    fn page_types_are_current() {
        let mut declarations = Declarations::default();
        declarations.visit::<Game>();
        declarations.visit::<Listing>();
        declarations.visit::<Card>();
        declarations.visit::<Openings>();
        declarations.visit::<Article>();
        declarations.assert_current("report");
    }
}
