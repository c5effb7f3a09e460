package dev.interlock.agent.programs;

import static dev.interlock.agent.programs.Stage.inTurn;
import static dev.interlock.agent.programs.Stage.under;
import static dev.interlock.agent.programs.Stage.until;

import dev.interlock.lock.Mutex;
import java.util.Arrays;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;

/** Each scenario has exactly one cycle that another schedule would close. */
@SuppressWarnings({"JdkObsolete", "LockNotBeforeTry"}) // Old synchronized classes are the subject.
public final class Feasible {
  private Feasible() {}

  public static void main(String[] arguments) throws Exception {
    Stage.play(Feasible.class);
    Stage.play(Infeasible.class);
    Stage.play(Ordered.class);
    Stage.play(Polled.class);
    Stage.play(PolledLater.class);
    Stage.play(Unordered.class);
    Stage.play(NotPolled.class);
  }

  public static void stringBuffers() throws Exception {
    StringBuffer a = new StringBuffer("a");
    StringBuffer b = new StringBuffer("b");
    inTurn(() -> a.append(b), () -> b.append(a));
  }

  public static void gateTakenOnlyAfterTheStart() throws Exception {
    StringBuffer a = new StringBuffer();
    StringBuffer b = new StringBuffer();
    Lock gate = new ReentrantLock();
    inTurn(() -> under(gate, () -> b.append(a)), () -> {
      Thread child = Stage.start("child", () -> a.append(b));
      under(gate, child::join);
    });
  }

  public static void ringOfSix() throws Exception {
    StringBuffer[] ring = new StringBuffer[6];
    Stage.Step[] steps = new Stage.Step[ring.length];
    for (int i = 0; i < ring.length; i++) {
      int index = i;
      ring[i] = new StringBuffer();
      steps[i] = () -> ring[index].append(ring[(index + 1) % ring.length]);
    }
    inTurn(steps);
  }

  public static void monitorAndLock() throws Exception {
    Hashtable<String, String> table = new Hashtable<>(Map.of("k", "v"));
    Lock lock = new ReentrantLock();
    inTurn(
        () -> under(lock, () -> table.get("k")),
        () -> table.forEach((k, v) -> under(lock, () -> {})));
  }

  public static void monitorAndOwnLock() throws Exception {
    Hashtable<String, String> table = new Hashtable<>(Map.of("k", "v"));
    Mutex<String> mutex = Mutex.of("mixed", "");
    inTurn(
        () -> mutex.run(value -> table.get("k")),
        () -> table.forEach((k, v) -> mutex.run(value -> {})));
  }

  public static void stamps() throws Exception {
    StampedLock a = new StampedLock();
    StampedLock b = new StampedLock();
    inTurn(
        () -> under(a.asWriteLock(), () -> b.unlockRead(b.readLock())),
        () -> under(b.asWriteLock(), () -> a.unlockRead(a.readLock())));
  }

  public static void readersWithLateWriters() throws Exception {
    ReadWriteLock a = new ReentrantReadWriteLock();
    ReadWriteLock b = new ReentrantReadWriteLock();
    inTurn(
        () -> under(a.readLock(), () -> touch(b.readLock())),
        () -> under(b.readLock(), () -> {
          a.readLock().lock();
          a.readLock().unlock();
        }),
        () -> touch(a.writeLock()),
        () -> touch(b.writeLock()));
  }

  public static void binAcrossResize() throws Exception {
    Map<Integer, Integer> map = new ConcurrentHashMap<>();
    StringBuffer monitor = new StringBuffer();
    inTurn(() -> map.computeIfAbsent(3, key -> monitor.length()), () -> {
      for (int key = 100; key < 200; key++) {
        map.put(key, key);
      }
      synchronized (monitor) {
        map.remove(3);
      }
    });
  }

  public static void underSharedGate() throws Exception {
    StringBuffer a = new StringBuffer();
    StringBuffer b = new StringBuffer();
    Lock gate = new ReentrantReadWriteLock().readLock();
    inTurn(() -> under(gate, () -> a.append(b)), () -> under(gate, () -> b.append(a)));
  }

  public static void withPermitsToSpare() throws Exception {
    StringBuffer a = new StringBuffer();
    StringBuffer b = new StringBuffer();
    Semaphore limit = new Semaphore(2);
    inTurn(
        () -> Infeasible.permitted(limit, () -> a.append(b)),
        () -> Infeasible.permitted(limit, () -> b.append(a)));
  }

  public static void repeatedAfterLatch() throws Exception {
    StringBuffer a = new StringBuffer();
    StringBuffer b = new StringBuffer();
    CountDownLatch latch = new CountDownLatch(1);
    inTurn(
        () -> {
          for (int i = 0; i < 2; i++) {
            a.append(b);
            if (i == 0) {
              latch.countDown();
            }
          }
        },
        () -> {
          latch.await();
          b.append(a);
        });
  }

  public static void twoTasksOfOnePool() throws Exception {
    StringBuffer a = new StringBuffer();
    StringBuffer b = new StringBuffer();
    AtomicBoolean done = new AtomicBoolean();
    ExecutorService pool = Executors.newFixedThreadPool(2);
    Future<?> first = pool.submit(() -> done.set(a.append(b) != null));
    Future<?> second = pool.submit(() -> {
      until(done::get);
      b.append(a);
    });
    first.get();
    second.get();
    pool.shutdown();
  }

  public static void oneInversionAmongThousands() throws Exception {
    StringBuffer[] accounts = new StringBuffer[3000];
    Arrays.setAll(accounts, index -> new StringBuffer());
    Stage.Step[] steps = new Stage.Step[2];
    for (int turn = 0; turn < 2; turn++) {
      boolean last = turn == 1;
      steps[turn] = () -> {
        for (int i = 1; i < accounts.length; i++) {
          boolean inverts = last && i == accounts.length - 1;
          accounts[inverts ? 6 : i - 1].append(accounts[inverts ? 5 : i]);
        }
      };
    }
    inTurn(steps);
  }

  public static void lockedByMethodReference() throws Exception {
    List<Lock> locks = List.of(new ReentrantLock(), new ReentrantLock());
    inTurn(() -> lockAll(locks), () -> lockAll(List.of(locks.get(1), locks.get(0))));
  }

  private static void lockAll(List<Lock> locks) {
    locks.forEach(Lock::lock);
    locks.forEach(Lock::unlock);
  }

  public static void putIntoEmptyBin() throws Exception {
    Map<Integer, Integer> map = new ConcurrentHashMap<>();
    StringBuffer monitor = new StringBuffer();
    inTurn(() -> map.computeIfAbsent(1, key -> monitor.length() > 0 ? key : null), () -> {
      synchronized (monitor) {
        map.put(1, 1);
      }
    });
  }

  @SuppressWarnings("WaitNotInLoop")
  public static void waitUnderInnerLock() throws Exception {
    StringBuffer outer = new StringBuffer();
    StringBuffer inner = new StringBuffer();
    inTurn(() -> outer.append(inner), () -> {
      synchronized (outer) {
        synchronized (inner) {
          Thread.currentThread().interrupt();
          try {
            outer.wait();
          } catch (InterruptedException expected) {
            outer.setLength(0);
          }
        }
      }
    });
  }

  public static void oneInversionAfterHotOrder() throws Exception {
    Lock[] locks = new Lock[20];
    Arrays.setAll(locks, index -> new ReentrantLock());
    inTurn(
        () -> {
          for (int i = 0; i < 200_000; i++) {
            transfer(locks[i % 19], locks[i % 19 + 1]);
          }
        },
        () -> transfer(locks[1], locks[0]));
  }

  public static void busyCodeUnderANewLock() throws Exception {
    Lock rare = new ReentrantLock();
    Lock logger = new ReentrantLock();
    StringBuffer appender = new StringBuffer();
    Stage.Step log = () -> under(logger, () -> appender.setLength(0));
    inTurn(
        () -> {
          for (int i = 0; i < 300_000; i++) {
            log.take();
          }
          rare.lock();
          log.take();
          rare.unlock();
        },
        () -> {
          synchronized (appender) {
            touch(rare);
          }
        });
  }

  public static void busyCodeRepeatedAfterLatch() throws Exception {
    Lock lock = new ReentrantLock();
    StringBuffer buffer = new StringBuffer();
    CountDownLatch latch = new CountDownLatch(1);
    inTurn(
        () -> {
          for (int left = 300_000; left > 0; left--) {
            under(lock, buffer::trimToSize);
            if (left == 2) {
              latch.countDown();
            }
          }
        },
        () -> {
          latch.await();
          synchronized (buffer) {
            lock.lock();
            lock.unlock();
          }
        });
  }

  private static void transfer(Lock from, Lock to) {
    from.lock();
    to.lock();
    to.unlock();
    from.unlock();
  }

  private static void touch(Lock lock) {
    lock.lock();
    lock.unlock();
  }
}
