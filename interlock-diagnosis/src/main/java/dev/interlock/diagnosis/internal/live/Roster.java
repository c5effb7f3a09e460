package dev.interlock.diagnosis.internal.live;

import dev.interlock.diagnosis.internal.jdk.ThreadIds;
import java.lang.management.LockInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The live platform threads. They are listed again only when the JVM's counts have changed, and
 * once more after that, since a thread is counted a moment before or after it can be listed.
 */
final class Roster {
  private static final String CARRIER = "jdk.internal.misc.CarrierThread";

  /** From this JDK on, a platform thread of that name starts with the first virtual one. */
  private static final int FIRST_WITH_UNBLOCKER = 24;

  private static final String UNBLOCKER = "VirtualThread-unblocker";

  private Thread[] threads = {};
  private long started = -1;
  private int live;
  private boolean settled;

  private final Map<Long, Thread> byId = new HashMap<>();
  private final Map<Integer, Thread> byIdentity = new HashMap<>();
  private final Set<String> classNames = new HashSet<>();
  private final List<Thread> carriers = new ArrayList<>();
  private boolean virtual =
      PlatformThreads.MAY_HAVE_VIRTUAL && Runtime.version().feature() < FIRST_WITH_UNBLOCKER;

  /** Returns the threads, in the same array as before if they are the same. */
  Thread[] refresh() {
    long nowStarted = PlatformThreads.JVM.getTotalStartedThreadCount();
    int nowLive = PlatformThreads.JVM.getThreadCount();
    boolean same = nowStarted == started && nowLive == live;
    if (!same || !settled) {
      threads = enumerate(nowLive);
      index();
    }
    settled = same;
    started = nowStarted;
    live = nowLive;
    return threads;
  }

  boolean mayHaveVirtualThreads() {
    return virtual;
  }

  List<Thread> carriers() {
    return carriers;
  }

  @Nullable
  Thread withId(long id) {
    if (byId.isEmpty()) {
      for (Thread thread : threads) {
        byId.put(ThreadIds.of(thread), thread);
      }
    }
    return byId.get(id);
  }

  /** Returns the JVM's id of the thread that has this name and claims this id. */
  long idOf(long claimed, String name) {
    Thread likely = withId(claimed);
    if (likely == null || !likely.getName().equals(name)) {
      for (Thread thread : threads) {
        if (thread.getName().equals(name) && thread.getId() == claimed) {
          return ThreadIds.of(thread);
        }
      }
    }
    return claimed;
  }

  /** Returns the thread whose own monitor this is, which is what {@code join} waits on. */
  @Nullable
  Thread withIdentity(LockInfo monitor) {
    if (!classNames.contains(monitor.getClassName())) {
      return null;
    }
    if (byIdentity.isEmpty()) {
      for (Thread thread : threads) {
        byIdentity.put(System.identityHashCode(thread), thread);
      }
    }
    Thread thread = byIdentity.get(monitor.getIdentityHashCode());
    return thread != null && thread.getClass().getName().equals(monitor.getClassName())
        ? thread
        : null;
  }

  private static Thread[] enumerate(int expected) {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    for (int capacity = 2 * expected; ; capacity *= 2) {
      Thread[] found = new Thread[capacity];
      int count = root.enumerate(found);
      if (count < capacity) {
        return Arrays.copyOf(found, count);
      }
    }
  }

  private void index() {
    byId.clear();
    byIdentity.clear();
    classNames.clear();
    carriers.clear();
    Class<?> ordinary = null;
    for (Thread thread : threads) {
      if (thread.getClass() != ordinary) {
        String type = thread.getClass().getName();
        classNames.add(type);
        if (type.equals(CARRIER)) {
          carriers.add(thread);
        }
        virtual |= type.equals(CARRIER) || thread.getName().equals(UNBLOCKER);
        ordinary = type.startsWith("jdk.") ? null : thread.getClass();
      }
    }
  }
}
