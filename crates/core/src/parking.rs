//! Shares the browser's few contexts among a page's many canvases.

use crate::lifecycle::Phase;

/// A context that has gone unused for this long gives up its place to one that waits.
const IDLE_MS: f64 = 500.0;
/// Where no poster can be shown, canvases take turns, and each turn is long enough to present a frame.
const TURN_MS: f64 = 60.0;

/// One canvas, as parking sees it.
#[derive(Clone, Copy, Debug)]
pub struct Tenant {
    /// The caller's name for it.
    pub id: u32,
    /// Where its context stands.
    pub phase: Phase,
    /// When the app last called it.
    pub used: f64,
    /// When it last got a context.
    pub woken: f64,
    /// Since when it has had a frame that nobody can see.
    pub waiting: Option<f64>,
    /// Whether a picture can be shown in its place, as on a `<canvas>` but not an `OffscreenCanvas`.
    pub has_poster: bool,
}

impl Tenant {
    fn holds_context(&self) -> bool {
        matches!(self.phase, Phase::Live | Phase::Restoring | Phase::Lost | Phase::BackingOff)
    }
}

/// What to do next about the canvases that wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// None waits.
    Rest,
    /// Ask again soon.
    Wait,
    /// Let go of this one's context.
    Park(u32),
    /// Ask for this one's context.
    Wake(u32),
    /// Draw this one's frame on the spare context, and show that.
    Poster(u32),
}

/// The browser's limit, as far as it has shown itself. Browsers differ, and none tells.
#[derive(Debug, Default)]
pub struct Parking {
    places: Option<usize>,
}

fn held(tenants: &[Tenant]) -> usize {
    tenants.iter().filter(|tenant| tenant.holds_context()).count()
}

fn earliest<'a>(tenants: impl Iterator<Item = &'a Tenant>, time: fn(&Tenant) -> f64) -> Option<&'a Tenant> {
    tenants.reduce(|best, next| if time(next) < time(best) { next } else { best })
}

impl Parking {
    /// The browser has evicted a context, and these are the ones that are left. One place is kept for the spare.
    pub fn evicted(&mut self, tenants: &[Tenant], spare_in_use: bool) {
        self.places = Some((held(tenants) + usize::from(spare_in_use)).saturating_sub(1).max(1));
    }

    /// The context to park so that `wanted` more can be had, if one has to be.
    pub fn victim(&self, tenants: &[Tenant], wanted: usize) -> Option<Tenant> {
        let working = tenants.iter().filter(|tenant| matches!(tenant.phase, Phase::Live | Phase::Restoring));
        earliest(working, |tenant| tenant.used.max(tenant.woken)).filter(|_| self.is_full(tenants, wanted)).copied()
    }

    fn is_full(&self, tenants: &[Tenant], wanted: usize) -> bool {
        self.places.is_some_and(|places| held(tenants) + wanted > places)
    }

    /// Nothing here evicts a context that is in use unless there is no other way to show a frame, so no loop can form.
    pub fn next_move(&self, tenants: &[Tenant], now: f64) -> Move {
        let waiting = tenants.iter().filter(|tenant| tenant.phase == Phase::Parked && tenant.waiting.is_some());
        let Some(next) = earliest(waiting, |tenant| tenant.waiting.unwrap_or(0.0)) else { return Move::Rest };
        let one_is_returning = tenants.iter().any(|tenant| matches!(tenant.phase, Phase::Lost | Phase::BackingOff));
        if one_is_returning {
            return Move::Wait;
        }
        if !self.is_full(tenants, 1) {
            return Move::Wake(next.id);
        }
        match self.victim(tenants, 1) {
            Some(victim) if now - victim.used.max(victim.woken) > IDLE_MS && next.used > victim.used + IDLE_MS => {
                Move::Park(victim.id)
            }
            _ if next.has_poster => Move::Poster(next.id),
            Some(victim) if now - victim.woken > TURN_MS => Move::Park(victim.id),
            _ => Move::Wait,
        }
    }
}
