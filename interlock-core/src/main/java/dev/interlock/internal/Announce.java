package dev.interlock.internal;

import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;

/**
 * Logs a line and briefly waits for it to be written, for a process that may well end at its next
 * step.
 */
public final class Announce {
  private static final long PATIENCE_SECONDS = 2;

  // Once the host's logging has kept a caller waiting in vain, no other waits for it.
  private static volatile boolean stuck;

  private Announce() {}

  public static void info(String message) {
    write(Level.INFO, message);
  }

  public static void warning(String message) {
    write(Level.WARNING, message);
  }

  private static void write(Level level, String message) {
    Log.write(level, message);
    try {
      stuck = stuck || !Log.flush(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
