package dev.interlock.point;

import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;

/** An executor whose tasks run only when the test says so. */
final class Tasks implements Executor {
  static final Duration PATIENCE = Duration.ofSeconds(20);

  private final Queue<Runnable> queue = new ConcurrentLinkedQueue<>();

  static CompletableFuture<Void> onNewThread(Runnable task) {
    return CompletableFuture.runAsync(task, body -> new Thread(body).start());
  }

  @Override
  public void execute(Runnable task) {
    queue.add(task);
  }

  void drain() {
    for (Runnable task = queue.poll(); task != null; task = queue.poll()) {
      task.run();
    }
  }
}
