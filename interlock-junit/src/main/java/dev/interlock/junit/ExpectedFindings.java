package dev.interlock.junit;

import dev.interlock.finding.Finding;
import dev.interlock.finding.Kind;
import java.time.Duration;
import java.util.List;

/**
 * The findings of one {@link InterlockTest}, for a test that breaks a rule on purpose. Declare it
 * as a parameter.
 */
public interface ExpectedFindings {
  /** Lets findings of this kind pass, and fails the test if it ends with none. */
  void expect(Kind kind);

  /**
   * {@linkplain #expect Expects} a kind, and returns the first such finding once there is one.
   *
   * @throws AssertionError on time-out
   */
  Finding await(Kind kind, Duration timeout) throws InterruptedException;

  /** Returns the test's distinct findings so far, oldest first, expected or not. */
  List<Finding> all();
}
