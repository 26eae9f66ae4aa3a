//! What the scheduler asks for, and what it spares.

use futures_util::future::try_join_all;

use super::{games, recorded};
use crate::analysis::{Effort, Search, Settings};
use crate::chance::Score;
use crate::judge::{Evidence, Judge, Line, Ply, PositionAnalysis, SearchTask, next_task};
use crate::review::{Label, Rules};

/// Each game's main line with its evidence, from the recording that the golden reviews use.
fn searched(name: &str, step: usize, settings: &Settings) -> Vec<(Line, Evidence)> {
    let lines: Vec<Line> = games().iter().step_by(step).map(Line::main).collect();
    let found = recorded(name, async |analyst| {
        let analyst = analyst(settings);
        let nothing = |line: &Line| Evidence::new(None, Ply(0), vec![PositionAnalysis::default(); line.end().0 + 1]);
        try_join_all(lines.iter().map(async |line| analyst.evidence(line, &nothing(line)).await)).await.unwrap()
    });
    lines.into_iter().zip(found).collect()
}

fn nodes(analysis: &PositionAnalysis) -> u64 {
    analysis.searches.iter().map(|search| search.nodes).sum()
}

#[test]
fn every_open_position_is_searched_level_by_level_and_no_other() {
    for (line, evidence) in searched("standard", 1, &Settings::default()) {
        for at in Ply::each(&line.positions()) {
            let level = |task| {
                if let SearchTask::All(level) | SearchTask::Including(_, level) = task { Some(level) } else { None }
            };
            let levels: Vec<u8> = evidence[at].searches.iter().filter_map(|search| level(search.task)).collect();
            assert!(levels.iter().copied().eq(0..levels.len() as u8), "{levels:?}");
            assert_eq!(levels.is_empty(), line[at].finished.is_some());
        }
    }
}

#[test]
fn the_nodes_go_where_a_label_is_in_doubt() {
    let (config, mut sums) = (Settings::default().config(), [(0, 0); 2]);
    for (line, evidence) in searched("standard", 1, &Settings::default()) {
        let judge = Judge::new(&line, &evidence, &config);
        for (at, verdict) in Ply::each(&line.positions()).filter_map(|at| Some((at, judge.verdict(at)?))) {
            let is_near = config.thresholds.0.iter().any(|threshold| (verdict.swing.0 + threshold).abs() < 1.5);
            let (count, sum) = &mut sums[usize::from(is_near)];
            (*count, *sum) = (*count + 1, *sum + nodes(&evidence[at]) + nodes(&evidence[at + 1]));
        }
    }
    let [far, near] = sums.map(|(count, sum)| sum / count);
    assert!(near > 2 * far, "{near} against {far}");
}

#[test]
fn praise_is_checked_and_few_obvious_moves_get_a_runner_up() {
    let (config, mut brilliant, mut obvious) = (Settings::default().config(), 0, [0, 0]);
    for (line, evidence) in searched("standard", 1, &Settings::default()) {
        let judge = Judge::new(&line, &evidence, &config);
        for at in Ply::each(&(Ply(0)..line.end())) {
            if line.is_obvious(at) && judge.is_engines_choice(at) {
                obvious[usize::from(evidence[at].other().is_some())] += 1;
            }
            if judge.verdict(at).is_some_and(|verdict| verdict.label == Some(Label::Brilliant)) {
                let levels = [evidence[at].best(), judge.runner_up(at)].map(|search| search.unwrap().level);
                assert!(levels.iter().all(|&level| level >= config.params.sacrifice_level), "{levels:?}");
                brilliant += 1;
            }
        }
    }
    assert!(brilliant > 3 && obvious[0] > 4 * obvious[1], "{brilliant} {obvious:?}");
}

#[test]
fn other_thresholds_and_rules_keep_the_usual_searches_and_add_few() {
    let fast = Settings { search: Some(Search::Effort(Effort::Fast)), ..Settings::default() };
    let lower = Settings { thresholds: "4,8,16".parse().unwrap(), ..fast.clone() };
    let usual = searched("fast", 5, &fast);
    for (name, settings) in [("fast-lower", lower), ("fast-lichess", Settings { rules: Rules::Lichess, ..fast })] {
        let (mut kept, mut added) = (0, 0);
        for ((line, before), (_, after)) in usual.iter().zip(searched(name, 5, &settings)) {
            for at in Ply::each(&line.positions()) {
                let [before, after] =
                    [&before[at], &after[at]].map(|it| it.searches.iter().map(|it| it.nodes).collect::<Vec<_>>());
                assert!(after.starts_with(&before));
                (kept, added) = (kept + before.len(), added + after.len() - before.len());
            }
        }
        assert!(added > 0 && 3 * added < kept, "{name}: {added} beside {kept}");
    }
}

#[test]
fn an_evaluation_that_came_with_the_game_is_never_searched() {
    let (line, config) = (Line::main(&games()[0]).branch(Ply(3), []), Settings::default().config());
    let given = |cp: Option<i32>| PositionAnalysis::given(cp.map(|cp| (Score::Cp(cp), None)));
    let next = |scores: [Option<i32>; 4]| {
        next_task(&line, &Evidence::new(None, Ply(0), scores.map(given).into()), &config, &line.positions())
    };
    assert_eq!(next([Some(0), None, None, Some(900)]), Some((Ply(2), SearchTask::All(0))));
    assert_eq!(next([Some(0), Some(-80), Some(900), Some(0)]), None);
}
