package dev.interlock.agent.programs;

import java.util.Arrays;
import java.util.Iterator;
import java.util.concurrent.atomic.AtomicInteger;

/** Loops that look like a wait for a flag, but whose test has an effect. */
public final class Retries {
  private static int sharedTries;
  private static Object sharedResult;

  private final AtomicInteger count = new AtomicInteger();
  private int tries;
  private Object result;

  private Retries() {}

  public static void main(String[] arguments) throws InterruptedException {
    new Retries().retry();
  }

  private void retry() throws InterruptedException {
    Iterator<String> results = Arrays.asList(null, "first", null, "second").iterator();
    while (tries++ < 3) {
      Thread.sleep(1);
    }
    while (++sharedTries < 3) {
      Thread.sleep(1);
    }
    while ((result = results.next()) == null) {
      Thread.sleep(1);
    }
    while ((sharedResult = results.next()) == null) {
      Thread.sleep(1);
    }
    while (count.addAndGet(2) < 5) {}
    System.out.print(Arrays.asList(tries, sharedTries, result, sharedResult, count));
  }
}
