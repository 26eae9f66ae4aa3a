//! Of all the true things that could be said of a move, the one or two that a coach would say.

use std::cmp::Reverse;
use std::mem::discriminant;

use super::value::{Cause, Explanation, Means, Stance};

/// Its weight is about how often in ten times such a cause is the point.
pub struct Candidate {
    pub found: Explanation,
    pub weight: i32,
}

/// From here up, a cause needs no second one that is not about as great.
const DECISIVE: i32 = 9;
/// Up to here, a cause gains from a second thing that its move does.
const SLIGHT: i32 = 5;
const WORTH_ADDING: i32 = 4;
const MOST_QUOTED: usize = 3;

/// The weightiest, the earlier of equals, with the weightiest that tells another side of the story as its aside.
pub fn choose(mut candidates: Vec<Candidate>, least_weight: i32) -> Option<Explanation> {
    candidates.sort_by_key(|it| Reverse(it.weight));
    // That a move could have been stopped does not say why it hurts, but it bears out a slighter cause that does.
    let is_mere = |it: &Candidate| it.found.stance == Stance::Missed && matches!(it.found.cause, Cause::Prevention(_));
    let is_stopped = candidates.iter().any(|it| is_mere(it) && it.weight >= WORTH_ADDING);
    let is_enough = |it: &Candidate| it.weight + i32::from(is_stopped && !it.found.stance.is_own()) >= least_weight;
    let lead = candidates.remove(candidates.iter().position(|it| !is_mere(it) && is_enough(it))?);
    let least = if lead.weight >= DECISIVE { DECISIVE.max(lead.weight - 2) } else { WORTH_ADDING };
    candidates.retain(|it| it.weight >= least);
    let first =
        |adds: fn(&Explanation, &Explanation) -> bool| candidates.iter().position(|it| adds(&lead.found, &it.found));
    let aside = first(adds_to).or_else(|| first(goes_with).filter(|_| lead.weight <= SLIGHT));
    let aside = aside.map(|at| candidates.swap_remove(at).found);
    Some(Explanation { aside: aside.map(Box::new), ..lead.found })
}

fn adds_to(lead: &Explanation, other: &Explanation) -> bool {
    let is_new = match (&lead.cause, &other.cause) {
        (Cause::Idea(one), Cause::Idea(another)) if lead.stance == Stance::Played => one.aim() != another.aim(),
        (Cause::Idea(one), Cause::Idea(another)) if discriminant(one) == discriminant(another) => false,
        (_, Cause::WrongCapture { .. }) | (Cause::WrongCapture { .. }, Cause::Idea(_)) => false,
        (Cause::Prevention(_) | Cause::OnlyMove { .. } | Cause::Parries { .. }, Cause::Prevention(_)) => false,
        (Cause::Parries { .. }, Cause::Idea(_)) => true,
        (Cause::Prevention(_), _) | (Cause::Harm(..), Cause::Prevention(_)) => false,
        (_, Cause::Prevention(_)) if lead.stance == Stance::Played => true,
        _ => lead.stance.is_own() != other.stance.is_own(),
    };
    is_new && lead.quoted() + other.quoted() <= MOST_QUOTED
}

/// Whether they are two aims of one move.
fn goes_with(lead: &Explanation, other: &Explanation) -> bool {
    let (Cause::Idea(one), Cause::Idea(another)) = (&lead.cause, &other.cause) else { return false };
    lead.stance == other.stance && one.aim() != another.aim() && lead.quoted() + other.quoted() == 2
}

impl Explanation {
    /// How many moves its sentence quotes, at most.
    fn quoted(&self) -> usize {
        match self.cause {
            Cause::Combination { means: Means::Trick { at }, .. } => 1 + 2 * usize::from(at == 2),
            _ => Some(self.proof.moves.len()).filter(|&plies| plies <= MOST_QUOTED).unwrap_or(1),
        }
    }
}
