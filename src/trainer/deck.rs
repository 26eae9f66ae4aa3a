//! One player's cards, and the order in which they come.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::schedule::due;
use crate::library::{Answer, ErrorRow, GameId};

/// Which cards are wanted. One of a card's errors must meet all that is given.
#[derive(Clone, Default, Deserialize)]
pub struct Choice {
    cause: Option<String>,
    phase: Option<String>,
    opening: Option<String>,
    colour: Option<String>,
    /// Of a piece of advice.
    lead: Option<String>,
    game: Option<GameId>,
}

/// A position, with every error that was made in it.
pub struct Card<'a> {
    /// The newest first.
    errors: Vec<&'a ErrorRow>,
    /// `None` until it has been answered.
    pub due: Option<i64>,
}

pub struct Deck<'a> {
    cards: Vec<Card<'a>>,
    now: i64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DeckSummary {
    due: usize,
    new: usize,
    /// Answered, and not due yet.
    later: usize,
    /// The seconds until the first of those is.
    wait: Option<i64>,
    cause: Vec<Facet>,
    phase: Vec<Facet>,
    opening: Vec<Facet>,
    colour: Vec<Facet>,
}

/// A value that can be chosen, with the cards that it would then leave.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Facet {
    value: String,
    cards: usize,
    due: usize,
}

impl Choice {
    fn admits(&self, error: &ErrorRow) -> bool {
        let is = |wanted: &Option<String>, value: Option<&String>| wanted.is_none() || wanted.as_ref() == value;
        is(&self.cause, error.cause.as_ref())
            && is(&self.phase, Some(&error.phase))
            && is(&self.opening, error.opening.as_ref())
            && is(&self.colour, Some(&error.colour))
            && self.game.is_none_or(|game| game == error.game)
            && self.lead.as_ref().is_none_or(|lead| error.leads.contains(lead))
    }
}

impl<'a> Card<'a> {
    /// The error that the card is shown with.
    pub fn error(&self, choice: &Choice) -> Option<&'a ErrorRow> {
        self.errors.iter().copied().find(|error| choice.admits(error))
    }

    /// In how many games an error was made here.
    pub fn games(&self) -> usize {
        self.errors.chunk_by(|a, b| a.game == b.game).count()
    }
}

impl<'a> Deck<'a> {
    /// From the errors with the newest first, and the answers with the oldest first.
    pub fn new(errors: &'a [ErrorRow], answers: &[Answer], now: i64) -> Deck<'a> {
        let mut history: HashMap<&str, Vec<&Answer>> = HashMap::new();
        answers.iter().for_each(|answer| history.entry(&answer.position).or_default().push(answer));
        let (mut cards, mut places) = (Vec::new(), HashMap::new());
        for error in errors.iter().filter(|error| error.is_clear) {
            let place = *places.entry(&error.position).or_insert(cards.len());
            if place == cards.len() {
                cards.push(Card { errors: Vec::new(), due: history.remove(error.position.as_str()).and_then(due) });
            }
            cards[place].errors.push(error);
        }
        // What is due comes first, and then what is new: habits, and then what cost most.
        cards.sort_by_cached_key(|card| {
            let group = card.due.map_or(1, |due| if due <= now { 0 } else { 2 });
            (group, card.due, Reverse((card.games(), card.errors[0].loss)))
        });
        Deck { cards, now }
    }

    /// In their order, each with the error that it is shown with.
    pub fn chosen(&self, choice: &Choice) -> impl Iterator<Item = (&Card<'a>, &'a ErrorRow)> {
        self.cards.iter().filter_map(|card| Some((card, card.error(choice)?)))
    }

    /// The first that is none of those positions, and is due or new unless the player wants to work `ahead`.
    pub fn next(&self, choice: &Choice, skipped: &[String], ahead: bool) -> Option<(&Card<'a>, &'a ErrorRow)> {
        let is_ready = |card: &Card| ahead || card.due.is_none() || self.is_due(card);
        self.chosen(choice).find(|(card, error)| is_ready(card) && !skipped.contains(&error.position))
    }

    /// How many are due, and how many new.
    pub fn ready(&self, choice: &Choice) -> (usize, usize) {
        let cards = || self.chosen(choice).map(|(card, _)| card);
        (cards().filter(|card| self.is_due(card)).count(), cards().filter(|card| card.due.is_none()).count())
    }

    pub fn summary(&self, choice: &Choice) -> DeckSummary {
        let later = || self.chosen(choice).filter_map(|(card, _)| card.due).filter(|&due| due > self.now);
        let (due, new) = self.ready(choice);
        DeckSummary {
            due,
            new,
            later: later().count(),
            wait: later().min().map(|due| due - self.now),
            cause: self.facets(Choice { cause: None, ..choice.clone() }, |error| error.cause.as_ref()),
            phase: self.facets(Choice { phase: None, ..choice.clone() }, |error| Some(&error.phase)),
            opening: self.facets(Choice { opening: None, ..choice.clone() }, |error| error.opening.as_ref()),
            colour: self.facets(Choice { colour: None, ..choice.clone() }, |error| Some(&error.colour)),
        }
    }

    fn is_due(&self, card: &Card) -> bool {
        card.due.is_some_and(|due| due <= self.now)
    }

    /// The commonest first.
    fn facets(&self, rest: Choice, value: fn(&ErrorRow) -> Option<&String>) -> Vec<Facet> {
        let mut counts: BTreeMap<&String, (usize, usize)> = BTreeMap::new();
        for card in &self.cards {
            let errors = card.errors.iter().filter(|error| rest.admits(error));
            for value in errors.filter_map(|error| value(error)).collect::<BTreeSet<_>>() {
                let (cards, due) = counts.entry(value).or_default();
                (*cards, *due) = (*cards + 1, *due + usize::from(self.is_due(card)));
            }
        }
        let mut facets: Vec<_> =
            counts.into_iter().map(|(value, (cards, due))| Facet { value: value.clone(), cards, due }).collect();
        facets.sort_by_key(|facet| Reverse(facet.cards));
        facets
    }
}

#[test]
fn due_cards_come_before_habits_and_habits_before_costly_errors() {
    use crate::library::Grade;
    let error = |game, position: &str, loss, cause: &str| ErrorRow {
        game,
        position: position.to_owned(),
        cause: Some(cause.to_owned()),
        loss,
        is_clear: position != "unclear",
        ..ErrorRow::default()
    };
    let errors = [
        error(3, "cheap", 100, "pin"),
        error(3, "habit", 60, "pin"),
        error(3, "unclear", 900, "pin"),
        error(2, "costly", 500, "fork"),
        error(2, "known", 800, "fork"),
        error(1, "habit", 60, "fork"),
        error(1, "missed", 50, "fork"),
    ];
    let answer = |position: &str, grade| Answer {
        id: String::new(),
        player: String::new(),
        position: position.to_owned(),
        time: 0,
        grade,
    };
    let deck = Deck::new(&errors, &[answer("known", Grade::Good), answer("missed", Grade::Again)], 3600);
    let order = |choice| deck.chosen(choice).map(|(_, it)| format!("{} {}", it.position, it.game)).collect::<Vec<_>>();
    let (all, forks) = (Choice::default(), Choice { cause: Some("fork".to_owned()), ..Choice::default() });
    assert_eq!(order(&all), ["missed 1", "habit 3", "costly 2", "cheap 3", "known 2"]);
    assert_eq!(order(&forks), ["missed 1", "habit 1", "costly 2", "known 2"]);
    let next = |ahead| deck.next(&forks, &["missed", "habit", "costly"].map(str::to_owned), ahead);
    assert_eq!([false, true].map(|ahead| next(ahead).map(|(_, error)| &*error.position)), [None, Some("known")]);
    let summary = deck.summary(&forks);
    assert_eq!((summary.due, summary.new, summary.later), (1, 2, 1));
    assert_eq!(summary.cause[1], Facet { value: "pin".to_owned(), cards: 2, due: 0 });
}
