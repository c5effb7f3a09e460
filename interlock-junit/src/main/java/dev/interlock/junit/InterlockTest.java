package dev.interlock.junit;

import dev.interlock.junit.internal.InterlockExtension;
import dev.interlock.junit.internal.TakeTurns;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.ResourceLock;

/**
 * Gives a test points, strict locks and a deadline. On a method it also stands for {@link Test}. On
 * a class it covers every test there, nested ones included; the nearest annotation's settings
 * apply.
 *
 * <ul>
 *   <li>Gates and failpoints belong to the test. They are disarmed when its method ends, before any
 *       {@code AfterEach} method, and one that tested nothing fails it.
 *   <li>A finding on any thread fails the test, unless it is among its {@link ExpectedFindings}.
 *   <li>At the deadline the test fails, saying what is parked, who holds what, and why it hangs.
 * </ul>
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@Test
@ExtendWith(InterlockExtension.class)
@ResourceLock(providers = TakeTurns.class)
public @interface InterlockTest {
  /**
   * How long the test method, and each set-up or tear-down method, may take. Since a hang may
   * ignore interrupts, they run on a thread made for the test. Zero means no deadline, and keeps
   * them on JUnit's thread, for frameworks that bind state to it. A {@code Transactional} test
   * stays there in any case, and is interrupted at its deadline.
   *
   * <p>The configuration parameter {@code interlock.junit.deadline}, such as {@code 10m}, overrides
   * every deadline but zero.
   */
  long deadline() default 30;

  /** The unit of {@link #deadline}. */
  TimeUnit unit() default TimeUnit.SECONDS;

  /**
   * Whether all the test's work runs on its own thread and on threads that it starts. That tells
   * whose each arrival and finding is, so such tests run side by side when JUnit runs in parallel.
   * Any other test may use a shared pool, where that cannot be told, so it takes a turn alone.
   */
  boolean ownThreads() default false;
}
