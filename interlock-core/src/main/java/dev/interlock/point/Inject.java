package dev.interlock.point;

import dev.interlock.internal.point.Injections;

/**
 * Puts points into code that has none, such as a library's. The JVM needs Interlock's agent.
 *
 * <pre>{@code
 * YieldPoint holding = Inject.yieldPoint(Category.class, "callAppenders@after-lock");
 * try (Gate gate = holding.gate().onlyThread(writer).arm()) { ... }
 * }</pre>
 *
 * <p>A place is a method that the class declares, and a position in it:
 *
 * <ul>
 *   <li>{@code send@entry}, or just {@code send}; {@code send@exit}, before each normal return;
 *   <li>{@code send@call:flush} and {@code send@after-call:flush}, or {@code @call:Writer#flush};
 *   <li>{@code send@lock} and {@code send@after-lock}, at a {@code synchronized} block or a call
 *       that takes a lock.
 * </ul>
 *
 * <p>{@code send(String,int)} picks one overload, and {@code @lock[2]} the second lock or call of
 * the method. A point stays in the class, does nothing unless it is armed, and is the same point
 * when it is injected again. A call that is already running does not reach it.
 */
public final class Inject {
  private Inject() {}

  /**
   * Injects a yield point, which the code reaches as if by {@link YieldPoint#block},
   * {@linkplain YieldPoint#forInstance for} the method's {@code this}.
   *
   * @throws IllegalArgumentException if the place is malformed, matches nothing or is in a class
   *     that cannot be changed; the message lists near matches
   * @throws IllegalStateException if points are off, or the agent is absent
   */
  public static YieldPoint yieldPoint(Class<?> type, String place) {
    return YieldPoint.of(Injections.yieldPoint(type, place));
  }

  /**
   * Injects a failpoint, and throws as {@link #yieldPoint} does.
   *
   * <p>The action {@code return(value)} skips the method at its entry, and replaces the result at
   * its exit or after a call. {@code panic(java.io.IOException: disk full)} throws the class that
   * it names, checked or not.
   */
  public static Failpoint failpoint(Class<?> type, String place) {
    return Failpoint.of(Injections.failpoint(type, place));
  }
}
