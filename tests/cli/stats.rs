//! `stats`, on games that bring their evaluations, so that every figure can be worked out by hand.

use serde_json::{Value, json};

use crate::support::Desk;

const STATS: &str = "stats games.pgn --evals reuse --engine none";
const EXPLAINED: &str = "stats reviews.jsonl --engine none --player player-a";

/// White is given a win, keeps it, and throws it away: 73.1% to 50%.
pub const THROWN: &str = "e4 0.15, e5 0.15, Nf3 0.15, f6 4, Bc4 4, d6 4, a3 0, a6 0";
/// White's inaccuracy, from 92.4% to 81.8%, leaves the game just as won.
pub const HARMLESS: &str = "d4 0.15, d5 0.15, c4 0.15, g5 10, Bxg5 10, a6 10, a3 6, h6 6";
/// The same three times over.
const THRICE: &str = "e4 0.15, f6 4, a3 0, a6 4, h3 0, h6 4, b3 0";
const QUIET: &str = "c4 0.15, c5 0.15, g3 0.15, g6 0.15";

/// A game from moves with their evaluations and, if wanted, the seconds left.
pub fn game(white: &str, black: &str, result: &str, tags: &str, moves: &str) -> String {
    let played = |played: &str| match played.split(' ').collect::<Vec<_>>()[..] {
        [san, eval, left] => format!("{san} {{[%eval {eval}] [%clk 0:00:{left}]}} "),
        [san, eval] => format!("{san} {{[%eval {eval}]}} "),
        _ => panic!("{played}"),
    };
    let moves: String = moves.split(", ").map(played).collect();
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n{tags}\n\n{moves}{result}\n\n")
}

/// Games of player-a with White, each against someone else.
fn series(games: &[(usize, &str, &str, &str)]) -> Desk {
    let each = games.iter().flat_map(|&(times, result, tags, moves)| std::iter::repeat_n((result, tags, moves), times));
    let pgn = each
        .enumerate()
        .map(|(at, (result, tags, moves))| game("player-a", &format!("rival-{at}"), result, tags, moves));
    Desk::with(&pgn.collect::<String>())
}

fn club() -> Desk {
    Desk::with(
        &[
            game("player-a", "player-b", "1/2-1/2", "[Date \"2024.05.01\"]\n[TimeControl \"180+2\"]", THROWN),
            game("Player-A", "player-c", "1-0", "[Date \"2024.06.01\"]\n[TimeControl \"600\"]", HARMLESS),
            game("player-b", "alias-a", "*", "[Date \"2024.06.09\"]", QUIET),
            game("player-b", "player-c", "0-1", "", QUIET),
        ]
        .concat(),
    )
}

/// Those fields of each object in a list.
pub fn pick(list: &Value, fields: &str) -> Value {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| fields.split(' ').map(|field| item[field].clone()).collect::<Value>())
        .collect()
}

fn profile(desk: &Desk) -> Value {
    desk.json(STATS)["players"][0].clone()
}

/// Reviews of such games in `reviews.jsonl`, in which White's errors get these kinds in turn; `-fork` is a missed one.
fn explained(games: &[(usize, &str, &str, &str)], kinds: &str) -> Desk {
    let (desk, mut kinds) = (series(games), kinds.split(' '));
    let mut records = String::new();
    for line in desk.ok("review games.pgn --evals reuse --format jsonl").lines() {
        let mut review: Value = serde_json::from_str(line).unwrap();
        let own = review["moves"].as_array_mut().unwrap().iter_mut().step_by(2);
        for (error, kind) in own.filter(|played| played["reason"].is_object()).zip(&mut kinds) {
            error["reason"] =
                json!({"kind": kind.trim_start_matches('-'), "missed": kind.starts_with('-'), "text": ""});
        }
        records += &format!("{review}\n");
    }
    desk.write("reviews.jsonl", records);
    desk
}

fn topics(games: &[(usize, &str, &str, &str)], kinds: &str) -> Value {
    pick(&explained(games, kinds).json(EXPLAINED)["players"][0]["advice"], "topic cost")
}

#[test]
fn a_cause_needs_three_errors_in_two_games() {
    let two = [(2, "*", "", THRICE)];
    assert_eq!(topics(&two, "hangs_piece hangs_piece fork hangs_piece"), json!([["hanging_pieces", 0.7]]));
    assert_eq!(topics(&two, "hangs_piece hangs_piece hangs_piece"), json!([]));
    assert_eq!(topics(&two, "hangs_piece fork -fork hangs_piece pin"), json!([]));
    let mixed = "bad_trade -perpetual_check -wrong_capture in_between -stalemate -repetition";
    assert_eq!(topics(&two, mixed), json!([["trades", 0.7], ["draws_missed", 0.7]]));
    let advice = &explained(&two, mixed).json(EXPLAINED)["players"][0]["advice"];
    assert_eq!(pick(&advice[0]["examples"], "index move"), json!([[1, "2. a3??"], [2, "2. a3??"]]));
}

#[test]
fn a_game_costs_a_topic_one_point_at_most() {
    let moves = format!("{THRICE}, b6 4, c3 0, c6 4, g3 0, g6 4, Bg2 0");
    let games = [(1, "*", "", moves.as_str()), (1, "*", "", THROWN)];
    assert_eq!(topics(&games, &"-fork ".repeat(7)), json!([["tactics_missed", 1.2]]));
}

#[test]
fn slips_in_a_decided_game_cost_nothing() {
    assert_eq!(topics(&[(4, "1-0", "", HARMLESS)], &"hangs_piece ".repeat(4)), json!([]));
}

#[test]
fn causes_come_before_circumstances_and_phases() {
    // Every error is hasty, spares a blunder and spoils a win, so each of those topics outweighs any cause.
    let moves = THRICE.replace(", ", " 50, ") + " 50";
    let kinds = "drops_pawn drops_pawn centre drops_pawn -development centre".to_owned() + &" assessment".repeat(9);
    let advice = topics(&[(5, "0-1", "[TimeControl \"50\"]", &moves)], &kinds);
    assert_eq!(advice, json!([["haste", 3.5], ["repeated_move", 1.2], ["dropped_pawns", 0.7]]));
}

#[test]
fn advice_comes_first_and_errors_with_no_cause_last() {
    let desk = explained(&[(2, "*", "", THRICE)], "assessment -assessment fails_to_punish -fork drops_pawn drops_pawn");
    let kinds = pick(&desk.json(EXPLAINED)["players"][0]["kinds"], "name count");
    assert_eq!(kinds, json!([["dropping a pawn", 2], ["missing a fork", 1], ["no cause found", 3]]));
    let text = desk.ok(EXPLAINED);
    let places = ["What to work on", "Overall", "Missing a fork", "no cause found: 3 of 6"].map(|it| text.find(it));
    assert!(places[0].is_some() && places.is_sorted(), "{text}");
}

#[test]
fn classes_add_up_and_old_records_have_none() {
    let desk = explained(&[(2, "*", "", THROWN)], "fork");
    assert_eq!(desk.json(EXPLAINED)["players"][0]["classes"], json!({"book": 4, "forced": 0, "best": 0, "miss": 2}));
    assert!(desk.ok(EXPLAINED).contains("\n  book 4, miss 2\n"));
    desk.write("reviews.jsonl", desk.read("reviews.jsonl").replace("\"classes\"", "\"unknown\""));
    assert_eq!(desk.json(EXPLAINED)["players"][0]["classes"], json!({}));
    assert!(!desk.ok(EXPLAINED).contains("Kinds of move"));
}

#[test]
fn a_loss_on_time_counts_once_and_shows_its_final_position() {
    let tags = "[Termination \"Time forfeit\"]\n[Site \"https://lichess.org/abcd1234\"]";
    let desk = series(&[(2, "0-1", tags, "e4 0.15, f5 4"), (1, "0-1", tags, "e4 0.15, f5 4, Nf3 4, a6 4, Ke2 -4")]);
    let players = &desk.json(&format!("{STATS} -p player-a -p rival-0"))["players"];
    let count = |player: usize, chance: &str| &players[player]["chances"][chance]["count"];
    assert_eq!([count(0, "lost_on_time"), count(0, "thrown_away"), count(1, "saved")], [2, 1, 0]);
    assert_eq!(pick(&players[0]["advice"], "topic cost"), json!([["clock", 1.5]]));
    let end = "rnbqkbnr/ppppp1pp/8/5p2/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    assert_eq!(
        pick(&players[0]["advice"][0]["examples"], "side move fen link from to")[0],
        json!(["white", "1... f5", end, "https://lichess.org/abcd1234#2", 73.1, 0.0])
    );
}

#[test]
fn figures_add_up_over_a_players_spellings() {
    let desk = club();
    let players = &desk.json(&format!("{STATS} --player player-a=alias-a"))["players"];
    let fields = "name games wins draws losses score moves acpl inaccuracies blunders costly errors_per_100";
    assert_eq!(pick(players, fields), json!([["player-a", 3, 1, 1, 0, 75.0, 10, 80.0, 1, 1, 1, 20.0]]));
    let split = |name: &str| pick(&players[0][name], "name games score moves");
    assert_eq!(split("by_colour"), json!([["white", 2, 75.0, 8], ["black", 1, null, 2]]));
    assert_eq!(split("by_speed"), json!([["blitz", 1, 50.0, 4], ["rapid", 1, 100.0, 4]]));
    assert_eq!(split("by_month"), json!([["2024-05", 1, 50.0, 4], ["2024-06", 2, 100.0, 6]]));
    assert_eq!(split("by_phase"), json!([["opening", 3, 75.0, 10]]));
    assert_eq!(split("by_opening")[0], json!(["English Opening as Black", 1, null, 2]));
    assert_eq!(players[0]["chances"]["thrown_away"], json!({"count": 1, "of": 2, "percent": 50.0}));
    assert_eq!(players[0]["chances"]["punished"], json!({"count": 2, "of": 2, "percent": 100.0}));
    assert_eq!(pick(&players[0]["worst"], "index ply move from to"), json!([[1, 7, "4. a3??", 73.1, 50.0]]));

    let reviews = desk.json("review games.pgn --evals reuse");
    let accuracy = |game: usize, side: &str| reviews[game][side]["accuracy"].as_f64().unwrap();
    let mean = (accuracy(0, "white") + accuracy(1, "white") + accuracy(2, "black")) / 3.0;
    assert!((players[0]["accuracy"].as_f64().unwrap() - mean).abs() <= 0.05);
}

#[test]
fn a_squad_stands_in_the_order_named() {
    let (desk, squad) = (club(), format!("{STATS} -p player-c -p player-b"));
    let players = &desk.json(&squad)["players"];
    assert_eq!(pick(players, "name games score"), json!([["player-c", 2, 50.0], ["player-b", 3, 25.0]]));
    assert_eq!(players[1]["chances"]["saved"], json!({"count": 1, "of": 1, "percent": 100.0}));
    assert!(desk.ok(&squad).contains("Side by side"));
}

#[test]
fn with_nobody_named_it_is_about_all_or_the_one_who_has_nearly_every_game() {
    let all = club().json(STATS);
    assert_eq!(pick(&all["table"], "name games")[0], json!(["player-b", 3]));
    assert_eq!(json!([all["players"], all["everyone"]["games"], all["everyone"]["moves"]]), json!([[], 4, 24]));

    let stray = game("player-x", "player-y", "1-0", "", QUIET);
    for (own, names) in [(9, json!([["player-a"]])), (8, json!([]))] {
        let desk = series(&[(own, "1-0", "", QUIET)]);
        desk.write("games.pgn", stray.clone() + &desk.read("games.pgn"));
        assert_eq!(pick(&desk.json(STATS)["players"], "name"), names);
    }
}

#[test]
fn advice_from_rates_needs_five_games() {
    let thin = profile(&series(&[(2, "0-1", "", THROWN)]));
    assert_eq!(thin["advice"], json!([]));
    assert!(thin["advice_note"].as_str().unwrap().starts_with("Too few games"));
    let topics =
        |times| pick(&profile(&series(&[(times, "0-1", "", THROWN), (9, "1-0", "", QUIET)]))["advice"], "topic cost");
    assert_eq!(topics(4), json!([["repeated_move", 0.9]]));
    assert!(topics(5).as_array().unwrap().contains(&json!(["converting", 1.2])));
}

#[test]
fn what_the_opponents_do_far_worse_is_no_weakness() {
    let saved = "e4 0.15, e5 0.15, f3 -4, a6 -4";
    let advice =
        |saves| profile(&series(&[(5, "0-1", "", THROWN), (5, "1-0", "", HARMLESS), saves]))["advice"].to_string();
    assert!(advice((5, "0-1", "", saved)).contains("50%, against the opponents' 0%"));
    assert!(!advice((5, "1-0", "", saved)).contains("converting"));
}

#[test]
fn errors_that_leave_a_game_won_support_no_advice() {
    let player = profile(&series(&[(30, "1-0", "", &HARMLESS.replace(" 6", " 4"))]));
    assert_eq!(
        json!([player["mistakes"], player["costly"], player["advice"], player["repeats"]]),
        json!([30, 0, [], []])
    );
}

#[test]
fn the_same_wrong_move_is_known_by_any_move_order() {
    let transposed = "Nf3 0.15, e5 0.15, e4 0.15, f6 4, Bc4 4, d6 4, a3 0";
    let other_move = "e4 0.15, e5 0.15, Nf3 0.15, f6 4, Bc4 4, d6 4, h3 0";
    let link = "[Site \"https://lichess.org/abcd1234\"]";
    let player = profile(&series(&[(1, "*", link, THROWN), (1, "*", "", other_move), (1, "*", "", transposed)]));
    assert_eq!(pick(&player["repeats"], "times"), json!([[2]]));
    assert_eq!(
        pick(&player["repeats"][0]["moments"], "index link"),
        json!([[1, "https://lichess.org/abcd1234#7"], [3, null]])
    );
}

#[test]
fn the_clock_is_blamed_only_where_errors_or_losses_follow_it() {
    let moves = "e4 0.15 50, e5 0.15 50, Nf3 0.15 20, f6 0.15 50, Bc4 0.15 10, d6 0.15 50, a3 -4 03, a6 -4 50";
    let player = profile(&series(&[(6, "0-1", "[TimeControl \"50\"]\n[Termination \"Time forfeit\"]", moves)]));
    let bands =
        json!([["over 50% left", 6, 0], ["25–50% left", 6, 0], ["10–25% left", 6, 0], ["under 10% left", 6, 6]]);
    assert_eq!(pick(&player["by_clock"], "name moves blunders"), bands);
    assert_eq!(pick(&player["by_clock"], "accuracy"), json!([[null], [null], [null], [null]]));
    assert_eq!(player["chances"]["lost_on_time"]["count"], 0, "the position was lost too");
    assert!(player["advice"].to_string().contains("rise from 0.0 to 50.0 per 100 moves (6 in 12 moves)"));

    let flagged = |how| profile(&series(&[(5, "0-1", how, QUIET)]))["advice"].clone();
    assert_eq!(pick(&flagged("[Termination \"rival won on time\"]"), "topic cost"), json!([["clock", 2.5]]));
    assert_eq!(flagged("[Termination \"Normal\"]"), json!([]));
}

#[test]
fn an_opening_is_blamed_if_it_goes_worse_than_the_others() {
    let french = "e4 0.15, e6 0.15, Ke2 -4, d5 -4";
    let titles = |others| {
        pick(&profile(&series(&[(5, "0-1", "", french), (10, "1-0", "", others)]))["advice"], "title").to_string()
    };
    assert!(titles(QUIET).contains("Repair the French Defense as White"));
    assert!(!titles("c4 0.15, c5 0.15, f3 -4, g6 -4").contains("Repair"));
}

#[test]
fn text_fits_the_terminal_and_names_stay_text() {
    let name = format!("=1+1\u{1b}[2J{}", "x".repeat(90));
    let desk = Desk::with(&(0..6).map(|at| game(&name, &format!("rival-{at}"), "0-1", "", THROWN)).collect::<String>());
    let text = desk.ok(STATS);
    assert!(text.lines().all(|line| line.chars().count() <= 80) && !text.contains('\u{1b}'), "{text}");
    assert!(text.contains("6 games: 0 won, 0 drawn, 6 lost") && text.contains("Win the won games"), "{text}");
    let rows = crate::csv::table(&desk.ok(&format!("{STATS} --format csv")));
    assert!(rows[0]["player"].starts_with("'=1+1") && rows[0]["name"].starts_with("'=1+1"));
    assert_eq!(["split", "games", "thrown_away"].map(|column| &rows[0][column]), ["overall", "6", "6"]);
}

#[test]
fn a_bad_game_is_left_out_and_an_unknown_player_is_an_error() {
    let desk = Desk::with(
        &(game("player-a", "player-b", "1-0", "", QUIET) + &game("player-a", "player-b", "1-0", "", "e5 0")),
    );
    let partly = desk.run(STATS);
    assert!(partly.status == 1 && partly.stdout.contains("1 game: 1 won"), "{}", partly.stdout);
    let nobody = desk.run(&format!("{STATS} --player nobody"));
    assert_eq!((nobody.status, nobody.stdout.as_str()), (2, ""));
}

#[test]
fn strength_follows_the_errors_and_needs_enough_games_of_a_fitted_speed() {
    // White loses so many centipawns a move, and Black gives them back.
    let strength = |games: usize, control: &str, loss: i32| {
        let moves = "a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 h3 h6 a4 a5 b4 b5 c4 c5 d4 d5".split(' ');
        let evals = [f64::from(15 - loss) / 100.0, 0.15].into_iter().cycle();
        let moves: String = moves.zip(evals).map(|(san, eval)| format!("{san} {{[%eval {eval}]}} ")).collect();
        let game = format!("[White \"Ann\"]\n[TimeControl \"{control}\"]\n\n{moves}*\n\n");
        Desk::with(&game.repeat(games)).json("stats games.pgn -p Ann --evals only")["players"][0]["strength"].clone()
    };
    let [careful, careless] = [15, 60].map(|loss| strength(20, "300+0", loss)[0].clone());
    let ends = [&careless["low"], &careless["high"], &careful["low"], &careful["high"]].map(|it| it.as_u64().unwrap());
    assert!(careful["speed"] == "blitz" && ends.is_sorted(), "{ends:?}");
    assert!([strength(19, "300+0", 15), strength(20, "60+0", 15)].iter().all(|it| *it == serde_json::json!([])));
}
