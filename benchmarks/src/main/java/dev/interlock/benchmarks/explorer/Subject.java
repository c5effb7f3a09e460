package dev.interlock.benchmarks.explorer;

/** The programs that the tools test. */
enum Subject {
  /** Two threads take two locks, one of them in the wrong order. */
  INVERSION,
  /** A task on a pool reads a flag and then registers; another sets the flag and wakes it. */
  WAKE_UP,
  /** Two threads each add a key to a map if it is absent. */
  CHECK_THEN_ACT
}
