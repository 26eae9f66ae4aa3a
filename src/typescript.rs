//! The types of the pages' data, generated from the structs that are sent to them.

use std::collections::BTreeSet;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

/// The TypeScript of the types that it visits, and of all that they hold.
#[derive(Default)]
pub struct Declarations {
    own: BTreeSet<String>,
    /// A module whose types are declared elsewhere, and that file.
    elsewhere: Option<(&'static str, &'static str)>,
    imported: BTreeSet<String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // JSON has no `bigint`.
        let config = Config::new().with_large_int("number");
        // Only derived types have a path.
        if T::output_path().is_none() {
            return;
        }
        if self.elsewhere.is_some_and(|(module, _)| std::any::type_name::<T>().starts_with(module)) {
            self.imported.insert(T::ident(&config));
        } else if self.own.insert(T::decl(&config)) {
            T::visit_dependencies(self);
        }
    }
}

impl Declarations {
    pub fn importing(module: &'static str, file: &'static str) -> Declarations {
        Declarations { elsewhere: Some((module, file)), ..Declarations::default() }
    }

    /// Compares them with the `types.d.ts` of that folder of `src`.
    pub fn assert_current(self, folder: &str) {
        let renew = "KIBITZER_RENEW=1 cargo test --lib page_types";
        let mut types = format!("// Generated from the structs in src/{folder} by `{renew}`.\n\n");
        types += "import type { Color, Key } from \"@lichess-org/chessground/types\";\n";
        let imported = Vec::from_iter(self.imported).join(", ");
        types.extend(self.elsewhere.map(|(_, file)| format!("import type {{ {imported} }} from \"{file}\";\n")));
        types.extend(self.own.iter().map(|declaration| format!("\nexport {declaration}\n")));
        let path = format!("{}/src/{folder}/assets/scripts/types.d.ts", env!("CARGO_MANIFEST_DIR"));
        if env::var_os("KIBITZER_RENEW").is_some() {
            fs::write(&path, &types).unwrap();
        }
        assert!(fs::read_to_string(path).unwrap() == types, "types.d.ts is stale: run `{renew}`");
    }
}
