//! The lifecycle and parking, against a clock of the test's own.

use rekindle_core::Outcome;
use rekindle_core::lifecycle::{Evidence, Lifecycle, Phase, Signal, Step};
use rekindle_core::parking::{Move, Parking, Tenant};

fn signals(lifecycle: &mut Lifecycle) -> Vec<Signal> {
    std::iter::from_fn(|| lifecycle.take_signal()).collect()
}

/// Follows the lifecycle from `now` until `end` or a rebuild. Returns the time then, and the times that it asked.
fn follow(lifecycle: &mut Lifecycle, mut now: f64, end: f64, visible: bool) -> (f64, Vec<f64>) {
    let mut asks = Vec::new();
    while now < end {
        match lifecycle.poll(now, visible) {
            Step::Ask => asks.push(now),
            Step::Wait(time) => now += time,
            Step::Rebuild | Step::Rest => break,
        }
    }
    (now, asks)
}

fn recover(lifecycle: &mut Lifecycle, now: f64) -> f64 {
    lifecycle.returned(now);
    let (now, _) = follow(lifecycle, now, f64::MAX, true);
    lifecycle.rebuilt(now);
    lifecycle.settled(now, Outcome::default());
    now
}

#[test]
fn it_keeps_asking_past_the_deadline_and_resumes_late() {
    let mut lifecycle = Lifecycle::default();
    lifecycle.lost(0.0, Evidence::default());
    let (now, asks) = follow(&mut lifecycle, 0.0, 125_000.0, true);
    assert!(asks.len() < 80 && asks.last().is_some_and(|&last| last > 123_000.0));
    recover(&mut lifecycle, now);
    assert_eq!(signals(&mut lifecycle), [Signal::Lost, Signal::Overdue, Signal::Restored, Signal::Settled]);
    assert_eq!(lifecycle.last_loss().unwrap().outage_ms, Some(now));
}

#[test]
fn hidden_time_does_not_count() {
    let mut lifecycle = Lifecycle::default();
    lifecycle.lost(0.0, Evidence::default());
    let (now, _) = follow(&mut lifecycle, 0.0, 600_000.0, false);
    follow(&mut lifecycle, now, now + 5000.0, true);
    assert_eq!(signals(&mut lifecycle), [Signal::Lost]);
}

#[test]
fn five_losses_in_a_minute_slow_the_asking_and_are_diagnosed_once() {
    let mut lifecycle = Lifecycle::default();
    let mut delays = Vec::new();
    for loss in 0..7 {
        let time = f64::from(loss) * 8000.0;
        lifecycle.lost(time, Evidence { gpu_bytes: 1 << 30, ..Evidence::default() });
        delays.push(follow(&mut lifecycle, time, time + 4000.0, true).1[0] - time);
        recover(&mut lifecycle, time + 6000.0);
    }
    assert_eq!(delays, [0.0, 0.0, 125.0, 250.0, 500.0, 1000.0, 2000.0]);
    assert_eq!(signals(&mut lifecycle).iter().filter(|&&signal| signal == Signal::Diagnosis).count(), 1);
    assert_eq!(lifecycle.last_loss().unwrap().evidence.cause(), "memory");
}

#[test]
fn restores_that_each_end_in_a_loss_are_given_up() {
    let mut lifecycle = Lifecycle::default();
    let mut now = 0.0;
    for _ in 0..20 {
        lifecycle.lost(now, Evidence::default());
        now = recover(&mut lifecycle, now) + 1.0;
    }
    assert_eq!(lifecycle.phase(), Phase::GivenUp);
    assert_eq!(signals(&mut lifecycle).iter().filter(|&&signal| signal == Signal::Unrecoverable).count(), 1);
}

#[test]
fn a_context_in_use_is_never_parked_for_one_that_can_show_a_poster() {
    let tenant = |id, phase, used, waiting| Tenant { id, phase, used, woken: 0.0, waiting, has_poster: true };
    let mut parking = Parking::default();
    parking.evicted(&[tenant(0, Phase::Live, 0.0, None); 2], false);
    let waiting = tenant(1, Phase::Parked, 5000.0, Some(5000.0));
    assert_eq!(parking.next_move(&[tenant(0, Phase::Live, 4990.0, None), waiting], 5000.0), Move::Poster(1));
    assert_eq!(parking.next_move(&[tenant(0, Phase::Live, 10.0, None), waiting], 5000.0), Move::Park(0));
    assert_eq!(parking.next_move(&[tenant(0, Phase::Parked, 10.0, None), waiting], 5000.0), Move::Wake(1));
    assert_eq!(parking.next_move(&[tenant(0, Phase::Parked, 10.0, None)], 5000.0), Move::Rest);
}
