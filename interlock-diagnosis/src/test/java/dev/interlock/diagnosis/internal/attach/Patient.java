package dev.interlock.diagnosis.internal.attach;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;

/**
 * A JVM without Interlock. It says "ready" once every thread has come to rest, answers each line of
 * input with a check of its own health, and ends with its input.
 */
@SuppressWarnings({
  "LockNotBeforeTry",
  "FutureReturnValueIgnored",
  "WaitNotInLoop",
  "ClassInitializationDeadlock"
}) // The faults on show.
final class Patient {
  private static final List<Thread> THREADS = new CopyOnWriteArrayList<>();
  private static final Phaser CLASSES = new Phaser(2);

  private Patient() {}

  interface Script {
    void run() throws Exception;
  }

  static final class Alpha {
    static final int VALUE = CLASSES.arriveAndAwaitAdvance() + Beta.VALUE;
  }

  static final class Beta {
    static final int VALUE = CLASSES.arriveAndAwaitAdvance() + Alpha.VALUE;
  }

  public static void main(String[] arguments) throws Exception {
    switch (arguments[0]) {
      case "hung" -> hang();
      case "virtual" -> hangVirtually();
      case "printing" -> hangInStandardError();
      default -> idle();
    }
    until(() -> THREADS.stream().allMatch(thread -> thread.getState() != Thread.State.RUNNABLE));
    System.out.println("ready");
    BufferedReader input =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    while (input.readLine() != null) {
      for (URL manifest :
          Collections.list(ClassLoader.getSystemResources("META-INF/MANIFEST.MF"))) {
        manifest.openStream().close();
      }
      until(() -> Thread.getAllStackTraces().keySet().stream()
          .noneMatch(thread -> thread.getName().startsWith("interlock")));
      System.out.println(
          Thread.class.getDeclaredField("name").trySetAccessible() ? "opened" : "unharmed");
    }
    Runtime.getRuntime().halt(0);
  }

  private static void hang() throws Exception {
    crossLocks(Thread::new, "lock");
    upgradeBehindAnotherReader();
    ExecutorService single = pool("nested");
    single.submit(() -> single.submit(() -> 1).get());
    ExecutorService stages = pool("stage");
    stages.submit(() ->
        CompletableFuture.supplyAsync(() -> 1, stages).thenApply(one -> one + 1).join());
    ExecutorService latched = pool("latched");
    CountDownLatch done = new CountDownLatch(1);
    latched.submit(() -> {
      latched.execute(done::countDown);
      return awaited(done);
    });
    Lock guard = new ReentrantLock();
    FutureTask<Void> load = new FutureTask<>(guard::lock, null);
    start(Thread::new, "requester", () -> {
      guard.lock();
      start(Thread::new, "loader", load::run);
      load.get();
    });
    retakeAfterAwait();
    new Thread(() -> Integer.toString(Alpha.VALUE).chars().close(), "alpha").start();
    new Thread(() -> Integer.toString(Beta.VALUE).chars().close(), "beta").start();
    until(() -> CLASSES.getPhase() == 1);
  }

  private static void upgradeBehindAnotherReader() {
    ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
    lock.readLock().lock(); // So that the upgrader is not the first reader, which has a field.
    start(Thread::new, "upgrader", () -> {
      lock.readLock().lock();
      lock.writeLock().lock();
    });
    until(lock::hasQueuedThreads);
    lock.readLock().unlock();
  }

  private static void retakeAfterAwait() {
    Lock outer = new ReentrantLock();
    Lock inner = new ReentrantLock();
    Condition changed = outer.newCondition();
    Thread awaiter = start(Thread::new, "awaiter", () -> {
      outer.lock();
      inner.lock();
      changed.await();
    });
    // Signalled any sooner, it would park on the lock and not on the condition.
    until(() -> awaiter.getState() == Thread.State.WAITING);
    start(Thread::new, "signaller", () -> {
      outer.lock();
      changed.signal();
      inner.lock();
    });
  }

  private static void hangVirtually() throws Exception {
    Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
    ThreadFactory virtual = (ThreadFactory)
        Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
    crossLocks(virtual, "lock");
    Object monitor = new Object();
    start(virtual, "parent", () -> {
      synchronized (monitor) {
        start(virtual, "child", () -> enter(monitor)).join();
      }
    });
    crossMonitors(virtual, new Object());
  }

  private static void hangInStandardError() {
    Phaser both = new Phaser(2);
    Object monitor = new Object();
    start(
        Thread::new,
        "printer",
        () -> System.err.printf(
            "%s",
            new Object() {
              @Override
              public String toString() {
                both.arriveAndAwaitAdvance();
                enter(monitor);
                return "";
              }
            }));
    start(Thread::new, "holder", () -> {
      synchronized (monitor) {
        both.arriveAndAwaitAdvance();
        System.err.println("never");
      }
    });
  }

  private static void idle() throws Exception {
    pool("支払い").submit(() -> 1).get();
    start(Thread::new, "consumer", new Semaphore(0)::acquire);
    ExecutorService patient = pool("patient");
    CompletableFuture<Void> never = CompletableFuture.runAsync(() -> {}, task -> {});
    patient.submit(() -> never.get(1, TimeUnit.HOURS));
    patient.execute(() -> {});
    Object monitor = new Object();
    start(Thread::new, "slow", () -> {
      synchronized (monitor) {
        start(Thread::new, "waiter", () -> enter(monitor));
        TimeUnit.HOURS.sleep(1);
      }
    });
  }

  private static void crossLocks(ThreadFactory factory, String name) {
    Phaser both = new Phaser(2);
    List<Lock> locks = List.of(new ReentrantLock(), new ReentrantLock());
    for (int side : List.of(0, 1)) {
      start(factory, name + side, () -> {
        locks.get(side).lock();
        both.arriveAndAwaitAdvance();
        locks.get(1 - side).lock();
      });
    }
  }

  private static void crossMonitors(ThreadFactory virtual, Object first) {
    Phaser both = new Phaser(2);
    List<Object> monitors = List.of(first, new Object());
    for (int side : List.of(0, 1)) {
      start(side == 0 ? virtual : Thread::new, "monitor" + side, () -> {
        synchronized (monitors.get(side)) {
          both.arriveAndAwaitAdvance();
          enter(monitors.get(1 - side));
        }
      });
    }
  }

  private static void enter(Object monitor) {
    synchronized (monitor) {
      monitor.notifyAll();
    }
  }

  private static boolean awaited(CountDownLatch latch) throws InterruptedException {
    latch.await();
    return true;
  }

  /** Its thread factory wraps the worker, as many do. */
  private static ExecutorService pool(String name) {
    return Executors.newFixedThreadPool(1, worker -> {
      Thread thread = new Thread(() -> worker.run(), name);
      THREADS.add(thread);
      return thread;
    });
  }

  private static Thread start(ThreadFactory factory, String name, Script script) {
    Callable<Void> body = () -> {
      script.run();
      return null;
    };
    Thread thread = factory.newThread(new FutureTask<>(body));
    thread.setName(name);
    THREADS.add(thread);
    thread.start();
    return thread;
  }

  private static void until(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      LockSupport.parkNanos(2_000_000);
    }
  }
}
