package dev.interlock.benchmarks.paired;

import java.io.Closeable;

/** One of the two JVMs of a comparison. It stays alive, and idle, between its turns. */
public interface Side extends Closeable {
  /** Works for one second, and returns the operations per second. */
  double turn() throws Exception;
}
