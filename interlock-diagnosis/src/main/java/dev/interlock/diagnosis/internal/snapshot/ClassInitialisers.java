package dev.interlock.diagnosis.internal.snapshot;

import dev.interlock.finding.Location;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/*
 * The JVM names the class that a thread waits for, but never its initialiser. That is the thread
 * with the class's <clinit> frame. If there is none, the initialiser is still busy with a
 * superclass, so it runs or waits for some other initialiser: each such thread is marked as a
 * possible holder, and the wait graph concludes something only if all of them are stuck.
 */
final class ClassInitialisers {
  private static final int MAX_CLASSES = 64;

  private ClassInitialisers() {}

  static void mark(List<ThreadBuilder> threads) {
    Set<Resource> wanted = new LinkedHashSet<>();
    threads.stream().filter(ClassInitialisers::waitsForClass).forEach(t -> wanted.add(t.wanted()));
    if (wanted.isEmpty()) {
      return;
    }
    List<ThreadBuilder> involved = threads.stream()
        .filter(thread -> waitsForClass(thread) || !initialisers(thread).isEmpty())
        .toList();
    if (involved.stream().allMatch(thread -> initialisers(thread).isEmpty())) {
      return;
    }
    wanted.stream().limit(MAX_CLASSES).forEach(resource -> mark(resource, involved));
  }

  private static void mark(Resource wanted, List<ThreadBuilder> involved) {
    List<ThreadBuilder> possible = new ArrayList<>();
    boolean found = false;
    for (ThreadBuilder thread : involved) {
      if (waitsForClass(thread) && thread.wanted().equals(wanted)) {
        continue;
      }
      possible.add(thread);
      for (Location frame : initialisers(thread)) {
        if (wanted.equals(resource(frame.className()))) {
          thread.holds(new Hold(wanted, Mode.EXCLUSIVE, frame));
          found = true;
        }
      }
    }
    if (!found) {
      possible.forEach(thread -> thread.holds(new Hold(wanted)));
    }
  }

  static Resource resource(String className) {
    return new Resource(
        ResourceType.CLASS_INIT, "class " + className, "the initialisation of " + className);
  }

  private static boolean waitsForClass(ThreadBuilder thread) {
    Wait wait = thread.statedWait();
    return wait != null && wait.resource().type() == ResourceType.CLASS_INIT;
  }

  private static List<Location> initialisers(ThreadBuilder thread) {
    return thread.stack().stream()
        .filter(frame -> frame.method().equals("<clinit>"))
        .toList();
  }
}
