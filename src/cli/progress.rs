//! The progress bar. It is drawn only where standard error is a terminal.

use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

/// `expected` tells how many `things` there will be, as far as that is known.
pub fn bar(things: &'static str, expected: impl Fn() -> Option<u64> + Clone + Send + Sync + 'static) -> ProgressBar {
    let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
    expected().inspect(|&all| bar.set_length(all));
    let words = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = match (state.pos(), expected()) {
            (done, None) => write!(out, "{done} {things}"),
            (0, Some(all)) => write!(out, "0/{all} {things}"),
            (done, Some(all)) => {
                let left = state.elapsed().mul_f64(all.saturating_sub(done) as f64 / done as f64);
                write!(out, "{done}/{all} {things}, {:#} left", HumanDuration(left))
            }
        };
    };
    bar.set_style(style("{spinner} ", "{words}").with_key("words", words));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(120));
    }
    bar
}

/// For a download, if its size is known.
pub fn bytes(size: Option<u64>) -> ProgressBar {
    let bar = size.map_or_else(ProgressBar::hidden, ProgressBar::new).with_finish(ProgressFinish::AndClear);
    bar.with_style(style("", "{decimal_bytes} of {decimal_total_bytes}, {eta} left"))
}

fn style(before: &str, after: &str) -> ProgressStyle {
    let template = format!("{before}{{bar:40.cyan/dim}} {after}");
    ProgressStyle::with_template(&template).expect("the template is valid").progress_chars("━╸─")
}
