package dev.interlock.junit;

import dev.interlock.explore.Explorer;
import dev.interlock.explore.Run;
import dev.interlock.junit.internal.ExploreExtension;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a test method, which takes a {@link Run}, under every order of its tasks. It stands for
 * {@link InterlockTest} too, with the explorer's own limits in place of a deadline.
 *
 * <p>JUnit sees one test. The instance is made, and its set-up methods are run, once for all the
 * schedules: so create whatever the test changes inside the method. What the search covered is
 * published as the report entry {@code exploration}. For the other options, call {@link Explorer}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@InterlockTest(deadline = 0, ownThreads = true)
@ExtendWith(ExploreExtension.class)
public @interface ExploreTest {
  /** See {@link Explorer#budget}. */
  long budgetSeconds() default 5;

  /** See {@link Explorer#seed}. */
  long seed() default 0;

  /** See {@link Explorer#faults}. */
  int faults() default 0;

  /** Each is {@code name=action}; see {@link Explorer#failpoint}. */
  String[] failpoints() default {};

  /** See {@link Explorer#lag}. */
  long lagMillis() default 10;

  /** A token, to run its schedule alone; see {@link Explorer#replay}. */
  String replay() default "";
}
