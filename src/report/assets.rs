//! The page's one script and one style sheet, joined from their sources so that building needs no bundler.

use std::sync::LazyLock;

pub const NOTICE: &str = include_str!("assets/vendor/NOTICE");

macro_rules! sources {
    ($($path:literal),* $(,)?) => { [$(include_str!(concat!("assets/", $path))),*] };
}

pub static STYLE: LazyLock<String> = LazyLock::new(|| {
    let sheets = sources![
        "vendor/chessground.base.css",
        "vendor/chessground.cburnett.css",
        "styles/base.css",
        "styles/board.css",
        "styles/game.css",
        "styles/panels.css",
        "styles/overview.css",
    ];
    sheets.into_iter().flat_map(str::lines).flat_map(|line| [line.trim_start(), "\n"]).collect()
});

/// The modules end up in one scope: each comes after those that it imports, in one line, and names must not clash.
pub static SCRIPT: LazyLock<String> = LazyLock::new(|| {
    let modules = sources![
        "scripts/dom.js",
        "scripts/route.js",
        "scripts/board.js",
        "scripts/chart.js",
        "scripts/verdict.js",
        "scripts/practice.js",
        "scripts/game.js",
        "scripts/list.js",
        "scripts/trend.js",
        "scripts/overview.js",
        "scripts/main.js",
    ];
    let lines = modules.into_iter().flat_map(str::lines).filter(|line| !line.starts_with("import "));
    let ours: String = lines.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect();
    format!("\"use strict\";\n{{\nconst Chessground = {};\n{ours}}}\n", chessground())
});

/// The board's module as an expression, since browsers refuse to import modules from local files.
fn chessground() -> String {
    let module = include_str!("assets/vendor/chessground.min.js");
    let (code, exports) = module.rsplit_once("export{").expect("the module ends with its exports");
    let name = exports.split([',', '}']).find_map(|export| export.strip_suffix(" as Chessground"));
    format!("(() => {{{code};return {}}})()", name.expect("Chessground is exported"))
}

/// The files that the pages of a folder share, with their names.
pub fn shared_files() -> [(&'static str, String); 2] {
    [("report.css", &STYLE), ("report.js", &SCRIPT)].map(|(name, text)| (name, format!("/*\n{NOTICE}*/\n{}", **text)))
}
