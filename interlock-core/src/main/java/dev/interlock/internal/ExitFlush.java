package dev.interlock.internal;

import java.util.concurrent.TimeUnit;

/**
 * Holds up the JVM's exit, briefly, while messages wait to be logged. The shutdown hook is
 * registered only meanwhile, because a lasting one would pin Interlock's class loader.
 */
final class ExitFlush {
  private static final long PATIENCE_SECONDS = 2;

  private final Thread hook = Daemons.factory("exit").newThread(this::awaitMessages);
  private int pending;
  private volatile boolean exiting;

  synchronized void messageQueued() {
    if (pending++ == 0) {
      change(() -> Runtime.getRuntime().addShutdownHook(hook));
    }
  }

  synchronized void messageDone() {
    if (--pending == 0) {
      change(() -> Runtime.getRuntime().removeShutdownHook(hook));
    }
  }

  boolean isExiting() {
    return exiting;
  }

  private void change(Runnable hooks) {
    try {
      hooks.run();
    } catch (IllegalStateException | IllegalArgumentException tooLate) {
      exiting = true;
    } catch (SecurityException forbidden) {
      // The last messages of such a process may be lost.
    }
  }

  private void awaitMessages() {
    exiting = true;
    try {
      Log.flush(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException hurried) {
      Thread.currentThread().interrupt();
    }
  }
}
