package dev.interlock.cli.run;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** The programs that {@link RunIT} runs. The argument names one. */
final class Guest {
  private static final Object A = new Object();
  private static final Object B = new Object();

  /** Orders threads in a way that the agent does not see. */
  private static volatile boolean done;

  private Guest() {}

  public static void main(String[] arguments) throws Exception {
    switch (arguments[0]) {
      case "echo" -> echo();
      case "impossible", "latent", "detour" -> invert(arguments[0]);
      case "hang" -> hang();
      default -> serve();
    }
  }

  private static void echo() throws IOException {
    String input = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
    System.out.print(input + System.getProperty("theirs"));
    System.exit(7);
  }

  /** The second thread lets the first finish, but only for so long. */
  private static void invert(String mode) throws InterruptedException {
    long patienceNanos = mode.equals("impossible") ? Long.MAX_VALUE : 1_000_000_000L;
    Thread late = new Thread(
        () -> {
          long start = System.nanoTime();
          while (!done && System.nanoTime() - start < patienceNanos) {
            LockSupport.parkNanos(1_000_000);
          }
          if (mode.equals("detour")) {
            nest(A, A); // So it can not reach its site while the first is held at its own.
          }
          nest(B, A);
        },
        "late");
    late.start();
    nest(A, B);
    late.join();
  }

  @SuppressWarnings("StaticGuardedByInstance") // The flag is volatile, and guarded by nothing.
  private static void nest(Object outer, Object inner) {
    synchronized (outer) {
      synchronized (inner) {
        done = true;
      }
    }
  }

  private static void hang() throws InterruptedException {
    synchronized (A) {
      Thread child = new Thread(() -> nest(A, A), "child");
      child.start();
      child.join();
    }
  }

  private static void serve() throws InterruptedException {
    invert("impossible");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("clean end")));
    System.out.println("ready");
    new CountDownLatch(1).await();
  }
}
