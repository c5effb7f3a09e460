package java.interlock;

import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What woven code calls. It uses JDK types alone and only forwards to the agent.
 *
 * <p>It is in a {@code java} package because every class loader must leave those to the boot
 * loader, even one that hides the class path. It is defined directly, since a jar on the boot class
 * path makes the JVM print a warning and stop sharing the classes of the host.
 *
 * <p>A frequent hook first tries a fast path, which the JIT inlines into the host's method. The
 * rest goes through a private method; those are marked as never to be inlined when the class is
 * defined.
 */
public abstract class Hooks {
  @SuppressWarnings("NullAway.Init") // Set before any class is woven.
  private static Hooks agent;

  /** Creates the receiver of all calls. */
  protected Hooks() {}

  /** Sets the receiver, once. */
  public static void install(Hooks receiver) {
    if (agent != null) {
      throw new IllegalStateException("The agent is running already");
    }
    agent = receiver;
  }

  /** The thread is about to enter a monitor, or has just entered a synchronized method. */
  public static void monitorEnter(@Nullable Object monitor, int site) {
    if (monitor != null && !agent.fastMonitorEnter(monitor, site)) {
      slowMonitorEnter(monitor, site);
    }
  }

  /** The thread has just entered a synchronized method that takes no other lock and never waits. */
  public static void monitorTouch(Object monitor, int site) {
    if (!agent.fastMonitorTouch(monitor, site)) {
      slowMonitorTouch(monitor, site);
    }
  }

  /** The thread is about to lock one bin of a {@code ConcurrentHashMap}. */
  public static void binEnter(Object map, Object[] table, int index, int site) {
    int bin = table.length + index;
    if (!agent.fastBinEnter(map, bin, site)) {
      slowBinEnter(map, bin, site);
    }
  }

  /** The thread leaves its innermost monitor or bin. */
  public static void monitorExit() {
    if (!agent.fastMonitorExit()) {
      slowMonitorExit();
    }
  }

  /** The thread is about to call a method that takes a lock. */
  public static void lockSite(int site) {
    if (!agent.fastLockSite(site)) {
      slowLockSite(site);
    }
  }

  /** The thread has taken a lock that is not a monitor. */
  public static void locked(Object lock, int how) {
    if (!agent.fastLocked(lock, how)) {
      slowLocked(lock, how);
    }
  }

  /** The thread has released a lock that is not a monitor. */
  public static void unlocked(Object lock, int how) {
    if (!agent.fastUnlocked(lock, how)) {
      slowUnlocked(lock, how);
    }
  }

  /**
   * The thread is about to set a flag that a loop may wait for. The flag is a number, since the
   * first use of a string constant takes memory, which the store itself would not.
   *
   * @param owner null for a static field
   */
  public static void flagSet(@Nullable Object owner, int flag) {
    if (!agent.fastFlagSet(flag)) {
      slowFlag(owner, flag, true);
    }
  }

  /** A loop has read the flag that it waits for. */
  public static void flagRead(@Nullable Object owner, int flag) {
    slowFlag(owner, flag, false);
  }

  /** Anything that is rarer than taking a lock. */
  public static void event(@Nullable Object subject, @Nullable Object detail, int event) {
    if (subject != null && !agent.fastEvent(detail, event)) {
      slowEvent(subject, detail, event);
    }
  }

  /**
   * Registers a copy of Interlock's library. This signature is the same in every version.
   *
   * @param library one of the classes of that copy
   * @return a list of the ends that it calls, or the text of a warning if the versions differ
   */
  public static Object link(int version, Class<?> library) {
    return agent.onLink(version, library);
  }

  /**
   * Weaves a point of Interlock's library into a class, or throws an exception that says why not.
   *
   * @param mayReturn whether the point may give a result
   * @param point what {@link #injected} calls; it is held weakly
   */
  public static void inject(
      int version,
      Class<?> type,
      String target,
      boolean mayReturn,
      BiFunction<Object, String, Object[]> point) {
    agent.onInject(version, type, target, mayReturn, point);
  }

  /**
   * The thread reaches an injected point, which may hold it up or throw.
   *
   * @param resultType what the site can return, if anything
   * @return the point's result if it gives one, else {@code otherwise}
   */
  public static @Nullable Object injected(
      @Nullable Object otherwise, Object instance, String resultType, int number) {
    BiFunction<Object, String, Object[]> point = agent.injectedPoint(number);
    Object[] result = point == null ? null : point.apply(instance, resultType);
    return result == null ? otherwise : result[0];
  }

  /** Tells the running agent that it was named a second time, with these options. */
  public static void startedAgain(String options) {
    agent.onStartedAgain(options);
  }

  private static void slowMonitorEnter(Object monitor, int site) {
    agent.onMonitorEnter(monitor, site);
  }

  private static void slowMonitorTouch(Object monitor, int site) {
    agent.onMonitorTouch(monitor, site);
  }

  private static void slowBinEnter(Object map, int bin, int site) {
    agent.onBinEnter(map, bin, site);
  }

  private static void slowMonitorExit() {
    agent.onMonitorExit();
  }

  private static void slowLockSite(int site) {
    agent.onLockSite(site);
  }

  private static void slowLocked(Object lock, int how) {
    agent.onLocked(lock, how);
  }

  private static void slowUnlocked(Object lock, int how) {
    agent.onUnlocked(lock, how);
  }

  private static void slowFlag(@Nullable Object owner, int flag, boolean sets) {
    agent.onFlag(owner, flag, sets);
  }

  private static void slowEvent(Object subject, @Nullable Object detail, int event) {
    agent.onEvent(subject, detail, event);
  }

  protected abstract boolean fastMonitorEnter(Object monitor, int site);

  protected abstract void onMonitorEnter(Object monitor, int site);

  protected abstract boolean fastMonitorTouch(Object monitor, int site);

  protected abstract void onMonitorTouch(Object monitor, int site);

  protected abstract boolean fastBinEnter(Object map, int bin, int site);

  protected abstract void onBinEnter(Object map, int bin, int site);

  protected abstract boolean fastMonitorExit();

  protected abstract void onMonitorExit();

  protected abstract boolean fastLockSite(int site);

  protected abstract void onLockSite(int site);

  protected abstract boolean fastLocked(Object lock, int how);

  protected abstract void onLocked(Object lock, int how);

  protected abstract boolean fastUnlocked(Object lock, int how);

  protected abstract void onUnlocked(Object lock, int how);

  protected abstract boolean fastFlagSet(int flag);

  protected abstract void onFlag(@Nullable Object owner, int flag, boolean sets);

  protected abstract boolean fastEvent(@Nullable Object detail, int event);

  protected abstract void onEvent(Object subject, @Nullable Object detail, int event);

  protected abstract Object onLink(int version, Class<?> library);

  protected abstract void onInject(
      int version,
      Class<?> type,
      String target,
      boolean mayReturn,
      BiFunction<Object, String, Object[]> point);

  protected abstract @Nullable BiFunction<Object, String, Object[]> injectedPoint(int number);

  protected abstract void onStartedAgain(String options);
}
