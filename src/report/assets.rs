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
    use std::collections::BTreeSet;
    use std::{env, fs};

    use ts_rs::{Config, TS, TypeVisitor};

    use crate::report::card::Card;
    use crate::report::game::Game;
    use crate::report::listing::Listing;
    use crate::report::{is_ours, shared_files};

    #[test]
    fn shared_files_are_known_again_since_the_first_release() {
        assert!(is_ours("/*\nThe board is Chessground 10.1.1 by the Lichess team, from the npm package"));
        assert!(shared_files().iter().all(|(_, text)| is_ours(text)));
    }

    /// The TypeScript of the types that it visits, and of all that they hold.
    struct Declarations(BTreeSet<String>);

    impl TypeVisitor for Declarations {
        fn visit<T: TS + 'static + ?Sized>(&mut self) {
            // Only derived types have a path. JSON has no `bigint`.
            if T::output_path().is_some() && self.0.insert(T::decl(&Config::new().with_large_int("number"))) {
                T::visit_dependencies(self);
            }
        }
    }

    #[test]
    fn page_types_are_current() {
        let mut declarations = Declarations(BTreeSet::new());
        declarations.visit::<Game>();
        declarations.visit::<Listing>();
        declarations.visit::<Card>();
        let renew = "KIBITZER_RENEW=1 cargo test --lib page_types";
        let mut types = format!("// Generated from the structs in src/report by `{renew}`.\n\n");
        types += "import type { Color, Key } from \"@lichess-org/chessground/types\";\n";
        types.extend(declarations.0.iter().map(|declaration| format!("\nexport {declaration}\n")));
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/report/assets/scripts/types.d.ts");
        if env::var_os("KIBITZER_RENEW").is_some() {
            fs::write(path, &types).unwrap();
        }
        assert!(fs::read_to_string(path).unwrap() == types, "types.d.ts is stale: run `{renew}`");
    }
}
