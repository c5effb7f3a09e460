package dev.interlock.explore;

import dev.interlock.point.YieldPoint;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;

/** Loses an update if two increments overlap. */
class Counter {
  static final YieldPoint READ = YieldPoint.of("counter::add::after_read");

  private int value;

  CompletionStage<Void> increment(Executor loop) {
    int seen = value;
    return READ.pass(loop).thenRun(() -> value = seen + 1);
  }

  int value() {
    return value;
  }
}
