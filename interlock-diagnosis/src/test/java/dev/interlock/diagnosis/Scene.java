package dev.interlock.diagnosis;

import static dev.interlock.testing.Await.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interlock.diagnosis.internal.snapshot.Snapshot;
import dev.interlock.diagnosis.internal.track.Hang;
import dev.interlock.diagnosis.internal.track.Thresholds;
import dev.interlock.diagnosis.internal.track.Tracker;
import dev.interlock.finding.Finding;
import dev.interlock.finding.Participant;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Real threads that wait interruptibly, and are all ended when the scene closes. */
public final class Scene implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private final List<Thread> threads = new CopyOnWriteArrayList<>();

  /** The body of a thread. */
  public interface Script {
    void run() throws Exception;
  }

  public Thread start(String name, Script script) {
    Thread thread = new Thread(
        () -> {
          try {
            script.run();
          } catch (Exception ended) {
            // The scene was closed.
          }
        },
        name);
    thread.setDaemon(true);
    threads.add(thread);
    thread.start();
    return thread;
  }

  public static void meet(CountDownLatch all) throws InterruptedException {
    all.countDown();
    assertThat(all.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
  }

  /** Feeds a tracker, whose clock gains a second with each snapshot, until it reports a match. */
  public static Finding awaitFinding(Supplier<Snapshot> snapshots, Predicate<Finding> wanted) {
    AtomicLong clock = new AtomicLong();
    Tracker tracker = new Tracker(Thresholds.DEFAULT, () -> clock.addAndGet(1_000_000_000));
    List<Finding> found = new ArrayList<>();
    until(() -> found.addAll(tracker.update(snapshots.get()).active().stream()
        .map(Hang::finding)
        .filter(wanted)
        .toList()));
    return found.get(0);
  }

  public static List<String> names(Finding finding) {
    return finding.threads().stream().map(Participant::name).toList();
  }

  @Override
  public void close() {
    threads.forEach(Thread::interrupt);
    until(() -> threads.stream().noneMatch(Thread::isAlive));
  }
}
