package dev.interlock.cli.terminal;

import dev.interlock.internal.Daemons;
import java.io.PrintStream;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * A line on standard error that says what is going on and for how long. It is shown only on a
 * terminal, only once the work has taken half a second, and is wiped when it is closed. Print
 * nothing else meanwhile.
 */
public final class Progress implements AutoCloseable {
  private static final long DELAY_MILLIS = 500;
  private static final long FRAME_MILLIS = 200;
  private static final String WIPE = "\r\033[K";
  private static final String SPINNER = "|/-\\";

  private final PrintStream err = System.err;
  private final ScheduledExecutorService timer =
      new ScheduledThreadPoolExecutor(1, Daemons.factory("progress"));
  private final long start = System.nanoTime();
  private final String activity;
  private int frames;
  private boolean closed;

  private Progress(String activity) {
    this.activity = activity;
  }

  /** Begins to show an activity. Keep it short: a line that wraps cannot be wiped. */
  public static Progress show(String activity) {
    Progress progress = new Progress(activity);
    if (Terminal.ERR.canRedraw()) {
      Object unused = progress.timer.scheduleWithFixedDelay(
          progress::draw, DELAY_MILLIS, FRAME_MILLIS, TimeUnit.MILLISECONDS);
    }
    return progress;
  }

  private synchronized void draw() {
    if (!closed) {
      long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
      char spinner = SPINNER.charAt(frames++ % SPINNER.length());
      write(WIPE + spinner + " " + activity + " (" + seconds + " s)");
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    timer.shutdownNow();
    if (frames > 0) {
      write(WIPE);
    }
  }

  private void write(String text) {
    err.print(text);
    err.flush();
  }
}
