package dev.interlock.internal.point;

import dev.interlock.internal.Registration;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Takes over the points that nothing is armed for. Every method is called on the thread that
 * reaches the point, whichever that is, and declines for a thread that is not its own.
 */
public interface Interceptor {
  /** Offers every point to {@code interceptor} until the result is closed. Points must be on. */
  static Registration install(Interceptor interceptor) {
    Switch.require();
    return Interceptors.add(interceptor);
  }

  /**
   * Offers a task at any asynchronous form of a yield point.
   *
   * @param resume carries the task on; to be run once, on {@code executor}
   * @return false to let the task carry on at once, without {@code resume}
   */
  boolean suspend(String point, Executor executor, Runnable resume);

  /** Offers a thread at the blocking form of a yield point, which carries on when this returns. */
  void block(String point);

  /**
   * Offers a failpoint at which no term has fired.
   *
   * @param canReturn whether the site takes the {@code return} action
   * @return the action to perform, or null for none
   */
  @Nullable
  Action hit(String failpoint, boolean canReturn);
}
