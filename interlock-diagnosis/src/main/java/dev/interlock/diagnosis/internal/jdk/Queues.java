package dev.interlock.diagnosis.internal.jdk;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the JDK's blocking queues without their locks; the result is exact only for one at rest.
 */
final class Queues {
  private static final int MAX_ELEMENTS = 10_000;
  private static final String CONCURRENT = "java.util.concurrent.";
  private static final List<Peek> ARRAYS = List.of(
      Peek.at(CONCURRENT + "ArrayBlockingQueue", "items"),
      Peek.at(CONCURRENT + "PriorityBlockingQueue", "queue"),
      Peek.at(CONCURRENT + "ScheduledThreadPoolExecutor$DelayedWorkQueue", "queue"));
  private static final List<Linked> LISTS =
      List.of(Linked.of("LinkedBlockingQueue", "head"), Linked.of("LinkedBlockingDeque", "first"));

  private Queues() {}

  private record Linked(Peek first, Peek item, Peek next) {
    static Linked of(String name, String first) {
      String node = CONCURRENT + name + "$Node";
      return new Linked(
          Peek.at(CONCURRENT + name, first), Peek.at(node, "item"), Peek.at(node, "next"));
    }
  }

  /** Returns the first elements of a queue; none if it is of an unknown class. */
  static List<Object> elements(@Nullable Object queue) {
    List<Object> elements = new ArrayList<>();
    for (Peek array : ARRAYS) {
      for (Object element : array.elements(queue)) {
        if (element != null && elements.size() < MAX_ELEMENTS) {
          elements.add(element);
        }
      }
    }
    for (Linked list : LISTS) {
      Object node = list.first.of(queue);
      // A node that is removed meanwhile links to itself, so the steps are bounded too.
      for (int steps = 0; node != null && steps < MAX_ELEMENTS; steps++) {
        Object element = list.item.of(node);
        if (element != null) {
          elements.add(element);
        }
        node = list.next.of(node);
      }
    }
    return elements;
  }
}
