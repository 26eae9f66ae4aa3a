//! What the programs that run engine matches write after a move, in place of commands.

use shakmaty::Color;

use super::commands::{eval, number, seconds};
use super::{Commands, Eval};

pub(super) fn read(comment: &str, mover: Color) -> Option<Commands> {
    tcec(comment, mover).or_else(|| cute_chess(comment, mover))
}

/// `+0.20/14 1.5s`, from the mover's side. Without the `s` it may be prose, or a score from White's side.
fn cute_chess(comment: &str, mover: Color) -> Option<Commands> {
    let time = |word: &str| number(word.strip_suffix('s')?);
    let mut words = words(comment);
    let first = words.next()?;
    let Some((score, depth)) = first.split_once('/') else {
        // A move that was not searched has only its time. `1970s` is no time.
        let elapsed = time(comment).filter(|_| comment.contains('.') || comment == "0s")?;
        return Some(Commands { elapsed: Some(elapsed), ..Commands::default() });
    };
    let (depth, elapsed) = (depth.parse().ok()?, time(words.next()?)?);
    let eval = match after_move(score, Color::White).filter(|_| score.contains(['.', 'M']))? {
        Eval::Cp(cp) => Eval::Cp(mover.fold_wb(cp, -cp)),
        Eval::Mate(moves) => Eval::Mate(mover.fold_wb(moves, -moves)),
    };
    Some(Commands { eval: Some(eval), depth: Some(depth), elapsed: Some(elapsed), clock: None })
}

/// `d=22, mt=00:01:39, tl=01:58:50, n=867251059, wv=0.26`, from White's side.
fn tcec(comment: &str, mover: Color) -> Option<Commands> {
    let field = |name| words(comment).find_map(|word| word.strip_prefix(name));
    let time = |name| {
        field(name).and_then(|time| if time.contains(':') { seconds(time) } else { Some(number(time)? / 1000.0) })
    };
    // A book move has a score of 0.00 that nobody searched for.
    let eval = after_move(field("wv=")?, mover).filter(|_| field("n=") != Some("0"));
    let depth = eval.and(field("d=")).and_then(|depth| depth.parse().ok());
    Some(Commands { eval, depth, clock: time("tl="), elapsed: time("mt=") })
}

fn words(comment: &str) -> impl Iterator<Item = &str> {
    comment.split(|c: char| c == ',' || c.is_ascii_whitespace()).filter(|word| !word.is_empty())
}

/// An engine's count to mate includes the move that it then made. `M` counts plies, and `#` moves.
fn after_move(score: &str, mover: Color) -> Option<Eval> {
    Some(match eval(score)?.0 {
        Eval::Mate(plies) if score.contains('M') => Eval::Mate(plies / 2),
        Eval::Mate(moves) if (moves > 0) == mover.is_white() => Eval::Mate(moves - moves.signum()),
        other => other,
    })
}
