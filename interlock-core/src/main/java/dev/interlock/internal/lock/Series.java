package dev.interlock.internal.lock;

/** The two histograms of one lock class at one site. */
final class Series {
  final Histogram waits = new Histogram();
  final Histogram holds = new Histogram();
}
